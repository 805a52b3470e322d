#pragma once

#include <mutex>
#include <optional>
#include <unordered_map>

#include "text/face.hpp"

namespace butai::text {

/// The fonts in some folders, the best for Japanese first. A file is opened only when those before it lack what is
/// asked for. Safe on any thread.
class FontCatalog {
 public:
  /// A file may stand for a folder.
  explicit FontCatalog(const std::vector<std::string>& folders);

  /// That of this system's font folders. It is only a cache, shared because listing them takes a while.
  [[nodiscard]] static FontCatalog& system();

  /// The first face that has a character, or null.
  [[nodiscard]] std::shared_ptr<const Face> covering(char32_t c);
  /// The same among colour emoji fonts.
  [[nodiscard]] std::shared_ptr<const Face> emojiCovering(char32_t c);
  /// The path of its file, or nothing.
  [[nodiscard]] std::string fileCovering(char32_t c);
  /// The most regular face of a family.
  [[nodiscard]] Result<std::shared_ptr<const Face>> named(std::string_view family);

 private:
  struct File {
    const std::vector<std::shared_ptr<const Face>>& faces() {
      if (!opened) opened = Face::map(path);
      return *opened;
    }

    std::size_t rank;
    std::string path;
    std::optional<std::vector<std::shared_ptr<const Face>>> opened;
  };

  std::mutex mutex_;
  std::vector<File> files_;
  std::unordered_map<char32_t, std::shared_ptr<const Face>> found_;
};

}  // namespace butai::text

#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "butai/core/files.hpp"

/// Files that were made on Windows often differ from their references in letter case alone.
namespace butai {

/// Finds how a source spells a path. It keeps each folder's list, so that a thousand misspelt names in one folder cost
/// one listing. Safe on any thread.
class SpellingIndex {
 public:
  struct Source {
    /// Of the files and folders in a folder that is spelt exactly.
    std::function<std::vector<std::string>(const std::string& folder)> names;
    /// Whether a path is known to be right, so that the folders above it need no listing.
    std::function<bool(const std::string& path)> isRight = {};
    /// When a folder last changed; none if it is not there. Without this, a list is kept for good.
    std::function<std::optional<std::filesystem::file_time_type>(const std::string& folder)> changed = {};
  };

  explicit SpellingIndex(Source source) : source_(std::move(source)) {}
  /// The files must outlive it.
  explicit SpellingIndex(const FileSource& files, std::function<bool(const std::string&)> isRight = {});

  /// As `FileSource::spelling`, for a file or a folder.
  [[nodiscard]] std::string spelling(std::string_view path) const;

 private:
  struct Listing {
    std::multimap<std::string, std::string> byLowerCase;
    std::optional<std::filesystem::file_time_type> changed;
    bool current = false;
  };

  [[nodiscard]] std::optional<std::string> nameIn(const std::string& folder, const std::string& name) const;

  Source source_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, Listing> listings_;
};

/// Reads a file in any letter case, also from a source whose own `read` wants it exact.
[[nodiscard]] Result<Bytes> readInAnyCase(const FileSource& files, std::string_view path);

}  // namespace butai

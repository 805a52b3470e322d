#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "butai/core/files.hpp"
#include "butai/core/internal/downloads.hpp"
#include "butai/core/internal/letter_case.hpp"

namespace butai {

/// Where an asset's file is, or would be.
struct AssetLocation {
  std::string name;        ///< From its folder, and so the same whatever the working directory.
  std::string path;        ///< In the file source.
  std::size_t folder = 0;  ///< Which of the folders.
};

/// Turns asset names into the paths of a file source, in any letter case. Nothing that the source throws gets past it.
/// Safe on any thread.
class AssetFolders {
 public:
  /// With no folders, a name is taken as it is. Null is the disk.
  AssetFolders(std::vector<std::string> folders, std::shared_ptr<const FileSource> files);

  [[nodiscard]] const FileSource& source() const { return own_ ? *own_ : diskFiles(); }
  /// Null unless the source's files are downloaded.
  [[nodiscard]] const Downloads* downloads() const { return downloads_; }

  /// The first of the folders that has the file, or else the first folder.
  [[nodiscard]] AssetLocation locate(std::string_view name) const;
  /// Each path to which a name may lead, in order but for that in the folder `first`.
  [[nodiscard]] std::vector<std::string> pathsOf(std::string_view name, std::size_t first) const;

  // These take paths.
  [[nodiscard]] std::string spelling(std::string_view path) const;
  [[nodiscard]] Result<Bytes> read(std::string_view path) const;
  [[nodiscard]] bool exists(std::string_view path) const;
  [[nodiscard]] std::vector<std::string> list(std::string_view folder) const;
  [[nodiscard]] std::vector<std::string> listFolders(std::string_view folder) const;

 private:
  [[nodiscard]] AssetLocation find(std::string_view name) const;

  std::vector<std::string> folders_;
  std::shared_ptr<const FileSource> own_;
  const Downloads* downloads_;
  std::optional<SpellingIndex> ownSpellings_;
};

}  // namespace butai

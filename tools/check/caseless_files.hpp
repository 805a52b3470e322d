#pragma once

#include <map>
#include <string>
#include <vector>

#include "butai/core/files.hpp"

namespace butai::tool {

/// The disk as Windows sees it, on any system: a path finds its file whatever its letter case. Each such slip is noted.
class CaselessFiles final : public FileSource {
 public:
  /// `root` is as the user typed it, so its spelling is not questioned.
  explicit CaselessFiles(std::string root) : root_(std::move(root)) {}

  [[nodiscard]] Result<Bytes> read(std::string_view path) const override;
  [[nodiscard]] bool exists(std::string_view path) const override;
  [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override;

  /// A normalized path as it is spelt on disk.
  [[nodiscard]] std::string spelling(const std::string& path) const;

  /// From each path that was asked for to its spelling on disk, where they differ.
  mutable std::map<std::string, std::string> misspelt;
  /// The last file that was read in vain.
  mutable std::string lastMissing;
  /// Content that takes the place of missing files.
  std::map<std::string, std::string, std::less<>> standIns;

 private:
  [[nodiscard]] std::string find(std::string_view path) const;

  std::string root_;
  /// For each folder, the names in it by their lower case.
  mutable std::map<std::string, std::multimap<std::string, std::string>> folders_;
};

}  // namespace butai::tool

#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "butai/core/files.hpp"
#include "butai/core/internal/letter_case.hpp"

namespace butai::tool {

/// The disk, with a note of each path that is asked for in the wrong letter case. It goes by the folders' lists, so it
/// notices that on Windows too.
class CaselessFiles final : public FileSource {
 public:
  /// `root` is as the user typed it, so its spelling is not questioned.
  explicit CaselessFiles(const std::string& root);

  [[nodiscard]] Result<Bytes> read(std::string_view path) const override;
  [[nodiscard]] bool exists(std::string_view path) const override;
  [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override;
  [[nodiscard]] std::string spelling(std::string_view path) const override;

  /// From each path that was asked for to its spelling on disk, where they differ.
  mutable std::map<std::string, std::string> misspelt;
  /// The last file that was read in vain.
  mutable std::string lastMissing;
  /// Content that takes the place of missing files.
  std::map<std::string, std::string, std::less<>> standIns;

 private:
  [[nodiscard]] std::string find(std::string_view path) const;

  std::unique_ptr<SpellingIndex> index_;
};

}  // namespace butai::tool

#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "butai/core/files.hpp"

namespace butai {

/// Zip archives that lie over each other, as one folder. App mounts those beside a game by itself; this is for games
/// that choose their own. Names are found in any letter case, and any thread may read.
class Archives final : public FileSource {
 public:
  /// A file in a later archive replaces the one of its name in an earlier. Only the lists of files are read now.
  /// It fails for an archive that is damaged, or that has a name which is absolute or holds "..".
  [[nodiscard]] static Result<std::shared_ptr<const Archives>> open(const std::vector<std::string>& files);
  ~Archives() override;
  Archives(const Archives&) = delete;
  Archives& operator=(const Archives&) = delete;

  /// A file that fails its checksum is an error that names it and its archive.
  [[nodiscard]] Result<Bytes> read(std::string_view path) const override;
  [[nodiscard]] bool exists(std::string_view path) const override;
  [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override;
  [[nodiscard]] std::vector<std::string> listFolders(std::string_view folder) const override;
  [[nodiscard]] std::string spelling(std::string_view path) const override;

 private:
  Archives();

  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace butai

#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <utility>

#include "assets/asset_folders.hpp"
#include "butai/assets/internal/file_watcher.hpp"

namespace butai {

/// The files as one run of a loader sees them: by asset name, from its own file's folder first. It notes what was
/// looked at, for hot reload. A loader may use it from threads of its own.
class LoaderFiles final : public FileSource {
 public:
  LoaderFiles(const AssetFolders& folders, std::size_t ownFolder, bool watched)
      : folders_(&folders), ownFolder_(ownFolder), watched_(watched) {}

  [[nodiscard]] Result<Bytes> read(std::string_view name) const override;
  [[nodiscard]] bool exists(std::string_view name) const override;
  /// Only what is in the asset's own folder, so that no stranger is taken for an atlas or a project beside the file.
  [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override;
  [[nodiscard]] std::vector<std::string> listFolders(std::string_view folder) const override;
  [[nodiscard]] std::string spelling(std::string_view name) const override;

  /// Makes further reads fail.
  void cancel() { cancelled_ = true; }
  [[nodiscard]] bool cancelled() const { return cancelled_; }

  /// Makes a read of a file that has yet to be downloaded fail, rather than block.
  void neverBlock() { mayBlock_ = false; }
  /// The paths that could not be read for want of a download.
  [[nodiscard]] std::vector<std::string> takeAbsent() { return std::exchange(absent_, {}); }

  /// Where a name was read from, which tells a person which copy is at fault. Any other text stays as it is.
  [[nodiscard]] std::string pathOf(const std::string& name) const;
  /// A folder changes with each save in it, so it matters only while something is missing from it.
  [[nodiscard]] std::vector<SeenFile> takeSeen(bool withFolders);

 private:
  [[nodiscard]] std::string inOwnFolder(std::string_view name) const {
    return folders_->pathsOf(name, ownFolder_).front();
  }
  [[nodiscard]] Result<Bytes> readAndNote(const std::string& path) const;
  [[nodiscard]] Result<Bytes> download(const std::string& path) const;

  const AssetFolders* folders_;
  std::size_t ownFolder_;
  bool watched_;
  bool mayBlock_ = true;
  std::atomic<bool> cancelled_ = false;
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::string> paths_;
  mutable std::vector<std::string> absent_;
  mutable std::vector<SeenFile> seenFiles_;
  mutable std::vector<SeenFile> seenFolders_;
};

}  // namespace butai

#pragma once

#include <atomic>
#include <deque>
#include <mutex>

#include "assets/file_watcher.hpp"
#include "butai/assets/asset.hpp"
#include "butai/gfx/renderer.hpp"

namespace butai {

/// One run of a loader. `run` may be on any thread; once `hasRun`, the rest belongs to the main thread.
class LoadJob final : public Loading, private FileSource {
 public:
  LoadJob(std::string path, detail::ErasedLoader loader, const FileSource& files, bool watched,
          std::function<void(const Error&)> onWarning);

  void run();
  [[nodiscard]] bool hasRun() const { return hasRun_; }
  void wait() const { hasRun_.wait(false); }
  /// Makes the loader's further reads fail.
  void cancel() { cancelled_ = true; }

  /// Does a little of the work on the device, uploading about `bytes`.
  gfx::Upload advanceOnDevice(gfx::Renderer& renderer, std::size_t bytes);

  Result<std::shared_ptr<const void>> result;
  std::vector<Error> warnings;
  [[nodiscard]] std::vector<SeenFile> takeSeenFiles();

 private:
  [[nodiscard]] const std::string& path() const override { return path_; }
  [[nodiscard]] const FileSource& files() const override { return *this; }
  void upload(const Texture& texture) override { uploads_.push_back(texture); }
  void onDevice(std::function<Result<>(gfx::Renderer&)> step) override { steps_.push_back(std::move(step)); }
  void warn(Error warning) override { warnings.push_back(std::move(warning)); }
  [[nodiscard]] std::function<void(const Error&)> warningHandler() const override { return onWarning_; }

  [[nodiscard]] Result<Bytes> read(std::string_view file) const override;
  [[nodiscard]] bool exists(std::string_view file) const override;
  [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override;

  void fail(Error error);

  std::string path_;
  detail::ErasedLoader loader_;
  const FileSource* source_;
  bool watched_;
  std::function<void(const Error&)> onWarning_;
  std::atomic<bool> cancelled_ = false;
  std::atomic<bool> hasRun_ = false;
  std::deque<Texture> uploads_;
  std::deque<std::function<Result<>(gfx::Renderer&)>> steps_;
  mutable std::mutex seenMutex_;  ///< A loader may read from threads of its own.
  mutable std::vector<SeenFile> seenFiles_;
  mutable std::vector<SeenFile> seenFolders_;
};

}  // namespace butai

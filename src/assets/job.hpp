#pragma once

#include <deque>

#include "assets/loader_files.hpp"
#include "butai/assets/asset.hpp"
#include "butai/core/internal/flag.hpp"
#include "butai/gfx/renderer.hpp"

namespace butai {

/// One run of a loader. `run` may be on any thread; once `hasRun`, the rest belongs to the main thread.
class LoadJob final : public Loading {
 public:
  LoadJob(AssetLocation location, detail::ErasedLoader loader, const AssetFolders& folders, bool watched,
          std::function<void(const Error&)> onWarning);

  void run();
  [[nodiscard]] bool hasRun() const { return hasRun_.raised(); }
  void wait() const { hasRun_.wait(); }
  /// Makes the loader's further reads fail.
  void cancel() { files_.cancel(); }
  /// As those of LoaderFiles.
  void neverBlock() { files_.neverBlock(); }
  [[nodiscard]] std::vector<std::string> takeAbsentFiles() { return files_.takeAbsent(); }

  /// Does a little of the work on the device, uploading about `bytes`. `spent` is as for `Renderer::upload`.
  gfx::Upload advanceOnDevice(gfx::Renderer& renderer, std::size_t bytes, Image* spent = nullptr);

  Result<std::shared_ptr<const void>> result;
  std::vector<Error> warnings;
  [[nodiscard]] std::vector<SeenFile> takeSeenFiles() { return files_.takeSeen(!result); }

 private:
  [[nodiscard]] const std::string& path() const override { return location_.name; }
  [[nodiscard]] const FileSource& files() const override { return files_; }
  void upload(const Texture& texture) override { uploads_.push_back(texture); }
  void onDevice(std::function<Result<>(gfx::Renderer&)> step) override { steps_.push_back(std::move(step)); }
  void warn(Error warning) override;
  [[nodiscard]] std::function<void(const Error&)> warningHandler() const override { return onWarning_; }

  [[nodiscard]] Result<> runStep(gfx::Renderer& renderer);
  void fail(Error error);

  AssetLocation location_;
  detail::ErasedLoader loader_;
  LoaderFiles files_;
  std::function<void(const Error&)> onWarning_;
  Flag hasRun_;
  std::deque<Texture> uploads_;
  std::deque<std::function<Result<>(gfx::Renderer&)>> steps_;
};

}  // namespace butai

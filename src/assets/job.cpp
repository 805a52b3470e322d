#include "assets/job.hpp"

#include "butai/core/internal/thrown.hpp"
#include "butai/gfx/renderer.hpp"

namespace butai {

LoadJob::LoadJob(AssetLocation location, detail::ErasedLoader loader, const AssetFolders& folders, bool watched,
                 std::function<void(const Error&)> onWarning)
    : location_(std::move(location)),
      loader_(std::move(loader)),
      files_(folders, location_.folder, watched),
      onWarning_(std::move(onWarning)) {}

void LoadJob::run() {
  try {
    if (!files_.cancelled()) result = loader_(*this);
  } catch (...) {
    result = failure(thrownError());
  }
  if (result && !*result) result = failure({.code = ErrorCode::ReadFailed, .cause = "its loader gave a null pointer"});
  if (!result) fail(std::move(result.error()));
  hasRun_.raise();
}

void LoadJob::fail(Error error) {
  error.file = error.file.empty() ? location_.path : files_.pathOf(error.file);
  result = failure(std::move(error));
  uploads_.clear();
  steps_.clear();
}

gfx::Upload LoadJob::advanceOnDevice(gfx::Renderer& renderer, std::size_t bytes, Image* spent) {
  if (!uploads_.empty()) {
    Result<gfx::Upload> upload = renderer.upload(uploads_.front(), bytes, spent);
    if (upload && *upload != gfx::Upload::Done) return *upload;
    uploads_.pop_front();
    if (!upload) fail(std::move(upload.error()));
  } else if (!steps_.empty()) {
    Result<> outcome = runStep(renderer);
    if (!outcome) fail(std::move(outcome.error()));
  }
  return uploads_.empty() && steps_.empty() ? gfx::Upload::Done : gfx::Upload::InProgress;
}

Result<> LoadJob::runStep(gfx::Renderer& renderer) {
  const std::function<Result<>(gfx::Renderer&)> step = std::move(steps_.front());
  steps_.pop_front();
  try {
    return step(renderer);
  } catch (...) {
    return failure(thrownError());
  }
}

void LoadJob::warn(Error warning) {
  warning.file = files_.pathOf(warning.file);
  warnings.push_back(std::move(warning));
}

}  // namespace butai

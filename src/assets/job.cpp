#include "assets/job.hpp"

#include <exception>

#include "butai/gfx/renderer.hpp"

namespace butai {

LoadJob::LoadJob(std::string path, detail::ErasedLoader loader, const FileSource& files, bool watched,
                 std::function<void(const Error&)> onWarning)
    : path_(std::move(path)),
      loader_(std::move(loader)),
      source_(&files),
      watched_(watched),
      onWarning_(std::move(onWarning)) {}

void LoadJob::run() {
  try {
    if (!cancelled_) result = loader_(*this);
    if (!result) fail(std::move(result.error()));
  } catch (const std::exception& thrown) {
    fail({.code = ErrorCode::ReadFailed, .cause = thrown.what()});
  }
  hasRun_ = true;
  hasRun_.notify_all();
}

void LoadJob::fail(Error error) {
  if (error.file.empty()) error.file = path_;
  result = failure(std::move(error));
  uploads_.clear();
  steps_.clear();
}

gfx::Upload LoadJob::advanceOnDevice(gfx::Renderer& renderer, std::size_t bytes) {
  if (!uploads_.empty()) {
    Result<gfx::Upload> upload = renderer.upload(uploads_.front(), bytes);
    if (upload && *upload != gfx::Upload::Done) return *upload;
    uploads_.pop_front();
    if (!upload) fail(std::move(upload.error()));
  } else if (!steps_.empty()) {
    Result<> outcome = steps_.front()(renderer);
    steps_.pop_front();
    if (!outcome) fail(std::move(outcome.error()));
  }
  return uploads_.empty() && steps_.empty() ? gfx::Upload::Done : gfx::Upload::Going;
}

std::vector<SeenFile> LoadJob::takeSeenFiles() {
  // A folder changes with each save in it, so it matters only while something is missing from it.
  if (!result) seenFiles_.insert(seenFiles_.end(), seenFolders_.begin(), seenFolders_.end());
  return std::move(seenFiles_);
}

Result<Bytes> LoadJob::read(std::string_view file) const {
  if (cancelled_) return failure({.code = ErrorCode::Cancelled, .file = std::string(file), .cause = "cancelled"});
  if (!watched_) return source_->read(file);
  SeenFile seen = SeenFile::at(file);
  Result<Bytes> content = source_->read(file);
  if (content) seen.noteContent(*content);
  const std::scoped_lock lock(seenMutex_);
  seenFiles_.push_back(std::move(seen));
  return content;
}

bool LoadJob::exists(std::string_view file) const {
  const std::scoped_lock lock(seenMutex_);
  if (watched_) seenFiles_.push_back(SeenFile::at(file, true));
  return source_->exists(file);
}

std::vector<std::string> LoadJob::list(std::string_view folder) const {
  const std::scoped_lock lock(seenMutex_);
  if (watched_) seenFolders_.push_back(SeenFile::at(folder));
  return source_->list(folder);
}

}  // namespace butai

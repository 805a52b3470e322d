#include "assets/file_watcher.hpp"

#include <algorithm>

#include "butai/core/path.hpp"

namespace butai {
namespace {

using namespace std::chrono_literals;

constexpr auto kPollInterval = 100ms;

/// Whether a save made now could get the same time. File systems count in ticks of up to 16 ms, or in 1 or 2 seconds.
bool isWithinOneTick(std::filesystem::file_time_type modified) {
  const bool coarse = modified.time_since_epoch() % 1s == 0s;
  return std::filesystem::file_time_type::clock::now() - modified < (coarse ? 2100ms : 30ms);
}

std::size_t contentHash(ByteView content) { return std::hash<std::string_view>{}(asText(content)); }

bool hasChanged(SeenFile& file, bool waitsForRest) {
  const FileStatus now = FileStatus::of(file.path);
  if (file.onlyExistence) return now.exists != file.status.exists;
  const bool atRest = std::exchange(file.lastPolled, now) == now;
  if (now != file.status) return atRest || !waitsForRest;
  if (!file.hash) return false;

  const bool mayStillChange = isWithinOneTick(now.modified);
  if (mayStillChange && waitsForRest) return false;
  const Result<Bytes> content = diskFiles().read(file.path);
  const bool differs = content && contentHash(*content) != file.hash;
  if (!mayStillChange) file.hash.reset();
  return differs;
}

}  // namespace

FileStatus FileStatus::of(const std::string& path) {
  const std::filesystem::path native = path::toNative(path.empty() ? "." : path);
  std::error_code problem;
  const std::filesystem::file_time_type modified = std::filesystem::last_write_time(native, problem);
  if (problem) return {};
  return {true, std::filesystem::file_size(native, problem), modified};
}

SeenFile SeenFile::at(std::string_view path, bool onlyExistence) {
  SeenFile file{.path = std::string(path), .onlyExistence = onlyExistence};
  file.status = file.lastPolled = FileStatus::of(file.path);
  if (file.status.exists && !onlyExistence && isWithinOneTick(file.status.modified)) file.hash = 0;
  return file;
}

void SeenFile::noteContent(ByteView content) {
  if (hash) hash = contentHash(content);
}

FileWatcher::FileWatcher()
    : thread_([this] {
        std::unique_lock lock(mutex_);
        while (!wake_.wait_for(lock, kPollInterval, [this] { return stopping_; })) {
          lock.unlock();
          poll(true);
          lock.lock();
        }
      }) {}

FileWatcher::~FileWatcher() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

std::shared_ptr<Watch> FileWatcher::watch(std::vector<SeenFile> files) {
  auto added = std::make_shared<Watch>();
  added->files = std::move(files);
  const std::scoped_lock lock(mutex_);
  added_.push_back(added);
  return added;
}

void FileWatcher::poll(bool waitsForRest) {
  const std::scoped_lock polling(pollMutex_);
  {
    const std::scoped_lock lock(mutex_);
    watches_.insert(watches_.end(), added_.begin(), added_.end());
    added_.clear();
  }
  std::erase_if(watches_, [&](const std::weak_ptr<Watch>& weak) {
    const std::shared_ptr<Watch> held = weak.lock();
    if (!held) return true;
    if (std::ranges::none_of(held->files, [&](SeenFile& file) { return hasChanged(file, waitsForRest); })) return false;
    held->changed = true;
    news_ = true;
    return true;
  });
}

}  // namespace butai

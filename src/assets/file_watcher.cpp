#include "butai/assets/internal/file_watcher.hpp"

#include <algorithm>

#include "butai/core/internal/file_times.hpp"
#include "butai/core/path.hpp"

namespace butai {
namespace {

constexpr std::size_t kFilesInPoll = 1000;
constexpr std::size_t kMostEditedFiles = 100;

std::size_t contentHash(ByteView content) { return std::hash<std::string_view>{}(asText(content)); }

/// A folder's content is the names of its files.
std::size_t namesHash(const std::vector<std::string>& names) {
  std::string joined;
  for (const std::string& name : names) joined.append(name).append("/");
  return contentHash(asBytes(joined));
}

std::optional<std::size_t> hashOnDisk(const SeenFile& file) {
  std::error_code problem;
  if (file.path.empty() || std::filesystem::is_directory(file.native, problem))
    return namesHash(diskFiles().list(file.path));
  const Result<Bytes> content = diskFiles().read(file.path);
  return content ? std::optional(contentHash(*content)) : std::nullopt;
}

/// One question to the disk, which settles nearly every look.
bool hasSameTime(const SeenFile& file) {
  std::error_code problem;
  return file.status.exists && !file.hash &&
         std::filesystem::last_write_time(file.native, problem) == file.status.modified;
}

bool hasChanged(SeenFile& file, bool waitsForRest) {
  if (waitsForRest && hasSameTime(file)) return false;
  const FileStatus now = FileStatus::of(file.path);
  if (file.onlyExistence) return now.exists != file.status.exists;
  const bool atRest = std::exchange(file.lastPolled, now) == now;
  if (now != file.status) return atRest || !waitsForRest;
  if (!file.hash) return false;

  const bool mayStillChange = isWithinOneTick(now.modified);
  if (mayStillChange && waitsForRest) return false;
  const std::optional<std::size_t> hash = hashOnDisk(file);
  const bool differs = hash && hash != file.hash;
  if (!mayStillChange) file.hash.reset();
  return differs;
}

}  // namespace

FileStatus FileStatus::of(const std::string& path) {
  const std::filesystem::path native = path::toNative(path.empty() ? "." : path);
  std::error_code problem;
  const std::filesystem::file_time_type modified = std::filesystem::last_write_time(native, problem);
  if (problem) {
    const std::string spelt = diskFiles().spelling(path);
    return spelt != path ? of(spelt) : FileStatus();
  }
  return {true, std::filesystem::file_size(native, problem), modified};
}

SeenFile SeenFile::at(std::string_view path, bool onlyExistence) {
  SeenFile file{.path = std::string(path), .native = path::toNative(path), .onlyExistence = onlyExistence};
  file.status = file.lastPolled = FileStatus::of(file.path);
  if (file.status.exists && !onlyExistence && isWithinOneTick(file.status.modified)) file.hash = 0;
  return file;
}

void SeenFile::noteContent(ByteView content) {
  if (hash) hash = contentHash(content);
}

void SeenFile::noteNames(const std::vector<std::string>& names) {
  if (hash) hash = namesHash(names);
}

FileWatcher::FileWatcher(bool ownThread) {
  if (ownThread) thread_.emplace(kInterval, [this] { poll(true); });
}

void FileWatcher::update(Seconds elapsed) {
  sincePoll_ += elapsed;
  if (thread_ || sincePoll_ < Seconds(kInterval)) return;
  sincePoll_ = 0;
  poll(true);
}

std::shared_ptr<Watch> FileWatcher::watch(std::vector<SeenFile> files, bool edited) {
  auto added = std::make_shared<Watch>();
  const std::scoped_lock lock(mutex_);
  for (SeenFile& file : files) added_.push_back({added, std::move(file), edited});
  return added;
}

void FileWatcher::poll(bool waitsForRest) {
  const std::scoped_lock polling(pollMutex_);
  {
    const std::scoped_lock lock(mutex_);
    for (Item& item : added_) (item.edited ? edited_ : others_).push_back(std::move(item));
    added_.clear();
  }
  for (; edited_.size() > kMostEditedFiles; edited_.pop_front()) {
    others_.emplace_back(std::move(edited_.front())).edited = false;
  }
  for (std::deque<Item>* queue : {&edited_, &others_}) {
    for (std::size_t left = waitsForRest ? std::min(queue->size(), kFilesInPoll) : queue->size(); left > 0; --left) {
      Item item = std::move(queue->front());
      queue->pop_front();
      check(std::move(item), waitsForRest);
    }
  }
}

void FileWatcher::check(Item item, bool waitsForRest) {
  const std::shared_ptr<Watch> watch = item.watch.lock();
  if (!watch || watch->changed) return;
  if (hasChanged(item.file, waitsForRest)) {
    watch->changed = true;
    anyChanged_ = true;
    return;
  }
  // A file that has yet to come to rest does not wait for its next turn.
  item.edited = item.edited || item.file.lastPolled != item.file.status;
  (item.edited ? edited_ : others_).push_back(std::move(item));
}

}  // namespace butai

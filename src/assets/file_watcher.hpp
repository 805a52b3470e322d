#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "butai/core/files.hpp"

namespace butai {

/// What the disk says of a path, without the file being read.
struct FileStatus {
  bool exists = false;
  std::uintmax_t size = 0;
  std::filesystem::file_time_type modified;

  /// Of the file that the path leads to, in any letter case.
  [[nodiscard]] static FileStatus of(const std::string& path);
  friend bool operator==(const FileStatus&, const FileStatus&) = default;
};

/// A file as a loader saw it.
struct SeenFile {
  std::string path;
  std::filesystem::path native;
  FileStatus status;           ///< Taken before the file was read.
  bool onlyExistence = false;  ///< The loader asked whether it is there, and did not read it.
  /// Of the content of a file so new that another save might leave its time as it is.
  std::optional<std::size_t> hash;
  FileStatus lastPolled;

  [[nodiscard]] static SeenFile at(std::string_view path, bool onlyExistence = false);
  void noteContent(ByteView content);
};

/// Stands for the files that one asset was made from.
struct Watch {
  std::atomic<bool> changed = false;
};

/// Looks at files ten times a second, on a thread of its own. Polling behaves alike on every system, on network
/// drives, and whether an editor saves in place or by renaming.
///
/// The cost has a ceiling: a poll looks at a fixed number of files in turn, and at those that are being edited.
class FileWatcher {
 public:
  FileWatcher();
  ~FileWatcher();
  FileWatcher(const FileWatcher&) = delete;
  FileWatcher& operator=(const FileWatcher&) = delete;

  /// Watches until the result is dropped or has changed. Files that were `edited` will likely be saved again.
  [[nodiscard]] std::shared_ptr<Watch> watch(std::vector<SeenFile> files, bool edited);
  /// Whether a watch has changed since this was last asked.
  [[nodiscard]] bool takeNews() { return news_.exchange(false); }
  /// Looks now, and does not wait for a file to come to rest.
  void pollNow() { poll(false); }

 private:
  struct Item {
    std::weak_ptr<Watch> watch;
    SeenFile file;
    bool edited;
  };

  void poll(bool waitsForRest);
  /// Queues the file again, unless its watch has ended.
  void lookAt(Item item, bool waitsForRest);

  std::mutex mutex_;  ///< Guards `added_` and `stopping_`, and is never held over a look at the disk.
  std::condition_variable wake_;
  std::vector<Item> added_;
  bool stopping_ = false;
  std::mutex pollMutex_;
  std::deque<Item> edited_;  ///< Looked at in each poll.
  std::deque<Item> others_;  ///< Looked at in turn.
  std::atomic<bool> news_ = false;
  std::thread thread_;
};

}  // namespace butai

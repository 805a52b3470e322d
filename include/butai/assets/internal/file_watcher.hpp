#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "butai/core/files.hpp"
#include "butai/core/internal/threads.hpp"
#include "butai/core/time.hpp"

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
  /// The same for the files of a folder.
  void noteNames(const std::vector<std::string>& names);
};

/// Stands for the files that one asset was made from.
struct Watch {
  std::atomic<bool> changed = false;
};

/// Looks at files ten times a second, on a thread of its own or from `update`. Polling behaves alike on every system,
/// on network drives, and whether an editor saves in place or by renaming. A change counts once the file is at rest.
///
/// The cost has a ceiling: a poll looks at a fixed number of files in turn, and at those that are being edited.
class FileWatcher {
 public:
  static constexpr std::chrono::milliseconds kInterval{100};

  explicit FileWatcher(bool ownThread = false);

  /// Polls, if that is due and it has no thread.
  void update(Seconds elapsed);
  /// Watches until the result is dropped or has changed. Files that were `edited` will likely be saved again.
  [[nodiscard]] std::shared_ptr<Watch> watch(std::vector<SeenFile> files, bool edited);
  /// Whether a watch has changed since this was last asked.
  [[nodiscard]] bool takeChanges() { return anyChanged_.exchange(false); }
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
  void check(Item item, bool waitsForRest);

  std::mutex mutex_;  ///< Guards `added_`, and is never held over a look at the disk.
  std::vector<Item> added_;
  std::mutex pollMutex_;
  std::deque<Item> edited_;  ///< Looked at in each poll.
  std::deque<Item> others_;  ///< Looked at in turn.
  std::atomic<bool> anyChanged_ = false;
  double sincePoll_ = 0;
  std::optional<PollingThread> thread_;
};

}  // namespace butai

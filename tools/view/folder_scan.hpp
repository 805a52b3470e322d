#pragma once

#include <atomic>
#include <future>
#include <mutex>
#include <string>
#include <vector>

#include "butai/core/error.hpp"

namespace butai::tool {

[[nodiscard]] bool isNamedAsImage(std::string_view file);
/// Reads the file. One that is damaged past recognition counts for its name, so that its error can be seen.
[[nodiscard]] bool isRigFile(const std::string& file);

/// Finds what there is to show in a folder and below it. That takes reading the files, so it has a thread of its own.
class FolderScan {
 public:
  struct File {
    std::string path;
    bool isRig;
  };
  struct Findings {
    std::vector<File> files;
    std::vector<Error> failures;
    bool areLast = false;
  };

  explicit FolderScan(std::string folder);
  ~FolderScan() { isCancelled_ = true; }
  FolderScan(const FolderScan&) = delete;
  FolderScan& operator=(const FolderScan&) = delete;

  [[nodiscard]] const std::string& folder() const { return folder_; }
  /// What was found since the last call.
  [[nodiscard]] Findings take();
  void wait() const { task_.wait(); }

 private:
  void scan();

  std::string folder_;
  std::mutex mutex_;
  Findings findings_;
  std::atomic<bool> isCancelled_ = false;
  std::future<void> task_;  ///< Last, so that it ends before the rest.
};

}  // namespace butai::tool

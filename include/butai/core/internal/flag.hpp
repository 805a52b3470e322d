#pragma once

#include <condition_variable>
#include <mutex>

namespace butai {

/// Raised once by one thread, and waited for by others. It stands in for std::atomic's `wait` and std::latch, which can
/// sleep through their signal in libstdc++ 12 on Windows.
class Flag {
 public:
  void raise() {
    const std::scoped_lock lock(mutex_);
    raised_ = true;
    changed_.notify_all();
  }
  [[nodiscard]] bool raised() const {
    const std::scoped_lock lock(mutex_);
    return raised_;
  }
  void wait() const {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return raised_; });
  }

 private:
  mutable std::mutex mutex_;
  mutable std::condition_variable changed_;
  bool raised_ = false;
};

}  // namespace butai

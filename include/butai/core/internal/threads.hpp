#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdlib>
#include <functional>
#include <mutex>
#include <string_view>
#include <thread>

namespace butai {

/// False in a browser, and with BUTAI_THREADS=0 in the environment. Whatever would start a thread then does its work
/// from the frame.
[[nodiscard]] inline bool threadsAllowed() {
#ifdef __EMSCRIPTEN__
  return false;
#else
  const char* setting = std::getenv("BUTAI_THREADS");
  return setting == nullptr || std::string_view(setting) != "0";
#endif
}

/// Calls a function at once, and again after each interval, until it is destroyed.
class PollingThread {
 public:
  PollingThread(std::chrono::milliseconds interval, std::function<void()> poll)
      : thread_([this, interval, poll = std::move(poll)] {
          for (std::unique_lock lock(mutex_); !stopping_;) {
            woken_ = false;
            lock.unlock();
            poll();
            lock.lock();
            changed_.wait_for(lock, interval, [this] { return woken_ || stopping_; });
          }
        }) {}
  ~PollingThread() {
    signal(stopping_);
    thread_.join();
  }

  /// Cuts the interval short.
  void wake() { signal(woken_); }

 private:
  void signal(bool& flag) {
    const std::scoped_lock lock(mutex_);
    flag = true;
    changed_.notify_one();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  bool woken_ = false, stopping_ = false;
  std::thread thread_;
};

}  // namespace butai

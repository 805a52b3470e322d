#include "butai/core/workers.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "butai/core/internal/threads.hpp"
#include "butai/core/internal/thrown.hpp"

namespace butai {
namespace {

/// Waking a sleeping thread takes about as long as a small loop, so threads stay awake briefly before they sleep.
template <class Condition>
void spinBriefly(const Condition& met) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::microseconds(100);
  while (!met() && std::chrono::steady_clock::now() < deadline) std::this_thread::yield();
}

void runTask(const std::function<void()>& task) {
  try {
    task();
  } catch (...) {
    // Nobody waits for a task, so there is no caller to throw to.
    std::fputs(("butai: warning: a background task failed: " + thrownError().message() + "\n").c_str(), stderr);
  }
}

}  // namespace

class Workers::Impl {
 public:
  explicit Impl(unsigned threads) {
    threads_.reserve(threads);
    for (unsigned i = 0; i < threads; ++i) threads_.emplace_back([this] { serve(); });
  }

  ~Impl() {
    {
      const std::lock_guard lock(mutex_);
      stopping_ = true;
    }
    workArrived_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  [[nodiscard]] unsigned threadCount() const { return static_cast<unsigned>(threads_.size()); }

  void parallelFor(std::size_t count, const std::function<void(std::size_t)>& job) {
    Loop loop{count, job};
    std::unique_lock lock(mutex_);
    // A loop within a loop, or beside one, runs on its caller alone.
    const bool shared = loop_ == nullptr && count > 1;
    if (shared) loop_ = &loop;
    lock.unlock();
    if (shared) workArrived_.notify_all();
    loop.run();
    if (shared) {
      lock.lock();
      loop_ = nullptr;
      lock.unlock();
      spinBriefly([&] { return loop.helpers == 0; });
      lock.lock();
      helperLeft_.wait(lock, [&] { return loop.helpers == 0; });
    }
    if (loop.thrown) std::rethrow_exception(loop.thrown);
  }

  void submit(std::function<void()> task) {
    if (threads_.empty()) {
      runTask(task);
      return;
    }
    {
      const std::lock_guard lock(mutex_);
      tasks_.push_back(std::move(task));
    }
    workArrived_.notify_one();
  }

 private:
  struct Loop {
    std::size_t count;
    const std::function<void(std::size_t)>& job;
    std::atomic<std::size_t> next = 0;
    std::atomic<unsigned> helpers = 0;
    std::atomic<bool> failed = false;
    std::exception_ptr thrown = nullptr;

    void run() {
      try {
        for (std::size_t i = next++; i < count; i = next++) job(i);
      } catch (...) {
        next = count;
        if (!failed.exchange(true)) thrown = std::current_exception();
      }
    }
  };

  [[nodiscard]] bool loopNeedsHelp() const {
    const Loop* loop = loop_;
    return loop != nullptr && loop->next < loop->count;
  }

  void serve() {
    std::unique_lock lock(mutex_);
    while (true) {
      workArrived_.wait(lock, [this] { return stopping_ || loopNeedsHelp() || !tasks_.empty(); });
      if (stopping_) return;
      if (loopNeedsHelp()) {
        help(*loop_, lock);
      } else if (!tasks_.empty()) {
        std::function<void()> task = std::move(tasks_.front());
        tasks_.pop_front();
        lock.unlock();
        runTask(task);
        task = nullptr;
        lock.lock();
      }
    }
  }

  void help(Loop& loop, std::unique_lock<std::mutex>& lock) {
    ++loop.helpers;
    lock.unlock();
    loop.run();
    lock.lock();
    --loop.helpers;
    helperLeft_.notify_all();
    if (!tasks_.empty()) return;
    lock.unlock();
    spinBriefly([this] { return loop_ == nullptr; });
    spinBriefly([this] { return loop_ != nullptr; });
    lock.lock();
  }

  std::mutex mutex_;
  std::condition_variable workArrived_;
  std::condition_variable helperLeft_;
  std::atomic<Loop*> loop_ = nullptr;
  std::deque<std::function<void()>> tasks_;
  bool stopping_ = false;
  std::vector<std::thread> threads_;
};

Workers::Workers() : Workers(std::max(std::thread::hardware_concurrency(), 2U) - 1) {}
Workers::Workers(unsigned threads) : impl_(std::make_unique<Impl>(threadsAllowed() ? threads : 0)) {}
Workers::~Workers() = default;

unsigned Workers::threadCount() const { return impl_->threadCount(); }

void Workers::parallelFor(std::size_t count, const std::function<void(std::size_t)>& job) {
  impl_->parallelFor(count, job);
}

void Workers::submit(std::function<void()> task) { impl_->submit(std::move(task)); }

}  // namespace butai

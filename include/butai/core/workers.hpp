#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace butai {

/// Spreads a loop over threads. Derive from it to use a game's own job system.
class Scheduler {
 public:
  virtual ~Scheduler() = default;

  /// Calls `job(i)` once for each i below `count`, in any order and on any threads, and returns when all have ended.
  virtual void parallelFor(std::size_t count, const std::function<void(std::size_t)>& job) = 0;
};

/// A pool of threads for parallel loops and background tasks.
class Workers final : public Scheduler {
 public:
  /// One thread fewer than the machine has cores, since the caller of a loop works too; at least one.
  Workers();
  /// With no threads, loops and tasks run on the calling thread. With BUTAI_THREADS=0, no pool has any.
  explicit Workers(unsigned threads);
  /// Waits for the running tasks and drops those that have not begun.
  ~Workers() override;
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;

  /// Not counting the caller's.
  [[nodiscard]] unsigned threadCount() const;

  /// Allocates nothing. Threads that are busy with a task do not hold the loop up. If a job throws, no more begin, and
  /// the exception reaches the caller once the running ones have ended.
  void parallelFor(std::size_t count, const std::function<void(std::size_t)>& job) override;

  /// Queues a task. Tasks begin in the order they were queued. What one throws is printed to stderr.
  void submit(std::function<void()> task);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace butai

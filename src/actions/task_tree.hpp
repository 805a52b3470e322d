#pragma once

#include <list>
#include <vector>

#include "actions/plan.hpp"

namespace butai::actions {

/// How far one run has got through its plan.
///
/// The plan is laid out as an array of tasks, each followed by its descendants. Control walks down and up that array
/// in a loop, and the tasks that wait for a moment are in a heap. So neither the depth of an action nor the number of
/// its parallel parts counts in the cost of a moment.
class TaskTree {
 public:
  explicit TaskTree(Action action);
  TaskTree(const TaskTree&) = delete;
  TaskTree& operator=(const TaskTree&) = delete;

  /// The time of its next moment.
  [[nodiscard]] double next() const { return waiting_.empty() ? kNever : waiting_.front().time; }
  /// Does all that is due at that moment. True once nothing is left.
  bool reach(Run& run);
  /// Takes note of steps that have moved their `next`.
  void reschedule();

 private:
  struct Task;
  /// The tasks of the run's own action, or of one that `lazy` has made.
  struct Branch {
    Action action;
    std::vector<Task> tasks;
  };
  using Branches = std::list<Branch>;

  struct Task {
    const Plan* plan = nullptr;
    Modifiers modifiers;
    Task* parent = nullptr;
    std::size_t size = 1;  ///< With its descendants.
    std::size_t rank = 0;  ///< Its place in the action as it is written, which orders what is due at one moment.
    /// The Lazy whose action ends when this task does, if there is one.
    Task* endsLazy = nullptr;
    std::unique_ptr<Step> step;
    std::size_t left = 0;     ///< The parts of a Parallel that go on, or the passes of a Repeat.
    double earliestPass = 0;  ///< Of a Forever.
    Branches::iterator made;  ///< Of a Lazy.
  };

  struct Waiting {
    double time;
    std::size_t rank;
    std::uint64_t serial;
    Task* task;
  };

  [[nodiscard]] static bool isLater(const Waiting& a, const Waiting& b);
  Branches::iterator layOut(Action action, const Modifiers& modifiers, Task* lazy);
  void wait(Task& task, double time);
  // Each gives the task to enter next, or null where this line of control waits or ends.
  [[nodiscard]] Task* enter(Task& task, Run& run, double time);
  [[nodiscard]] Task* enterLazy(Task& task, Run& run, double time);
  [[nodiscard]] Task* leave(Task& task, double time);

  Branches branches_;
  std::vector<Waiting> waiting_;  ///< A heap.
  std::uint64_t waits_ = 0;
  int chainedLazies_ = 0;  ///< From one lazy action to the next, at this moment.
};

}  // namespace butai::actions

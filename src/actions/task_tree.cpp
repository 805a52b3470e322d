#include "actions/task_tree.hpp"

#include <algorithm>
#include <tuple>

#include "actions/run.hpp"

namespace butai::actions {
namespace {

/// Past this many at one moment, lazy actions that end in one another are an endless repeat of no length.
constexpr int kMostChainedLazies = 1024;

}  // namespace

TaskTree::TaskTree(Action action) { wait(layOut(std::move(action), {}, nullptr)->tasks.front(), 0); }

bool TaskTree::isLater(const Waiting& a, const Waiting& b) {
  return std::tie(a.time, a.rank, a.serial) > std::tie(b.time, b.rank, b.serial);
}

TaskTree::Branches::iterator TaskTree::layOut(Action action, const Modifiers& modifiers, Task* lazy) {
  struct Part {
    const Plan* plan;
    Modifiers modifiers;
    std::size_t parent;
  };
  Branch& branch = branches_.emplace_front(Branch{std::move(action)});
  std::vector<Task>& tasks = branch.tasks;
  std::vector<std::size_t> parents;
  for (std::vector<Part> toDo = {{&Plan::of(branch.action), modifiers, 0}}; !toDo.empty();) {
    Part part = std::move(toDo.back());
    toDo.pop_back();
    const Plan& plan = *part.plan;
    if (plan.kind == Plan::Kind::Modifiers) {
      if (plan.modifiers.easing) part.modifiers.easing = plan.modifiers.easing;
      part.modifiers.speed *= plan.modifiers.speed;
    } else {
      parents.push_back(std::exchange(part.parent, tasks.size()));
      tasks.push_back({.plan = &plan,
                       .modifiers = part.modifiers,
                       .rank = lazy != nullptr ? lazy->rank : tasks.size(),
                       .step = plan.builder ? plan.builder(part.modifiers) : nullptr});
    }
    for (std::size_t i = plan.parts.size(); i-- > 0;) {
      toDo.push_back({&Plan::of(plan.parts[i]), part.modifiers, part.parent});
    }
  }

  for (std::size_t i = tasks.size(); i-- > 1;) tasks[parents[i]].size += tasks[i].size;
  tasks.front().parent = tasks.front().endsLazy = lazy;
  for (std::size_t i = 1; i < tasks.size(); ++i) {
    Task& parent = tasks[parents[i]];
    tasks[i].parent = &parent;
    const bool isLast = i + tasks[i].size == parents[i] + parent.size;
    if (isLast && parent.plan->kind == Plan::Kind::Sequence) tasks[i].endsLazy = parent.endsLazy;
  }
  return branches_.begin();
}

void TaskTree::wait(Task& task, double time) {
  waiting_.push_back({time, task.rank, ++waits_, &task});
  std::ranges::push_heap(waiting_, isLater);
}

void TaskTree::reschedule() {
  // Between moments, a step that waits has begun.
  for (Waiting& each : waiting_) {
    if (each.task->step) each.time = each.task->step->next();
  }
  std::ranges::make_heap(waiting_, isLater);
}

bool TaskTree::reach(Run& run) {
  const double time = next();
  chainedLazies_ = 0;
  while (run.isLive() && !waiting_.empty() && next() <= time) {
    std::ranges::pop_heap(waiting_, isLater);
    Task* task = waiting_.back().task;
    waiting_.pop_back();
    while (task != nullptr && run.isLive()) task = enter(*task, run, time);
  }
  return waiting_.empty();
}

TaskTree::Task* TaskTree::enter(Task& task, Run& run, double time) {
  Task* const firstPart = &task + 1;
  switch (task.plan->kind) {
    case Plan::Kind::Step:
      if (task.step->reach(run, time)) break;
      wait(task, task.step->next());
      return nullptr;
    case Plan::Kind::Lazy:
      return enterLazy(task, run, time);
    case Plan::Kind::Parallel:
      task.left = task.plan->parts.size();
      for (Task* part = firstPart; part != &task + task.size; part += part->size) wait(*part, time);
      if (task.left > 0) return nullptr;
      break;
    case Plan::Kind::Repeat:
      task.left = static_cast<std::size_t>(task.plan->times);
      return firstPart;
    case Plan::Kind::Forever:
      task.earliestPass = time + kShortestPass;
      return firstPart;
    default:
      if (task.size > 1) return firstPart;
  }
  return leave(task, time);
}

TaskTree::Task* TaskTree::enterLazy(Task& task, Run& run, double time) {
  // One that ends another takes its place, so that an action that goes on by making itself again does not grow.
  Task* const outer = task.endsLazy;
  if (outer != nullptr && ++chainedLazies_ > kMostChainedLazies) {
    wait(task, time + kShortestPass);
    return nullptr;
  }
  run.updateNode();
  if (!run.isLive()) return nullptr;
  Task& holder = outer != nullptr ? *outer : task;
  const auto made = layOut(task.plan->make(run.node()), task.modifiers, &holder);
  if (outer != nullptr) branches_.erase(outer->made);
  holder.made = made;
  return &made->tasks.front();
}

TaskTree::Task* TaskTree::leave(Task& task, double time) {
  for (Task* done = &task; done->parent != nullptr;) {
    Task& parent = *done->parent;
    switch (parent.plan->kind) {
      case Plan::Kind::Lazy:
        branches_.erase(parent.made);
        break;
      case Plan::Kind::Parallel:
        if (--parent.left > 0) return nullptr;
        break;
      case Plan::Kind::Repeat:
        if (--parent.left > 0) return done;
        break;
      case Plan::Kind::Forever:
        if (time >= parent.earliestPass) return &parent;
        wait(parent, parent.earliestPass);
        return nullptr;
      default:
        if (done + done->size != &parent + parent.size) return done + done->size;
    }
    done = &parent;
  }
  return nullptr;
}

}  // namespace butai::actions

#pragma once

#include <array>

#include "actions/channel.hpp"
#include "actions/task_tree.hpp"

namespace butai::actions {

/// The actions of one node.
struct NodeActions {
  Ref<Node> node;
  std::vector<std::shared_ptr<Run>> runs;
  /// Those that have ongoing steps, or had lately. Timers are not among them, and so cost a moment nothing.
  std::vector<Run*> changing;
  double rate = 1;  ///< Of the node's time to the runner's.
  double updatedAt = -kNever;
  std::uint64_t animationsStarted = 0;
  std::array<std::array<Channel, 4>, 6> channels{};  ///< By Property.
};

class Runner;

/// One running of an action on a node.
struct Run {
  Run(Runner& by, NodeActions& of, const Action& action) : runner(&by), owner(&of), tasks(action) {}

  [[nodiscard]] Node& node() const { return *owner->node; }
  [[nodiscard]] bool isLive() const { return !over && node().alive(); }
  [[nodiscard]] double pace() const { return speed * owner->rate; }
  /// From the runner's time to its own.
  [[nodiscard]] double clockAt(double time) const { return clock + ((time - clockedAt) * pace()); }
  /// The runner's time of its next moment. What takes no time happens even while its node's time stands still.
  [[nodiscard]] double due() const {
    if (pace() > 0) return clockedAt + ((tasks.next() - clock) / pace());
    return speed > 0 && tasks.next() <= clock ? clockedAt : kNever;
  }
  /// The runner's time when this frame began, and how much of the frame lies before the present moment.
  [[nodiscard]] double frameStart() const;
  [[nodiscard]] Seconds intoFrame() const;
  /// Brings the node to the present moment, for a step that looks at it. That may end the run.
  void updateNode() const;
  /// Has a step evaluated at each moment that is looked at, until it is removed from `ongoing`.
  void addOngoing(Step& step);
  /// Has `Step::retime` called for its ongoing steps from now on.
  void retimeEachFrame();

  Runner* runner;
  NodeActions* owner;
  TaskTree tasks;
  StepList ongoing;
  std::uint64_t order = 0;
  double clockedAt = 0;  ///< The runner's time when it started or its pace last changed,
  double clock = 0;      ///< and its own time then.
  double speed = 1;
  int instantStarts = 0;    ///< How many runs led to this one with no time passing.
  bool isChanging = false;  ///< Whether it is in its owner's list of those.
  bool isRetimed = false;
  bool over = false;
};

}  // namespace butai::actions

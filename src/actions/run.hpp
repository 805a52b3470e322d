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
  /// From the scene's time to its own.
  [[nodiscard]] double clockAt(double time) const { return clock + ((time - clockedAt) * speed); }
  /// The scene's time of its next moment.
  [[nodiscard]] double due() const { return speed > 0 ? clockedAt + ((tasks.next() - clock) / speed) : kNever; }
  /// The scene's time when this frame began, and how much of the frame lies before the present moment.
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
  double clockedAt = 0;  ///< The scene's time when it started or its speed last changed,
  double clock = 0;      ///< and its own time then.
  double speed = 1;
  int instantStarts = 0;    ///< How many runs led to this one with no time passing.
  bool isChanging = false;  ///< Whether it is in its owner's list of those.
  bool isRetimed = false;
  bool over = false;
};

}  // namespace butai::actions

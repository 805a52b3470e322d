#pragma once

#include <array>
#include <limits>

#include "butai/scene/node.hpp"

/// An Action is a Plan, from which each Run builds its own tree of Steps. The Runner does not move that tree on by
/// frames. It goes from one moment at which a step begins or ends to the next, so no moment depends on the frames.
namespace butai::actions {

inline constexpr double kNever = std::numeric_limits<double>::infinity();
/// The least time in which an action may come round again.
inline constexpr double kShortestPass = 1e-3;

/// What `ease` and `speed` hand down to the steps inside them.
struct Manner {
  const Easing* easing = nullptr;
  double speed = 1;

  [[nodiscard]] double scaled(Seconds duration) const {
    if (!(duration > 0)) return 0;
    return speed > 0 ? duration / speed : kNever;
  }
};

/// Times are those of the run's own clock.
class Step {
 public:
  virtual ~Step() = default;

  /// Does what is due at `time`, which is the step's start or else its `next`. True once it is over: it is then ready
  /// to start again.
  virtual bool reach(Run& run, double time) = 0;
  /// Sets what it is changing to the value at a time no later than `next`.
  virtual void show(Run& /*run*/, double /*time*/) {}
  /// Called when it is cancelled on its way.
  virtual void interrupt(Run& /*run*/) {}

  [[nodiscard]] double next() const { return next_; }

 protected:
  double next_ = 0;
};

/// A step that lasts for a time.
class TimedStep : public Step {
 public:
  TimedStep(const Manner& manner, Seconds duration) : easing_(manner.easing), duration_(manner.scaled(duration)) {}

  bool reach(Run& run, double time) final;
  void show(Run& run, double time) final;

 protected:
  virtual void begin(Run& /*run*/) {}
  virtual void apply(Run& /*run*/, double /*progress*/) {}
  /// For a `begin` that finds out how long it is.
  void setDuration(double duration) { duration_ = duration; }

 private:
  const Easing* easing_;
  double duration_;
  double start_ = 0;
  bool begun_ = false;
};

/// Steps may point into their plan, which outlives them.
struct Plan {
  using Builder = std::function<std::unique_ptr<Step>(const Manner&)>;

  [[nodiscard]] static Action of(Builder builder);
  [[nodiscard]] static std::unique_ptr<Step> build(const Action& action, const Manner& manner);

  Builder builder;
};

enum class Property : std::uint8_t { Position, Rotation, Scale, Skew, Opacity, Color };

/// One number of a node, as the actions on that node share it.
struct Channel {
  double exact = 0;             ///< What was last written, before rounding, so that small steps add up to large ones.
  double added = 0;             ///< The sum of what "by" steps have done.
  const Step* owner = nullptr;  ///< The "to" step that began last.
  float written = 0;
};

/// A node that has actions.
struct Actor {
  Ref<Node> node;
  std::vector<std::shared_ptr<Run>> runs;
  double shownAt = -kNever;
  std::array<std::array<Channel, 4>, 6> channels{};  ///< By Property.
};

class Runner;

struct Run {
  [[nodiscard]] Node& node() const { return *actor->node; }
  [[nodiscard]] bool isLive() const { return !over && node().alive(); }
  /// From the scene's time to its own.
  [[nodiscard]] double clockAt(double time) const { return clock + ((time - clockedAt) * speed); }
  /// The scene's time of its next moment.
  [[nodiscard]] double due() const;
  /// How much of the frame lies before the present moment.
  [[nodiscard]] Seconds intoFrame() const;

  Runner* runner = nullptr;
  Actor* actor = nullptr;
  Action action;
  std::unique_ptr<Step> root;
  std::uint64_t order = 0;
  double clockedAt = 0;  ///< The scene's time when it started or its speed last changed,
  double clock = 0;      ///< and its own time then.
  double speed = 1;
  int ancestors = 0;  ///< How many runs led to this one with no time passing.
  bool begun = false;
  bool over = false;
};

}  // namespace butai::actions

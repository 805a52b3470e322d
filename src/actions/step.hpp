#pragma once

#include <cstdint>
#include <limits>
#include <memory>

#include "butai/scene/node.hpp"

/// An Action is a Plan, which each Run lays out as tasks with Steps at their leaves. The Runner does not move runs on
/// by frames. It goes from one moment at which a step begins or ends to the next, so no moment depends on the frames.
namespace butai::actions {

struct Run;

inline constexpr double kNever = std::numeric_limits<double>::infinity();
/// The least time in which an action may come round again.
inline constexpr double kShortestPass = 1e-3;

/// What `ease` and `speed` hand down to the steps inside them.
struct Modifiers {
  std::shared_ptr<const Easing> easing = {};
  double speed = 1;

  [[nodiscard]] double scaled(Seconds duration) const {
    if (!(duration > 0)) return 0;
    return speed > 0 ? duration / speed : kNever;
  }
};

/// One thing that an action does. Times are those of the run's own clock.
class Step {
 public:
  virtual ~Step() = default;

  /// Does what is due at `time`, which is the step's start or else its `next`. True once it is over: it is then ready
  /// to start again.
  virtual bool reach(Run& run, double time) = 0;
  [[nodiscard]] double next() const { return next_; }

  // These are for the steps among a run's `ongoing`.

  /// Sets what it is changing to the value at a time no later than `next`.
  virtual void evaluate(Run& /*run*/, double /*time*/) {}
  /// Called before each frame, after `Run::retimeEachFrame`. True if it has moved `next`.
  virtual bool retime(Run& /*run*/) { return false; }
  /// Called when it is cancelled on its way.
  virtual void interrupt(Run& /*run*/) {}

 protected:
  double next_ = 0;

 private:
  friend class StepList;

  Step* earlier_ = nullptr;
  Step* later_ = nullptr;
};

/// Steps in the order in which they began, linked through themselves so that a repeat allocates nothing.
class StepList {
 public:
  [[nodiscard]] bool empty() const { return first_ == nullptr; }
  void add(Step& step);
  void remove(Step& step);

  /// `visit` must neither add nor remove.
  template <class Visit>
  void forEach(Visit visit) const {
    for (Step* step = first_; step != nullptr; step = step->later_) visit(*step);
  }

 private:
  Step* first_ = nullptr;
  Step* last_ = nullptr;
};

/// A step that changes something for a time that is known beforehand.
class TimedStep : public Step {
 public:
  TimedStep(const Modifiers& modifiers, Seconds duration)
      : easing_(modifiers.easing), duration_(modifiers.scaled(duration)) {}

  bool reach(Run& run, double time) final;
  void evaluate(Run& run, double time) final;

 protected:
  virtual void begin(Run& /*run*/) {}
  virtual void apply(Run& run, double progress) = 0;
  virtual void end(Run& /*run*/) {}

 private:
  std::shared_ptr<const Easing> easing_;
  double duration_;
  double start_ = 0;
  bool begun_ = false;
};

}  // namespace butai::actions

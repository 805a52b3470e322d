#include <algorithm>

#include "actions/run.hpp"

namespace butai {
namespace actions {

void StepList::add(Step& step) {
  step.earlier_ = std::exchange(last_, &step);
  step.later_ = nullptr;
  (step.earlier_ != nullptr ? step.earlier_->later_ : first_) = &step;
}

void StepList::remove(Step& step) {
  (step.earlier_ != nullptr ? step.earlier_->later_ : first_) = step.later_;
  (step.later_ != nullptr ? step.later_->earlier_ : last_) = step.earlier_;
}

bool TimedStep::reach(Run& run, double time) {
  if (!std::exchange(begun_, true)) {
    begin(run);
    start_ = time;
    next_ = time + duration_;
    run.addOngoing(*this);
  }
  if (run.isLive()) evaluate(run, time);
  if (!run.isLive() || time < next_) return false;
  run.ongoing.remove(*this);
  end(run);
  begun_ = false;
  return true;
}

void TimedStep::evaluate(Run& run, double time) {
  const double progress = time < next_ ? std::max(time - start_, 0.0) / duration_ : 1;
  const double eased = easing_ ? (*easing_)(progress) : progress;
  if (run.isLive()) apply(run, eased);
}

namespace {

class WaitStep final : public Step {
 public:
  explicit WaitStep(double duration) : duration_(duration) {}

  bool reach(Run& /*run*/, double time) override {
    if (!begun_) next_ = time + duration_;
    begun_ = time < next_;
    return !begun_;
  }

 private:
  double duration_;
  bool begun_ = false;
};

class TweenStep final : public TimedStep {
 public:
  TweenStep(const Modifiers& modifiers, Seconds duration, const std::function<void(double)>& function)
      : TimedStep(modifiers, duration), function_(&function) {}

 private:
  void apply(Run& /*run*/, double progress) override { (*function_)(progress); }

  const std::function<void(double)>* function_;
};

class CallStep final : public Step {
 public:
  explicit CallStep(const std::function<void(Node&)>& function) : function_(&function) {}

  bool reach(Run& run, double /*time*/) override {
    run.updateNode();
    if (run.isLive()) (*function_)(run.node());
    return true;
  }

 private:
  const std::function<void(Node&)>* function_;
};

}  // namespace
}  // namespace actions

Action wait(Seconds duration) {
  using namespace actions;
  return Plan::ofStep(
      [=](const Modifiers& modifiers) { return std::make_unique<WaitStep>(modifiers.scaled(duration)); });
}

Action tween(Seconds duration, std::function<void(double)> apply) {
  using namespace actions;
  if (!apply) return wait(duration);
  return Plan::ofStep([duration, function = std::move(apply)](const Modifiers& modifiers) {
    return std::make_unique<TweenStep>(modifiers, duration, function);
  });
}

Action call(std::function<void(Node&)> function) {
  using namespace actions;
  if (!function) return {};
  return Plan::ofStep([kept = std::move(function)](const Modifiers&) { return std::make_unique<CallStep>(kept); });
}

Action call(std::function<void()> function) {
  if (!function) return {};
  return call([kept = std::move(function)](Node&) { kept(); });
}

Action removeSelf() {
  return call([](Node& node) { node.remove(); });
}

}  // namespace butai

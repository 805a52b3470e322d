#include <algorithm>

#include "butai/scene/scene.hpp"
#include "scene/actions/step.hpp"

namespace butai {
namespace actions {

Action Plan::of(Builder builder) {
  Action action;
  action.plan_ = std::make_shared<const Plan>(Plan{std::move(builder)});
  return action;
}

std::unique_ptr<Step> Plan::build(const Action& action, const Manner& manner) {
  return action.plan_ ? action.plan_->builder(manner) : std::make_unique<TimedStep>(manner, 0);
}

bool TimedStep::reach(Run& run, double time) {
  if (!std::exchange(begun_, true)) {
    begin(run);
    start_ = time;
    next_ = time + duration_;
  }
  show(run, time);
  begun_ = time < next_;
  return !begun_;
}

void TimedStep::show(Run& run, double time) {
  if (!begun_) return;
  const double progress = time < next_ ? std::max(time - start_, 0.0) / duration_ : 1;
  apply(run, easing_ != nullptr ? (*easing_)(progress) : progress);
}

namespace {

class TweenStep final : public TimedStep {
 public:
  TweenStep(const Manner& manner, Seconds duration, const std::function<void(double)>& function)
      : TimedStep(manner, duration), function_(&function) {}

 private:
  void apply(Run& /*run*/, double progress) override { (*function_)(progress); }

  const std::function<void(double)>* function_;
};

class CallStep final : public Step {
 public:
  explicit CallStep(const std::function<void(Node&)>& function) : function_(&function) {}

  bool reach(Run& run, double /*time*/) override {
    (*function_)(run.node());
    return true;
  }

 private:
  const std::function<void(Node&)>* function_;
};

class AnimateStep final : public TimedStep {
 public:
  AnimateStep(const Manner& manner, std::string_view name, const AnimateOptions& options)
      : TimedStep({}, 0), manner_(manner), cue_{.name = name, .track = options.track, .mix = options.mix} {}

 private:
  void begin(Run& run) override {
    cue_.speed = manner_.speed * run.speed;
    cue_.delay = run.intoFrame();
    node_ = dynamic_cast<Animated*>(&run.node());
    const Result<Seconds> length = node_ != nullptr ? node_->startAnimation(cue_) : failure(notAnimated());
    setDuration(manner_.scaled(length.value_or(0)));
    if (length) return;
    node_ = nullptr;
    if (!std::exchange(warned_, true)) run.node().scene().warn(length.error());
  }

  void apply(Run& run, double /*progress*/) override {
    const double speed = manner_.speed * run.speed;
    if (node_ != nullptr && std::exchange(cue_.speed, speed) != speed) node_->setAnimationSpeed(cue_.track, speed);
  }

  [[nodiscard]] Error notAnimated() const {
    return {.code = ErrorCode::InvalidArgument,
            .cause = "animate(\"" + std::string(cue_.name) + "\") was run on a node that has no animations",
            .remedy = "run it on a Character, a Model or a Flipbook"};
  }

  Manner manner_;
  AnimationCue cue_;
  Animated* node_ = nullptr;
  bool warned_ = false;
};

}  // namespace
}  // namespace actions

Action wait(Seconds duration) {
  using namespace actions;
  return Plan::of([=](const Manner& manner) { return std::make_unique<TimedStep>(manner, duration); });
}

Action tween(Seconds duration, std::function<void(double)> apply) {
  using namespace actions;
  if (!apply) return wait(duration);
  return Plan::of([duration, function = std::move(apply)](const Manner& manner) {
    return std::make_unique<TweenStep>(manner, duration, function);
  });
}

Action call(std::function<void(Node&)> function) {
  using namespace actions;
  if (!function) return {};
  return Plan::of([kept = std::move(function)](const Manner&) { return std::make_unique<CallStep>(kept); });
}

Action call(std::function<void()> function) {
  if (!function) return {};
  return call([kept = std::move(function)](Node&) { kept(); });
}

Action removeSelf() {
  return call([](Node& node) { node.remove(); });
}

Action animate(std::string name, const AnimateOptions& options) {
  using namespace actions;
  return Plan::of([kept = std::move(name), options](const Manner& manner) {
    return std::make_unique<AnimateStep>(manner, kept, options);
  });
}

}  // namespace butai

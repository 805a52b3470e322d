#include <algorithm>
#include <cmath>

#include "actions/run.hpp"
#include "butai/scene/animated_node.hpp"
#include "butai/scene/scene.hpp"

namespace butai {
namespace actions {
namespace {

/// How far the actions' clock and an animation's may be apart by rounding alone, in seconds.
constexpr double kAnimationSlack = 1e-5;

double timeToPlay(double left, double speed) {
  if (!(left > 0)) return 0;
  return speed > 0 ? left / speed : kNever;
}

/// Its end follows the animation's own clock, whatever changes the speed of that.
class AnimateStep final : public Step {
 public:
  AnimateStep(const Modifiers& modifiers, std::string_view name, const AnimateOptions& options)
      : modifiers_(modifiers), cue_{.name = name, .track = options.track, .mix = options.mix} {}

  bool reach(Run& run, double time) override {
    if (node_ == nullptr) {
      begin(run, time);
    } else {
      retime(run);  // A call may have slowed the node since the frame began.
    }
    if (node_ == nullptr) return true;
    if (time < next_) return false;
    run.ongoing.remove(*this);
    node_ = nullptr;
    return true;
  }

  void evaluate(Run& run, double /*time*/) override { setSpeed(modifiers_.speed * run.speed); }

  bool retime(Run& run) override {
    if (run.frameStart() != startFrame_) cue_.delay = 0;
    if (!(run.pace() > 0) || !isFollowed_) return false;
    setSpeed(modifiers_.speed * run.speed);
    const std::optional<Seconds> left = node_->animationTimeLeft(cue_);
    // One that something else has replaced runs out its time, so that what follows it does not cut in early.
    if (!left && next_ != kNever) return false;
    const double end =
        run.clockAt(run.frameStart() + std::max<double>(left.value_or(0) / run.owner->rate, run.intoFrame()));
    if (end == next_ || std::abs(end - next_) < kAnimationSlack) return false;
    next_ = end;
    return true;
  }

  void interrupt(Run& /*run*/) override {
    // The animation plays on, which it could not if its action was paused.
    if (cue_.speed == 0) setSpeed(modifiers_.speed > 0 ? modifiers_.speed : 1);
  }

 private:
  void begin(Run& run, double time) {
    run.updateNode();
    cue_.speed = modifiers_.speed * run.speed;
    cue_.delay = run.intoFrame() * run.owner->rate;
    cue_.id = ++run.owner->animationsStarted;
    startFrame_ = run.frameStart();
    auto* const node = dynamic_cast<Animated*>(&run.node());
    const Result<Seconds> length = node != nullptr ? node->startAnimation(cue_) : failure(notAnimated());
    if (!length) {
      if (!std::exchange(warned_, true)) run.node().scene().warn(length.error());
      return;
    }
    node_ = node;
    next_ = time + modifiers_.scaled(*length);
    isFollowed_ = node_->animationTimeLeft(cue_).has_value();
    run.addOngoing(*this);
    run.retimeEachFrame();
  }

  void setSpeed(double speed) {
    if (std::exchange(cue_.speed, speed) == speed) return;
    if (!isFollowed_ || node_->animationTimeLeft(cue_)) node_->setAnimationSpeed(cue_.track, speed);
  }

  [[nodiscard]] Error notAnimated() const {
    return {.code = ErrorCode::InvalidArgument,
            .cause = "animate(\"" + std::string(cue_.name) + "\") was run on a node that has no animations",
            .remedy = "run it on a Character, a Model or a Flipbook"};
  }

  Modifiers modifiers_;
  AnimationCue cue_;
  Animated* node_ = nullptr;  ///< Set while it goes on.
  double startFrame_ = 0;
  bool isFollowed_ = false;  ///< Whether the node can tell how much is left.
  bool warned_ = false;
};

}  // namespace
}  // namespace actions

Result<Seconds> AnimatedNode::startAnimation(const AnimationCue& cue) {
  followAsset();
  AnimationCue next = cue;
  double untilCue = cue.delay - std::exchange(playedInFrame_, cue.delay);
  if (const std::optional<PlayProgress> before = progressOn(cue.track); before && before->speed * timeScale() > 0) {
    const double untilEnd = before->left / (before->speed * timeScale());
    if (std::abs(untilEnd - untilCue) < actions::kAnimationSlack) {
      // The one before ends at this moment. Rounding must not cost it its last events, and a repeat joins as a loop.
      untilCue = untilEnd + (actions::kAnimationSlack / 100);
      if (!cue.mix && before->animation == cue.name) next.mix = 0;
    }
  }
  if (untilCue > 0) advanceAnimations(untilCue);
  if (!alive()) return Seconds(0);
  return playOnce(next).map([&]() -> Seconds {
    const std::optional<PlayProgress> begun = progressOn(cue.track);
    return begun && begun->cueId == cue.id ? actions::timeToPlay(begun->left, timeScale()) : 0;
  });
}

std::optional<Seconds> AnimatedNode::animationTimeLeft(const AnimationCue& cue) const {
  const std::optional<PlayProgress> progress = progressOn(cue.track);
  if (!progress || progress->cueId != cue.id) return std::nullopt;
  return playedInFrame_ + actions::timeToPlay(progress->left, progress->speed * timeScale());
}

Action animate(std::string name, const AnimateOptions& options) {
  using namespace actions;
  return Plan::ofStep([kept = std::move(name), options](const Modifiers& modifiers) {
    return std::make_unique<AnimateStep>(modifiers, kept, options);
  });
}

}  // namespace butai

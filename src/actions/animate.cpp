#include <algorithm>
#include <cmath>

#include "actions/run.hpp"
#include "butai/scene/scene.hpp"

namespace butai {
namespace actions {
namespace {

/// Its end follows the animation's own clock, whatever changes the speed of that.
class AnimateStep final : public Step {
 public:
  AnimateStep(const Manner& manner, std::string_view name, const AnimateOptions& options)
      : manner_(manner), cue_{.name = name, .track = options.track, .mix = options.mix} {}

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

  void show(Run& run, double /*time*/) override { setSpeed(manner_.speed * run.speed); }

  bool retime(Run& run) override {
    if (run.frameStart() != startFrame_) cue_.delay = 0;
    if (!(run.speed > 0) || !isFollowed_) return false;
    setSpeed(manner_.speed * run.speed);
    const std::optional<Seconds> left = node_->animationTimeLeft(cue_);
    // One that something else has replaced runs out its time, so that what follows it does not cut in early.
    if (!left && next_ != kNever) return false;
    const double end = run.clockAt(run.frameStart() + std::max<double>(left.value_or(0), run.intoFrame()));
    if (end == next_ || std::abs(end - next_) < kSlack) return false;
    next_ = end;
    return true;
  }

  void interrupt(Run& /*run*/) override {
    // The animation plays on, which it could not if its action was paused.
    if (cue_.speed == 0) setSpeed(manner_.speed > 0 ? manner_.speed : 1);
  }

 private:
  /// How far the action's clock and the animation's may be apart by rounding alone.
  static constexpr double kSlack = 1e-5;

  void begin(Run& run, double time) {
    run.catchUp();
    cue_.speed = manner_.speed * run.speed;
    cue_.delay = run.intoFrame();
    cue_.id = ++run.actor->cues;
    startFrame_ = run.frameStart();
    auto* const node = dynamic_cast<Animated*>(&run.node());
    const Result<Seconds> length = node != nullptr ? node->startAnimation(cue_) : failure(notAnimated());
    if (!length) {
      if (!std::exchange(warned_, true)) run.node().scene().warn(length.error());
      return;
    }
    node_ = node;
    next_ = time + manner_.scaled(*length);
    isFollowed_ = node_->animationTimeLeft(cue_).has_value();
    run.keepShowing(*this);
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

  Manner manner_;
  AnimationCue cue_;
  Animated* node_ = nullptr;  ///< Set while it goes on.
  double startFrame_ = 0;
  bool isFollowed_ = false;  ///< Whether the node can tell how much is left.
  bool warned_ = false;
};

}  // namespace
}  // namespace actions

Action animate(std::string name, const AnimateOptions& options) {
  using namespace actions;
  return Plan::ofStep([kept = std::move(name), options](const Manner& manner) {
    return std::make_unique<AnimateStep>(manner, kept, options);
  });
}

}  // namespace butai

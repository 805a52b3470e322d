// The actions that animate a node's post-processing.

#include "actions/run.hpp"
#include "butai/effects/post_effects.hpp"

namespace butai {
namespace actions {
namespace {

class FlashStep final : public TimedStep {
 public:
  FlashStep(const Modifiers& modifiers, Seconds duration, Color color)
      : TimedStep(modifiers, duration), color_(color) {}

  void interrupt(Run& run) override { apply(run, 1); }

 private:
  void apply(Run& run, double progress) override {
    run.node().postEffects().get<Flash>() = {static_cast<float>(1 - progress), color_};
  }

  Color color_;
};

}  // namespace
}  // namespace actions

Action flash(Seconds duration, Color color) {
  using namespace actions;
  return Plan::ofStep(
      [=](const Modifiers& modifiers) { return std::make_unique<FlashStep>(modifiers, duration, color); });
}

Action blurTo(float radius, Seconds duration) {
  // An action ends with its node, so it may refer to it.
  return lazy([=](Node& node) {
    const Blur* blur = node.postEffects().find<Blur>();
    return tween(blur != nullptr ? blur->radius : 0.0F, radius, duration,
                 [&node](float between) { node.postEffects().get<Blur>().radius = between; });
  });
}

}  // namespace butai

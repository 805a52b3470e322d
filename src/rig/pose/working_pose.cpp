// The copy of an animated pose that posing may write to, as sliders do.

#include <array>
#include <utility>

#include "rig/pose/frame.hpp"

namespace butai::rig {

void prepareWorkingPose(PuppetState& puppet) {
  const RigData& rig = *puppet.data;
  Pose& working = *puppet.extras->working;
  // An edit that was drawn at once and that animating has undone leaves no trace in the animated pose.
  working.slotsChanged = puppet.animated.takeRebuildNeed() || working.slotsChanged || rig.hasSliders ||
                         !working.showsSamePictures(puppet.animated);
  working.copyFrom(puppet.animated);
  if (std::exchange(puppet.animated.colorsChanged, false)) {
    working.colorsChanged = true;
    working.changedColors |= std::exchange(puppet.animated.changedColors, {});
  }
  // Copying has undone what sliders did to colours.
  if (rig.hasSliders) working.markAllColors();
}

void applySlider(PuppetState& puppet, const SliderSpec& slider, float time, float mix, Workspace& workspace) {
  const Binding& binding = puppet.data->compiled->binding(*puppet.program, slider.animation);
  const double duration = binding.clip.source->duration;
  const std::array<float, 2> weights = {mix, mix};
  ClipBlend blend = {.time = sampleTime(slider.loop && duration != 0 ? remainderOf(time, duration) : time),
                     .adds = slider.additive,
                     .weights = weights.data()};
  blend.forceOrigin(Origin::Current);
  Pose& working = *puppet.extras->working;
  applyClip(binding, blend, puppet, working, working.destination(), workspace);
}

}  // namespace butai::rig

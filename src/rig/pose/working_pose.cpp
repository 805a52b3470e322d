// The copy of an animated pose that a game's holds and sliders are laid over.

#include <algorithm>
#include <array>
#include <utility>

#include "rig/pose/frame.hpp"

namespace butai::rig {
namespace {

void applyOverride(const BoneOverride& hold, float* motion, float* shape) {
  const auto offset = [&](float& value, float goal) { value += hold.alpha * (hold.additive ? goal : goal - value); };
  const auto factor = [&](float& value, float goal) {
    value += hold.alpha * ((hold.additive ? value * goal : goal) - value);
  };
  if (hold.rotation) offset(motion[kRotation], *hold.rotation);
  for (int axis = 0; axis < 2; ++axis) {
    if (hold.position) offset(motion[kX + axis], (*hold.position)[axis]);
    if (hold.scale) factor(shape[kScaleX + axis], (*hold.scale)[axis]);
    if (hold.shear) offset(shape[kShearX + axis], (*hold.shear)[axis]);
  }
}

void holdMix(const Constraint& constraint, float mix, float* values) {
  values += constraint.firstValue;
  switch (static_cast<ConstraintKind>(constraint.spec.index())) {
    case ConstraintKind::Ik:
      values[kIkMix] = mix;
      break;
    case ConstraintKind::Transform:
      std::fill_n(values, kPropertyCount, mix);
      break;
    case ConstraintKind::Path:
      std::fill_n(values + kPathMixRotate, kPathPosition, mix);
      break;
    case ConstraintKind::Physics:
      values[kPhysicsMix] = mix;
      break;
    case ConstraintKind::Slider:
      values[kSliderMix] = mix;
      break;
  }
}

}  // namespace

void prepareWorkingPose(PuppetState& puppet) {
  const RigData& rig = *puppet.data;
  const Extras& extras = *puppet.rare;
  Pose& working = *puppet.rare->working;
  // An edit that was drawn at once and that animating has undone leaves no trace in the animated pose.
  working.slotsChanged = puppet.animated.takeLayoutNeed() || working.slotsChanged || rig.hasSliders ||
                         !working.showsSamePictures(puppet.animated);
  working.copyFrom(puppet.animated);
  if (std::exchange(puppet.animated.colorsChanged, false)) {
    working.colorsChanged = true;
    working.changedColors |= std::exchange(puppet.animated.changedColors, {});
  }
  // Copying has undone what sliders did to colours.
  if (rig.hasSliders) working.markAllColors();
  float* values = working.values.data();
  if (extras.rootMotion) {
    const std::uint32_t at = RigData::motionValue(extras.rootMotion->bone);
    if (extras.rootMotion->x) values[at + kX] = rig.setupValues[at + kX];
    if (extras.rootMotion->y) values[at + kY] = rig.setupValues[at + kY];
  }
  for (const BoneHold& hold : extras.boneHolds) {
    if (hold.values)
      applyOverride(*hold.values, values + RigData::motionValue(hold.bone), values + rig.shapeValue(hold.bone));
  }
  for (const auto& [constraint, mix] : extras.constraintMixes) holdMix(rig.constraints[constraint], mix, values);
}

void applySlider(PuppetState& puppet, const SliderSpec& slider, float time, float mix, Workspace& workspace) {
  const Binding& binding = puppet.data->compiled->binding(*puppet.program, slider.animation);
  const double duration = binding.clip.source->duration;
  const std::array<float, 2> weights = {mix, mix};
  Application how = {.time = sampleTime(slider.loop && duration != 0 ? remainderOf(time, duration) : time),
                     .adds = slider.additive,
                     .weights = weights.data()};
  how.forceOrigin(Origin::Current);
  Pose& working = *puppet.rare->working;
  applyClip(binding, how, puppet, working, working.destination(), workspace);
}

}  // namespace butai::rig

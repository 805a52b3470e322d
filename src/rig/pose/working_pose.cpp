// The copy of an animated pose that a game's overrides and sliders are laid over.

#include <algorithm>
#include <array>
#include <utility>

#include "rig/pose/frame.hpp"

namespace butai::rig {
namespace {

void applyOverride(const BoneOverride& control, float* motion, float* shape) {
  const auto offset = [&](float& value, float goal) {
    value += control.alpha * (control.additive ? goal : goal - value);
  };
  const auto factor = [&](float& value, float goal) {
    value += control.alpha * ((control.additive ? value * goal : goal) - value);
  };
  if (control.rotation) offset(motion[kRotation], *control.rotation);
  for (int axis = 0; axis < 2; ++axis) {
    if (control.position) offset(motion[kX + axis], (*control.position)[axis]);
    if (control.scale) factor(shape[kScaleX + axis], (*control.scale)[axis]);
    if (control.shear) offset(shape[kShearX + axis], (*control.shear)[axis]);
  }
}

void overrideMix(const Constraint& constraint, float mix, float* values) {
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
  const Extras& extras = *puppet.extras;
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
  float* values = working.values.data();
  if (extras.rootMotion) {
    const std::uint32_t at = RigData::motionValue(extras.rootMotion->bone);
    if (extras.rootMotion->x) values[at + kX] = rig.setupValues[at + kX];
    if (extras.rootMotion->y) values[at + kY] = rig.setupValues[at + kY];
  }
  for (const BoneControl& control : extras.boneControls) {
    if (control.values)
      applyOverride(*control.values, values + RigData::motionValue(control.bone),
                    values + rig.shapeValue(control.bone));
  }
  for (const auto& [constraint, mix] : extras.constraintMixes) overrideMix(rig.constraints[constraint], mix, values);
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

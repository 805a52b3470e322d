#include "rig/pose/overrides.hpp"

#include <algorithm>
#include <span>

namespace butai::rig {
namespace {

/// One quad of a bone.
struct BoneQuad {
  BoneQuad(PosedValues posed, std::size_t at)
      : first(posed.bones + (at * posed.boneStride)), stride(posed.boneStride) {}
  float& operator[](std::size_t value) const { return first[value * stride]; }

  float* first;
  std::size_t stride;
};

void applyOverride(const BoneOverride& control, BoneQuad motion, BoneQuad shape) {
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

std::span<float> mixValuesOf(const Constraint& constraint, float* values) {
  values += constraint.firstValue;
  switch (static_cast<ConstraintKind>(constraint.spec.index())) {
    case ConstraintKind::Ik:
      return {values + kIkMix, 1};
    case ConstraintKind::Transform:
      return {values, kPropertyCount};
    case ConstraintKind::Path:
      return {values + kPathMixRotate, kPathPosition};
    case ConstraintKind::Physics:
      return {values + kPhysicsMix, 1};
    default:
      return {values + kSliderMix, 1};
  }
}

}  // namespace

BoneControl& PoseOverrides::controlOf(std::size_t bone) {
  const auto known = std::ranges::find(bones, bone, &BoneControl::bone);
  return known != bones.end() ? *known : bones.emplace_back(BoneControl{.bone = static_cast<std::uint32_t>(bone)});
}

void PoseOverrides::setMix(std::size_t constraint, std::optional<float> mix) {
  std::erase_if(mixes, [constraint](const MixControl& control) { return control.constraint == constraint; });
  if (mix) mixes.push_back({static_cast<std::uint32_t>(constraint), *mix});
}

void PoseOverrides::layOver(const RigData& rig, PosedValues posed) {
  if (rootMotion) {
    const std::uint32_t at = RigData::motionValue(rootMotion->bone);
    const BoneQuad motion(posed, at);
    rootMotion->covered = {motion[kX], motion[kY]};
    if (rootMotion->x) motion[kX] = rig.setupValues[at + kX];
    if (rootMotion->y) motion[kY] = rig.setupValues[at + kY];
  }
  for (BoneControl& control : bones) {
    if (!control.values) continue;
    const BoneQuad motion(posed, RigData::motionValue(control.bone)), shape(posed, rig.shapeValue(control.bone));
    for (std::size_t i = 0; i < kQuad; ++i) {
      control.covered[i] = motion[i];
      control.covered[kQuad + i] = shape[i];
    }
    applyOverride(*control.values, motion, shape);
  }
  for (MixControl& control : mixes) {
    const std::span<float> values = mixValuesOf(rig.constraints[control.constraint], posed.values);
    std::ranges::copy(values, control.covered.begin());
    std::ranges::fill(values, control.mix);
  }
}

void PoseOverrides::liftFrom(const RigData& rig, PosedValues posed) const {
  for (const MixControl& control : mixes) {
    const std::span<float> values = mixValuesOf(rig.constraints[control.constraint], posed.values);
    std::copy_n(control.covered.begin(), values.size(), values.begin());
  }
  for (const BoneControl& control : bones) {
    if (!control.values) continue;
    const BoneQuad motion(posed, RigData::motionValue(control.bone)), shape(posed, rig.shapeValue(control.bone));
    for (std::size_t i = 0; i < kQuad; ++i) {
      motion[i] = control.covered[i];
      shape[i] = control.covered[kQuad + i];
    }
  }
  if (!rootMotion) return;
  const BoneQuad motion(posed, RigData::motionValue(rootMotion->bone));
  motion[kX] = rootMotion->covered.x;
  motion[kY] = rootMotion->covered.y;
}

}  // namespace butai::rig

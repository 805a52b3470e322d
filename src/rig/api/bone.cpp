#include "butai/rig/parts.hpp"
#include "rig/pose/frame.hpp"

namespace butai {

using rig::PuppetState;

Bone::operator bool() const { return PuppetState::ownerOf(*this) != nullptr; }

std::size_t Bone::index() const {
  const PuppetState* puppet = PuppetState::ownerOf(*this);
  return puppet != nullptr ? puppet->indexOf(*this) : 0;
}

bool Bone::active() const {
  const PuppetState* puppet = PuppetState::ownerOf(*this);
  return puppet != nullptr && puppet->program->plan.activeBones[puppet->indexOf(*this)] != 0;
}

Affine Bone::world() const {
  PuppetState* puppet = PuppetState::ownerOf(*this);
  if (puppet == nullptr) return {};
  rig::ensurePosed(*puppet);
  return puppet->worldOf(puppet->indexOf(*this));
}

BonePose Bone::pose() const {
  PuppetState* puppet = PuppetState::ownerOf(*this);
  if (puppet == nullptr) return {};
  rig::interruptSingleClip(*puppet);
  const std::uint32_t bone = puppet->indexOf(*this);
  const float* motion = &puppet->animated.values[rig::RigData::motionValue(bone)];
  const float* shape = &puppet->animated.values[puppet->data->shapeValue(bone)];
  return {{motion[rig::kX], motion[rig::kY]},
          motion[rig::kRotation],
          {shape[rig::kScaleX], shape[rig::kScaleY]},
          {shape[rig::kShearX], shape[rig::kShearY]}};
}

const Bone& Bone::setPose(const BonePose& pose) const {
  PuppetState* puppet = PuppetState::ownerOf(*this);
  if (puppet == nullptr ||
      !puppet->accepts("a bone's pose", {pose.position.x, pose.position.y, pose.rotation, pose.scale.x, pose.scale.y,
                                         pose.shear.x, pose.shear.y})) {
    return *this;
  }
  rig::completePose(*puppet);
  rig::interruptSingleClip(*puppet);
  float* values = puppet->animated.values.data();
  const std::uint32_t bone = puppet->indexOf(*this);
  std::ranges::copy(std::array{pose.position.x, pose.position.y, pose.rotation},
                    values + rig::RigData::motionValue(bone));
  std::ranges::copy(std::array{pose.scale.x, pose.scale.y, pose.shear.x, pose.shear.y},
                    values + puppet->data->shapeValue(bone));
  puppet->touched[bone] |= rig::kMoved | rig::kReshaped;
  puppet->noteChange();
  return *this;
}

const Bone& Bone::setOverride(const BoneOverride& values) const {
  PuppetState* puppet = PuppetState::ownerOf(*this);
  const Vec2 zero = {0, 0};
  const Vec2 position = values.position.value_or(zero), scale = values.scale.value_or(zero),
             shear = values.shear.value_or(zero);
  if (puppet != nullptr && puppet->accepts("an override", {position.x, position.y, values.rotation.value_or(0), scale.x,
                                                           scale.y, shear.x, shear.y, values.alpha})) {
    puppet->editOverrides([&](rig::PoseOverrides& all) { all.controlOf(puppet->indexOf(*this)).values = values; });
  }
  return *this;
}

const Bone& Bone::pin(Vec2 point) const {
  PuppetState* puppet = PuppetState::ownerOf(*this);
  if (puppet == nullptr || !puppet->accepts("a pin", {point.x, point.y})) return *this;
  puppet->editOverrides([&](rig::PoseOverrides& all) { all.controlOf(puppet->indexOf(*this)).pin = point; });
  return *this;
}

const Bone& Bone::clearOverride() const {
  PuppetState* puppet = PuppetState::ownerOf(*this);
  if (puppet == nullptr || !puppet->overridden) return *this;
  const std::uint32_t bone = puppet->indexOf(*this);
  puppet->editOverrides([bone](rig::PoseOverrides& all) {
    std::erase_if(all.bones, [bone](const rig::BoneControl& control) { return control.bone == bone; });
  });
  return *this;
}

}  // namespace butai

#include "butai/rig/parts.hpp"
#include "rig/play/frame.hpp"

namespace butai {

using rig::PuppetState;

Bone::operator bool() const { return PuppetState::ownerOf(*this) != nullptr; }

bool Bone::active() const {
  const PuppetState* puppet = PuppetState::ownerOf(*this);
  return puppet != nullptr && puppet->program->plan.activeBones[index_] != 0;
}

Affine Bone::world() const {
  PuppetState* puppet = PuppetState::ownerOf(*this);
  if (puppet == nullptr) return {};
  rig::ensurePosed(*puppet);
  return puppet->worldOf(index_);
}

BonePose Bone::pose() const {
  PuppetState* puppet = PuppetState::ownerOf(*this);
  if (puppet == nullptr) return {};
  rig::interruptSolo(*puppet);
  const float* motion = &puppet->animated.values[rig::RigData::motionValue(index_)];
  const float* shape = &puppet->animated.values[puppet->data->shapeValue(index_)];
  return {{motion[rig::kX], motion[rig::kY]},
          motion[rig::kRotation],
          {shape[rig::kScaleX], shape[rig::kScaleY]},
          {shape[rig::kShearX], shape[rig::kShearY]}};
}

const Bone& Bone::setPose(const BonePose& pose) const {
  PuppetState* puppet = PuppetState::ownerOf(*this);
  if (puppet == nullptr ||
      !puppet->sensible("a bone's pose", {pose.position.x, pose.position.y, pose.rotation, pose.scale.x, pose.scale.y,
                                          pose.shear.x, pose.shear.y})) {
    return *this;
  }
  rig::completeDraft(*puppet);
  rig::interruptSolo(*puppet);
  float* values = puppet->animated.values.data();
  std::ranges::copy(std::array{pose.position.x, pose.position.y, pose.rotation},
                    values + rig::RigData::motionValue(index_));
  std::ranges::copy(std::array{pose.scale.x, pose.scale.y, pose.shear.x, pose.shear.y},
                    values + puppet->data->shapeValue(index_));
  puppet->touched[index_] |= rig::kMoved | rig::kReshaped;
  puppet->noteChange();
  return *this;
}

const Bone& Bone::setOverride(const BoneOverride& values) const {
  PuppetState* puppet = PuppetState::ownerOf(*this);
  const Vec2 zero = {0, 0};
  const Vec2 position = values.position.value_or(zero), scale = values.scale.value_or(zero),
             shear = values.shear.value_or(zero);
  if (puppet != nullptr && puppet->sensible("an override", {position.x, position.y, values.rotation.value_or(0),
                                                            scale.x, scale.y, shear.x, shear.y, values.alpha})) {
    puppet->holdOf(index_).values = values;
  }
  return *this;
}

const Bone& Bone::pin(Vec2 point) const {
  PuppetState* puppet = PuppetState::ownerOf(*this);
  if (puppet == nullptr || !puppet->sensible("a pin", {point.x, point.y})) return *this;
  puppet->holdOf(index_).pin = point;
  puppet->touched[index_] |= rig::kPinned;
  return *this;
}

const Bone& Bone::clearOverride() const {
  PuppetState* puppet = PuppetState::ownerOf(*this);
  if (puppet == nullptr || !puppet->rare) return *this;
  std::erase_if(puppet->rare->boneHolds, [this](const rig::BoneHold& hold) { return hold.bone == index_; });
  puppet->noteChange();
  return *this;
}

}  // namespace butai

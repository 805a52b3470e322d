// A puppet's skins, and a game's overrides of its constraints.

#include <algorithm>

#include "butai/core/internal/text.hpp"
#include "butai/rig/puppet.hpp"
#include "rig/pose/frame.hpp"

namespace butai {
namespace {

void changeSkins(rig::PuppetState& puppet, std::span<const std::size_t> skins) {
  if (std::ranges::equal(skins, puppet.skinSet->skins)) return;
  const rig::RigData& data = *puppet.data;
  std::shared_ptr<const rig::SkinSet> next = data.compiled->skinSet(skins);
  const rig::SkinSet& old = *puppet.skinSet;
  const auto showIfWorn = [&](rig::Pose& pose, std::int32_t placeholder) {
    const std::int32_t attachment = next->resolved[placeholder];
    if (attachment != rig::kNone && std::ranges::count(skins, data.attachmentInfos[attachment].skin) > 0)
      pose.show(data, data.placeholders[placeholder].slot, attachment);
  };
  puppet.editSlots([&](rig::Pose& pose) {
    if (old.skins.empty()) {
      for (const rig::SlotData& slot : data.slots) {
        if (slot.setupPlaceholder != rig::kNone) showIfWorn(pose, slot.setupPlaceholder);
      }
    }
    for (const std::size_t skin : old.skins) {
      for (const rig::Skin::Entry& entry : data.skins[skin].entries) {
        const std::int32_t shown = pose.attachments[data.placeholders[entry.placeholder].slot];
        if (shown == entry.attachment && shown == old.resolved[entry.placeholder]) showIfWorn(pose, entry.placeholder);
      }
    }
  });
  puppet.setSkinSet(std::move(next));
}

/// Constraints of different kinds may share a name.
std::optional<std::size_t> findIk(const rig::PuppetState& puppet, const NameOrIndex& wanted) {
  const rig::RigData& data = *puppet.data;
  std::vector<std::string_view> names;
  for (std::size_t i = 0; i < data.constraintInfos.size(); ++i) {
    const ConstraintInfo& info = data.constraintInfos[i];
    if (info.kind == ConstraintKind::Ik && (wanted.index ? *wanted.index == i : wanted.name == info.name)) return i;
  }
  for (const ConstraintInfo& info : data.constraintInfos) {
    if (info.kind == ConstraintKind::Ik) names.emplace_back(info.name);
  }
  puppet.reportMisuse(
      unknownName("IK constraint", wanted.index ? std::to_string(*wanted.index) : std::string(wanted.name), names));
  return std::nullopt;
}

}  // namespace

void Puppet::setSkin(NameOrIndex skin) {
  if (const std::optional<std::size_t> index = state_->indexOrReport(rig().findSkin(skin)))
    changeSkins(*state_, {&*index, 1});
}

void Puppet::setSkins(std::span<const NameOrIndex> skins) {
  std::vector<std::size_t> indices;
  for (const NameOrIndex& skin : skins) {
    if (const std::optional<std::size_t> index = state_->indexOrReport(rig().findSkin(skin))) indices.push_back(*index);
  }
  if (indices.size() == skins.size()) changeSkins(*state_, indices);
}

std::span<const std::size_t> Puppet::skins() const { return state_->skinSet->skins; }

void Puppet::resetPose() {
  resetBones();
  resetSlots();
}

void Puppet::resetBones() {
  rig::completePose(*state_);
  rig::interruptSingleClip(*state_);
  state_->animated.resetBones(*state_->data);
  state_->noteChange();
}

void Puppet::resetSlots() {
  state_->editSlots([this](rig::Pose& pose) { pose.resetSlots(*state_->data, *state_->skinSet); });
}

Bone Puppet::bone(NameOrIndex bone) const {
  const std::optional<std::size_t> index = state_->indexOrReport(rig().findBone(bone));
  return index ? state_->partHandle<Bone>(*index) : Bone();
}

Slot Puppet::slot(NameOrIndex slot) const {
  const std::optional<std::size_t> index = state_->indexOrReport(rig().findSlot(slot));
  return index ? state_->partHandle<Slot>(*index) : Slot();
}

void Puppet::setConstraintMix(NameOrIndex constraint, std::optional<float> mix) {
  const std::optional<std::size_t> index = state_->indexOrReport(rig().findConstraint(constraint));
  if (!index || !state_->accepts("a mix", {mix.value_or(0)})) return;
  state_->editOverrides([&](rig::PoseOverrides& all) { all.setMix(*index, mix); });
}

void Puppet::aim(NameOrIndex ikConstraint, Vec2 point, float mix) {
  const std::optional<std::size_t> index = findIk(*state_, ikConstraint);
  if (!index || !state_->accepts("an aim", {point.x, point.y, mix})) return;
  bone(state_->data->constraints[*index].target).pin(point);
  setConstraintMix(*index, mix);
}

void Puppet::clearAim(NameOrIndex ikConstraint) {
  const std::optional<std::size_t> index = findIk(*state_, ikConstraint);
  if (!index) return;
  state_->editOverrides([&](rig::PoseOverrides& all) {
    all.controlOf(state_->data->constraints[*index].target).pin.reset();
    std::erase_if(all.bones, [](const rig::BoneControl& control) { return !control.values && !control.pin; });
    all.setMix(*index, std::nullopt);
  });
}

}  // namespace butai

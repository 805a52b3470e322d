#include "rig/compile/binding.hpp"

#include <algorithm>

namespace butai::rig {
namespace {

bool timelineIsActive(const RigData& rig, const Plan& plan, const Timeline& timeline) {
  if (keysBone(timeline.type)) return plan.activeBones[timeline.target] != 0;
  if (timeline.type < Keyed::Ik) return plan.activeBones[rig.slots[timeline.target].bone] != 0;
  // Deforms and sequences may reach several slots, so they are judged as they play.
  return timeline.type >= Keyed::Deform || timeline.target == kNone || plan.activeConstraints[timeline.target] != 0;
}

/// A timeline of all physics constraints leaves the inactive ones alone.
bool ownerIsActive(const RigData& rig, const Plan& plan, std::uint32_t value) {
  const auto after = std::ranges::upper_bound(rig.constraints, value, {}, &Constraint::firstValue);
  return plan.activeConstraints[after - rig.constraints.begin() - 1] != 0;
}

}  // namespace

Binding::Binding(const RigData& rig, const Plan& plan, const Clip& source) : clip(source) {
  const std::vector<Timeline>& timelines = clip.source->timelines;
  const std::uint32_t spare = rig.spareValue();
  for (Group group : clip.groups) {
    for (std::size_t i = 0; i < kGroupChannels; ++i) {
      std::uint32_t& target = group.targets[i];
      if (target == spare) continue;
      const Timeline& timeline = timelines[clip.channelTimelines[(group.number * kGroupChannels) + i]];
      if (timeline.target == kNone ? !ownerIsActive(rig, plan, target) : !timelineIsActive(rig, plan, timeline))
        target = spare;
      group.keysColors = group.keysColors || (target >= rig.firstSlotValue && target != spare);
    }
    if (std::ranges::count(group.targets, spare) < std::ssize(group.targets)) groups.push_back(group);
  }
  const auto reachesSeveralSlots = [&](const Discrete& discrete) {
    return discrete.type == Keyed::Deform && !rig.attachments[discrete.subject].extraSlots.empty();
  };
  const bool deformsArePlain = !clip.deformKeys.empty() && std::ranges::none_of(clip.discretes, reachesSeveralSlots);
  for (const Discrete& discrete : clip.discretes) {
    if (discrete.type == Keyed::Deform && deformsArePlain) {
      if (plan.activeBones[rig.slots[discrete.target].bone] != 0) plainDeforms.push_back(discrete);
    } else if (timelineIsActive(rig, plan, timelines[discrete.timeline])) {
      (discrete.type == Keyed::Attachment ? attachments : otherDiscretes).push_back(discrete);
    }
  }
  for (const Timeline& timeline : timelines) {
    if (!keysBone(timeline.type) || !timelineIsActive(rig, plan, timeline)) continue;
    const auto bone = static_cast<std::uint32_t>(timeline.target);
    if (touchedBones.empty() || touchedBones.back().first != bone) touchedBones.emplace_back(bone, std::uint8_t{0});
    touchedBones.back().second |= timeline.type < Keyed::Scale || timeline.type == Keyed::Inherit ? kMoved : kReshaped;
  }
}

}  // namespace butai::rig

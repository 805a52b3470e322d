#include "rig/compile/binding.hpp"

#include <algorithm>
#include <limits>

#include "rig/compile/compiled.hpp"
#include "rig/data/sort.hpp"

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

void bindGroups(const RigData& rig, const Plan& plan, Binding& binding) {
  const Clip& clip = binding.clip;
  const std::uint32_t spare = rig.spareValue();
  for (Group group : clip.groups) {
    SlotSet slots;
    for (std::size_t i = 0; i < kGroupChannels; ++i) {
      std::uint32_t& target = group.targets[i];
      if (target == spare) continue;
      const Timeline& timeline = clip.source->timelines[clip.channelTimelines[(group.number * kGroupChannels) + i]];
      if (timeline.target == kNone ? !ownerIsActive(rig, plan, target) : !timelineIsActive(rig, plan, timeline))
        target = spare;
      if (target == spare) continue;
      group.usedChannels |= 1U << i;
      if (keysColors(group.mixing)) slots.add(timeline.target);
    }
    if (group.usedChannels == 0) continue;
    keysColors(group.mixing) ? binding.colorGroups.push_back({group, slots}) : binding.groups.push_back(group);
  }
  // The groups that write one value keep their order.
  const auto others = std::ranges::stable_partition(binding.groups, keysBones, &Group::mixing);
  binding.boneGroups = binding.groups.size() - others.size();
}

std::vector<std::uint32_t> findColorLines(const RigData& rig, const Binding& binding) {
  constexpr std::uint32_t kBlock = kColorBlock * kQuad, kLine = kCacheLine / sizeof(float);
  std::vector<std::uint32_t> lines;
  for (const ColorGroup& group : binding.colorGroups) {
    for (const std::uint32_t target : group.targets) {
      if (target == rig.spareValue()) continue;
      const std::uint32_t block = target - ((target - rig.firstSlotValue) % kBlock);
      for (const std::uint32_t at : {block, block + kLine, block + kBlock - 1}) lines.push_back(at / kLine * kLine);
    }
  }
  sortBy(lines);
  lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
  return lines;
}

PlainDeform plainDeformOf(const RigData& rig, const Clip& clip, const Discrete& timeline) {
  PlainDeform deform = {timeline, static_cast<std::uint32_t>(rig.slots[timeline.target].deform), {}};
  deform.offsets.reserve(timeline.keys.size() + 2);
  deform.offsets.push_back(nullptr);
  for (const Key& key : timeline.keys) deform.offsets.push_back(clip.deformKeys[key.payload]);
  deform.offsets.push_back(deform.offsets.back());
  return deform;
}

void bindDiscretes(const RigData& rig, const Plan& plan, Binding& binding) {
  const Clip& clip = binding.clip;
  const auto isUnusualDeform = [&](const Discrete& discrete) {
    constexpr std::size_t kExactInFloats = std::size_t{1} << std::numeric_limits<float>::digits;
    return discrete.type == Keyed::Deform &&
           (!rig.attachments[discrete.subject].extraSlots.empty() || discrete.keys.size() > kExactInFloats);
  };
  const bool deformsArePlain = !clip.deformKeys.empty() && std::ranges::none_of(clip.discretes, isUnusualDeform);
  for (const Discrete& discrete : clip.discretes) {
    if (discrete.type == Keyed::Deform && deformsArePlain) {
      if (plan.activeBones[rig.slots[discrete.target].bone] != 0)
        binding.plainDeforms.push_back(plainDeformOf(rig, clip, discrete));
    } else if (timelineIsActive(rig, plan, clip.source->timelines[discrete.timeline])) {
      (discrete.type == Keyed::Attachment ? binding.attachments : binding.otherDiscretes).push_back(discrete);
    }
  }
}

bool hasOther(const Binding& binding, Keyed type) {
  return std::ranges::find(binding.otherDiscretes, type, &Discrete::type) != binding.otherDiscretes.end();
}

std::vector<KeyInterval> findKeyIntervals(const Binding& binding) {
  constexpr float kForever = std::numeric_limits<float>::infinity();
  std::vector<KeyInterval> changes = {{-kForever}, {kForever}};
  for (const Key& key : binding.clip.eventKeys) changes.push_back({key.time});
  for (const Timeline* resets : binding.clip.physicsResets) {
    for (const Key& key : binding.clip.source->keysOf(*resets)) changes.push_back({key.time});
  }
  for (const std::vector<Discrete>* timelines : {&binding.attachments, &binding.otherDiscretes}) {
    for (const Discrete& timeline : *timelines) {
      const std::uint32_t flags = timeline.type == Keyed::Ik || timeline.type == Keyed::Inherit ? 1 : 0;
      for (std::size_t i = 0; i < timeline.keys.size(); ++i) {
        if (i == 0 || timeline.keys[i].payload != timeline.keys[i - 1].payload)
          changes.push_back({timeline.keys[i].time, flags});
      }
    }
  }
  sortBy(changes, &KeyInterval::start);
  std::vector<KeyInterval> intervals;
  std::uint32_t flagChanges = 0;
  for (const KeyInterval& change : changes) {
    if (intervals.empty() || intervals.back().start != change.start) intervals.push_back(change);
    intervals.back().flagChanges = flagChanges += change.flagChanges;
  }
  return intervals;
}

}  // namespace

Binding::Binding(const RigData& rig, const Plan& plan, const Clip& source, std::uint64_t number)
    : clip(source), serial(number), touched(touchedSize(rig)) {
  bindGroups(rig, plan, *this);
  colorLines = findColorLines(rig, *this);
  bindDiscretes(rig, plan, *this);
  for (const Timeline& timeline : clip.source->timelines) {
    if (!keysBone(timeline.type) || !timelineIsActive(rig, plan, timeline)) continue;
    touched[timeline.target] |= timeline.type < Keyed::Scale || timeline.type == Keyed::Inherit ? kMoved : kReshaped;
  }
  allowsSingleClip = !clip.countsTurns && !rig.compiled->posingEditsValues &&
                     plainDeforms.size() <= std::numeric_limits<DeformBits>::digits && !hasOther(*this, Keyed::Deform);
  keysInheritance = hasOther(*this, Keyed::Inherit);
  if (allowsSingleClip && !hasOther(*this, Keyed::Sequence) && !hasOther(*this, Keyed::Folder))
    intervals = findKeyIntervals(*this);
}

}  // namespace butai::rig

#include "rig/tracks/single_clip.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "rig/kernels/kernels.hpp"
#include "rig/pose/puppet_state.hpp"

namespace butai::rig {
namespace {

DeformBits overwrite(const Binding& binding, float time, PuppetState& puppet, Destination to, Workspace& workspace,
                     bool discreteOnly = false) {
  static constexpr std::array<float, 2> kFullWeights = {1, 1};
  ClipBlend blend = {.time = time, .discreteOnly = discreteOnly, .weights = kFullWeights.data()};
  blend.overwrite(puppet.data->rules);
  return applyClip(binding, blend, puppet, puppet.animated, to, workspace);
}

/// Applies the discrete timelines, and notes for how long they will have nothing new. The rest wait if the lane is
/// `due`.
void enterInterval(const Binding& binding, PuppetState& puppet, SingleClipPose& lane, Workspace& workspace) {
  SingleClip& singleClip = puppet.singleClip;
  if (std::exchange(lane.serial, binding.serial) != binding.serial) lane.values = puppet.data->setupValues;
  std::ranges::fill(lane.deforms, Deform{});
  lane.shownDeforms = singleClip.shownDeforms =
      overwrite(binding, singleClip.time, puppet, {lane.values.data(), lane.deforms.data()}, workspace, lane.due);
  if (binding.intervals.empty()) return;
  const auto next = std::ranges::upper_bound(binding.intervals, singleClip.time, {}, &KeyInterval::start);
  singleClip.start = next[-1].start;
  singleClip.end = next->start;
  singleClip.steadyUntil = std::min(next->start, binding.clip.source->duration);
  lane.flagChanges = singleClip.flagChanges = next[-1].flagChanges;
}

void continueSingleClip(const Binding& binding, float time, PuppetState& puppet, SingleClipPose& lane,
                        Workspace& workspace) {
  SingleClip& singleClip = puppet.singleClip;
  singleClip.time = time;
  lane.due = true;
  if (!(time >= singleClip.start && time < singleClip.end && lane.suits(singleClip)))
    enterInterval(binding, puppet, lane, workspace);
}

void sampleTogether(std::span<PuppetState* const> puppets, std::span<SingleClipPose> lanes, Workspace& workspace) {
  const Binding& binding = *puppets.front()->singleClip.binding;
  std::array<SampleTarget, kMostLanes> targets;
  DeformBits anyShown = 0;
  for (std::size_t i = 0; i < puppets.size(); ++i) {
    const SingleClip& singleClip = puppets[i]->singleClip;
    SingleClipPose& lane = lanes[i];
    lane.due = false;
    if (std::exchange(lane.shownDeforms, singleClip.shownDeforms) != singleClip.shownDeforms)
      std::ranges::fill(lane.deforms, Deform{});
    anyShown |= singleClip.shownDeforms;
    targets[i] = {singleClip.time,     singleClip.shownDeforms, lane.values.data(),
                  lane.lookups.data(), lane.deforms.data(),     &puppets[i]->animated};
  }
  puppets.front()->data->compiled->kernels.overwriteTogether(binding, std::span(targets).first(puppets.size()),
                                                             anyShown, workspace);
}

/// Whether all the lanes play one clip. If so, it readies `laneValues` for that.
bool openLaneValues(std::span<PuppetState* const> puppets, Workspace& workspace) {
  const Binding* const binding = puppets.front()->singleClip.binding;
  const RigData& rig = *puppets.front()->data;
  if (binding == nullptr || binding->keysInheritance || puppets.size() != rig.compiled->kernels.lanes ||
      std::ranges::any_of(puppets, [&](const PuppetState* other) { return other->singleClip.binding != binding; })) {
    return false;
  }
  if (std::exchange(workspace.laneValuesSerial, binding->serial) == binding->serial) return true;
  workspace.laneValues.resize(rig.setupValues.size());
  auto* lanes = reinterpret_cast<float*>(workspace.laneValues.data());
  for (const float value : std::span(rig.setupValues).first(rig.shapeValue(rig.bones.size())))
    lanes = std::fill_n(lanes, kMostLanes, value);
  return true;
}

bool holdsSamePose(const PuppetState& puppet, const SingleClipPose& lane) {
  const auto same = [](const Deform& a, const Deform& b) {
    return a.from == b.from && (a.from == nullptr || (a.to == b.to && a.progress == b.progress));
  };
  const Pose& own = puppet.animated;
  return std::memcmp(own.values.data(), lane.values.data(), puppet.data->firstSlotValue * sizeof(float)) == 0 &&
         std::ranges::equal(own.deforms, lane.deforms, same);
}

}  // namespace

void applySingleClip(const Binding& binding, float time, PuppetState& puppet, SingleClipPose* lane,
                     Workspace& workspace) {
  if (puppet.singleClip.binding == &binding && lane != nullptr)
    return continueSingleClip(binding, time, puppet, *lane, workspace);
  endSingleClip(puppet, workspace);
  overwrite(binding, time, puppet, puppet.animated.destination(), workspace);
  if (lane == nullptr || !binding.allowsSingleClip || puppet.hasWorkingPose) return;
  if (puppet.singleClipWait > 0) {
    --puppet.singleClipWait;
    return;
  }
  // An earlier animation or the game may have left its mark on what this clip does not key.
  constexpr std::uint8_t kUpdatesBetweenTries = 120;
  puppet.singleClip = {.time = time};
  lane->due = false;
  enterInterval(binding, puppet, *lane, workspace);
  if (holdsSamePose(puppet, *lane)) {
    puppet.singleClip.binding = &binding;
  } else {
    puppet.singleClipWait = kUpdatesBetweenTries;
  }
}

void sampleSingleClips(std::span<PuppetState* const> puppets, Workspace& workspace) {
  workspace.bonesInLanes = openLaneValues(puppets, workspace);
  if (workspace.bonesInLanes) return sampleTogether(puppets, workspace.singleClipPoses, workspace);
  const auto dueAt = [&](std::size_t i) {
    return workspace.singleClipPoses[i].due ? puppets[i]->singleClip.binding : nullptr;
  };
  for (std::size_t first = 0, end = 1; first < puppets.size(); first = end++) {
    const Binding* const binding = dueAt(first);
    if (binding == nullptr) continue;
    while (end < puppets.size() && dueAt(end) == binding) ++end;
    sampleTogether(puppets.subspan(first, end - first), std::span(workspace.singleClipPoses).subspan(first), workspace);
  }
}

void endSingleClip(PuppetState& puppet, Workspace& workspace) {
  if (const Binding* binding = std::exchange(puppet.singleClip.binding, nullptr))
    overwrite(*binding, puppet.singleClip.time, puppet, puppet.animated.destination(), workspace);
}

void interruptSingleClip(PuppetState& puppet) {
  constexpr std::uint8_t kQuietUpdates = 16;
  if (puppet.everUpdated) puppet.singleClipWait = kQuietUpdates;
  if (puppet.singleClip.binding != nullptr) endSingleClip(puppet, *WorkspaceLease(*puppet.data));
}

}  // namespace butai::rig

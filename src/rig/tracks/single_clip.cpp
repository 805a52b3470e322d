#include "rig/tracks/single_clip.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "rig/kernels/kernels.hpp"
#include "rig/pose/puppet_state.hpp"

namespace butai::rig {
namespace {

DeformBits overwrite(const Binding& binding, float time, PuppetState& puppet, Destination to, Workspace& workspace) {
  static constexpr std::array<float, 2> kFullWeights = {1, 1};
  Application how = {.time = time, .weights = kFullWeights.data()};
  how.overwrite(puppet.data->rules);
  return applyClip(binding, how, puppet, puppet.animated, to, workspace);
}

/// Applies every timeline, and notes for how long the discrete ones will have nothing new.
void enterStretch(const Binding& binding, PuppetState& puppet, SoloPose& lane, Workspace& workspace) {
  Solo& solo = puppet.solo;
  if (std::exchange(lane.serial, binding.serial) != binding.serial) lane.values = puppet.data->setupValues;
  std::ranges::fill(lane.deforms, Deform{});
  lane.shownDeforms = solo.shownDeforms =
      overwrite(binding, solo.time, puppet, {lane.values.data(), lane.deforms.data()}, workspace);
  if (binding.stretches.empty()) return;
  const auto next = std::ranges::upper_bound(binding.stretches, solo.time, {}, &Stretch::start);
  solo.start = next[-1].start;
  solo.end = next->start;
  lane.flagChanges = solo.flagChanges = next[-1].flagChanges;
}

void playSolo(const Binding& binding, float time, PuppetState& puppet, SoloPose& lane, Workspace& workspace) {
  Solo& solo = puppet.solo;
  solo.time = time;
  lane.due = time >= solo.start && time < solo.end && lane.suits(solo);
  if (!lane.due) enterStretch(binding, puppet, lane, workspace);
}

void sampleTogether(std::span<PuppetState* const> puppets, std::span<SoloPose> lanes) {
  const Binding& binding = *puppets.front()->solo.binding;
  std::array<Soloist, kMostLanes> soloists;
  DeformBits anyShown = 0;
  for (std::size_t i = 0; i < puppets.size(); ++i) {
    const Solo& solo = puppets[i]->solo;
    SoloPose& lane = lanes[i];
    lane.due = false;
    if (std::exchange(lane.shownDeforms, solo.shownDeforms) != solo.shownDeforms)
      std::ranges::fill(lane.deforms, Deform{});
    anyShown |= solo.shownDeforms;
    soloists[i] = {solo.time,           solo.shownDeforms,   lane.values.data(),
                   lane.lookups.data(), lane.deforms.data(), &puppets[i]->animated};
  }
  puppets.front()->data->compiled->kernels.overwriteTogether(binding, std::span(soloists).first(puppets.size()),
                                                             anyShown);
}

bool holdsSamePose(const PuppetState& puppet, const SoloPose& lane) {
  const auto same = [](const Deform& a, const Deform& b) {
    return a.from == b.from && (a.from == nullptr || (a.to == b.to && a.progress == b.progress));
  };
  const Pose& own = puppet.animated;
  return std::memcmp(own.values.data(), lane.values.data(), puppet.data->firstSlotValue * sizeof(float)) == 0 &&
         std::ranges::equal(own.deforms, lane.deforms, same);
}

}  // namespace

void applyAlone(const Binding& binding, float time, PuppetState& puppet, SoloPose* lane, Workspace& workspace) {
  if (puppet.solo.binding == &binding && lane != nullptr) return playSolo(binding, time, puppet, *lane, workspace);
  endSolo(puppet, workspace);
  overwrite(binding, time, puppet, puppet.animated.destination(), workspace);
  if (lane == nullptr || !binding.allowsSolo || (puppet.rare && puppet.rare->working)) return;
  if (puppet.soloWait > 0) {
    --puppet.soloWait;
    return;
  }
  // An earlier animation or the game may have left its mark on what this clip does not key.
  constexpr std::uint8_t kUpdatesBetweenTries = 120;
  puppet.solo = {.time = time};
  enterStretch(binding, puppet, *lane, workspace);
  if (holdsSamePose(puppet, *lane)) {
    puppet.solo.binding = &binding;
  } else {
    puppet.soloWait = kUpdatesBetweenTries;
  }
}

void sampleSoloists(std::span<PuppetState* const> puppets, Workspace& workspace) {
  const auto dueAt = [&](std::size_t i) { return workspace.soloPoses[i].due ? puppets[i]->solo.binding : nullptr; };
  for (std::size_t first = 0, end = 1; first < puppets.size(); first = end++) {
    const Binding* const binding = dueAt(first);
    if (binding == nullptr) continue;
    while (end < puppets.size() && dueAt(end) == binding) ++end;
    sampleTogether(puppets.subspan(first, end - first), std::span(workspace.soloPoses).subspan(first));
  }
}

void endSolo(PuppetState& puppet, Workspace& workspace) {
  if (const Binding* binding = std::exchange(puppet.solo.binding, nullptr))
    overwrite(*binding, puppet.solo.time, puppet, puppet.animated.destination(), workspace);
}

void interruptSolo(PuppetState& puppet) {
  constexpr std::uint8_t kQuietUpdates = 16;
  if (puppet.everUpdated) puppet.soloWait = kQuietUpdates;
  if (puppet.solo.binding != nullptr) endSolo(puppet, *WorkspaceLease(*puppet.data));
}

}  // namespace butai::rig

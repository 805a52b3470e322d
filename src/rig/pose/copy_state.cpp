// Makes one puppet what another is. What follows from the state, which is the draw list and the packed pose, is not
// copied but made again when it is asked for. No array gives up its memory.

#include <algorithm>

#include "rig/pose/puppet_state.hpp"

namespace butai::rig {
namespace {

/// Where some deforms are the mixed ones of `from`, copies those to `to` and points them there.
void moveMixedDeforms(const RigData& rig, std::span<Deform> deforms, const Pose& from, Pose& to) {
  if (from.mixedDeforms.empty()) return;
  const std::vector<std::size_t>& starts = rig.compiled->deformStarts;
  to.mixedDeforms.resize(from.mixedDeforms.size());
  for (std::size_t i = 0; i < deforms.size(); ++i) {
    if (deforms[i].from != &from.mixedDeforms[starts[i]]) continue;
    float* const mixed = &to.mixedDeforms[starts[i]];
    std::copy_n(deforms[i].from, starts[i + 1] - starts[i], mixed);
    deforms[i].from = deforms[i].to = mixed;
  }
}

void copyPose(const RigData& rig, const Pose& from, Pose& to) {
  to.reserveOrder(rig);
  to.copyFrom(from);
  moveMixedDeforms(rig, to.deforms, from, to);
  to.slotsChanged = true;
  to.markAllColors();
}

void copyExtras(const PuppetState& from, PuppetState& to) {
  static const Extras kNoExtras;
  const Extras& source = from.extras ? *from.extras : kNoExtras;
  Extras& extras = to.ensureExtras();
  extras.overrides = source.overrides;
  if (from.overridesEdited) extras.posedOverrides = source.posedOverrides;
  // A draw mesh points to the pictures in these.
  if (to.geometry && (to.slotsOverridden || from.slotsOverridden)) to.geometry->invalidate();
  extras.slotOverrides = source.slotOverrides;
  extras.forces = source.forces;
  if (!from.hasWorkingPose) return;
  if (!extras.working) extras.working.emplace(*to.data, *to.skinSet, to.pool());
  copyPose(*to.data, *source.working, *extras.working);
  moveMixedDeforms(*to.data, extras.working->deforms, from.animated, to.animated);
}

}  // namespace

void copyState(const PuppetState& from, PuppetState& to) {
  if (to.skinSet != from.skinSet) {
    if (to.geometry) to.geometry->leaveCache();
    to.skinSet = from.skinSet;
    to.program = from.program;
  }
  if (from.player.reserved && !to.player.reserved) to.reserveForMixing();
  to.player.copyFrom(from.player);
  copyPose(*to.data, from.animated, to.animated);
  if (from.extras || to.extras) copyExtras(from, to);
  to.touched = from.touched;
  to.everKept = from.everKept;
  to.world.reserve(to.data->bones.size() * kWorldFloats);
  to.world = from.world;
  to.physics = from.physics;

  to.sortKey = from.sortKey;
  to.handled = from.handled;
  to.status = from.status.ofCopy();
  to.everUpdated = from.everUpdated;
  to.partialPoseWait = from.partialPoseWait;
  to.singleClipWait = from.singleClipWait;
  to.yDown = from.yDown;
  to.physicsMode = from.physicsMode;
  to.overridden = from.overridden;
  to.slotsOverridden = from.slotsOverridden;
  to.hasWorkingPose = from.hasWorkingPose;
  to.overridesEdited = from.overridesEdited;
  to.placement = from.placement;
  to.partialPlacement = from.partialPlacement;
  to.clock = from.clock;
  to.singleClip = from.singleClip;
  to.color = from.color;
}

}  // namespace butai::rig

#include "rig/pose/frame.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "rig/kernels/kernels.hpp"
#include "rig/pose/draw_stage.hpp"
#include "rig/pose/prefetch.hpp"
#include "rig/tracks/steady_update.hpp"

namespace butai::rig {
namespace {

void dropOldEvents(PuppetState& puppet) {
  // A handler that updates its own puppet must still get the events that it has not reached.
  const bool dispatching = puppet.extras && puppet.extras->dispatching;
  auto& events = puppet.player.events;
  const std::uint32_t count = dispatching ? std::min(events.old, puppet.handled) : events.old;
  events.dropOld(count);
  puppet.handled -= std::min(puppet.handled, count);
}

using Batch = std::span<PuppetState* const>;

Lane laneOf(PuppetState& puppet, float* world) {
  Pose& pose = puppet.shown();
  return {&puppet, pose.values.data(), pose.deforms.data(), puppet.touched.data(), world};
}

Lane singleClipLaneOf(PuppetState& puppet, SingleClipPose& pose, float* world) {
  return {&puppet, pose.values.data(), pose.deforms.data(), puppet.singleClip.binding->touched.data(), world};
}

/// Calls `visit` with the overrides of each lane that has some, and the values that they go over.
template <class Visit>
void forEachOverridden(std::span<const Lane> lanes, Workspace& workspace, const Visit& visit) {
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    if (!lanes[i].puppet->overridden) continue;
    float* const values = lanes[i].values;
    visit(lanes[i].puppet->extras->overrides,
          workspace.bonesInLanes
              ? PosedValues{values, reinterpret_cast<float*>(workspace.laneValues.data()) + i, kMostLanes}
              : PosedValues{values, values, 1});
  }
}

void layOverrides(std::span<const Lane> lanes, Workspace& workspace) {
  const RigData& rig = *lanes.front().puppet->data;
  forEachOverridden(lanes, workspace,
                    [&](PoseOverrides& overrides, PosedValues posed) { overrides.layOver(rig, posed); });
}

void liftOverrides(std::span<const Lane> lanes, Workspace& workspace) {
  const RigData& rig = *lanes.front().puppet->data;
  forEachOverridden(lanes, workspace,
                    [&](PoseOverrides& overrides, PosedValues posed) { overrides.liftFrom(rig, posed); });
}

/// Under the oldest schedule, idle IK would move a pinned bone by a rounding, so it cannot be left out.
bool mayPosePartly(const PuppetState* puppet) {
  const auto pins = [](const BoneControl& control) { return control.pin.has_value(); };
  return puppet->allowsPartialPose() &&
         !(puppet->overridden && puppet->data->rules.scheduling == Scheduling::FromAnimated &&
           std::ranges::any_of(puppet->extras->overrides.bones, pins));
}

PrunedPlan wholePlan(const PuppetState& puppet) {
  return {puppet.program->plan.steps, puppet.program->plan.posedBones};
}

void poseAloneInFull(PuppetState& puppet) {
  interruptSingleClip(puppet);
  if (puppet.hasWorkingPose) prepareWorkingPose(puppet);
  const std::array lanes = {laneOf(puppet, ownWorld(puppet))};
  const WorkspaceLease lease(*puppet.data);
  Workspace& workspace = *lease;
  workspace.bonesInLanes = false;
  layOverrides(lanes, workspace);
  puppet.data->compiled->kernels.pose(lanes, wholePlan(puppet), workspace);
  liftOverrides(lanes, workspace);
  puppet.status.setCompleted();
}

}  // namespace

unsigned animate(Batch puppets, double dt, bool posedNext, Workspace& workspace) {
  unsigned unsteady = 0;
  for (std::size_t i = 0; i < puppets.size(); ++i) {
    PuppetState& puppet = *puppets[i];
    SingleClipPose& lane = workspace.singleClipPoses[i];
    if (puppet.player.events.old > 0) dropOldEvents(puppet);
    if (!posedNext || !advanceSingleClip(puppet, dt, lane)) {
      unsteady |= 1U << i;
      puppet.player.advance(dt, puppet.data->rules);
      applyTracks(puppet, posedNext ? &lane : nullptr, workspace);
    }
    puppet.clock += dt;
    if (puppet.overridden && puppet.extras->overrides.rootMotion) {
      RootMotionControl& motion = *puppet.extras->overrides.rootMotion;
      motion.moved = keyedMotion(puppet.player, motion.bone) * Vec2(motion.x, motion.y);
    }
  }
  return unsteady;
}

void poseAndSkin(Batch puppets, Batch upcoming, Workspace& workspace) {
  const PuppetState& first = *puppets.front();
  const RigData& rig = *first.data;
  const PruningTables& pruning = first.program->pruning;
  const bool partial = pruning.allowsPartialPoses && std::ranges::all_of(puppets, mayPosePartly);
  // Also for a whole pose, since the first partial one may come in a steady frame.
  if (pruning.allowsPartialPoses) workspace.prunedPlans.makeRoom(rig, first.program->plan);
  sampleSingleClips(puppets, workspace);
  // The batch runs one list of steps, which must serve all that any of its puppets draws.
  RequiredBones& required = workspace.requiredBones;
  required.mixes = {};
  const SmallSet* latestBones = nullptr;
  std::array<Lane, kMostLanes> lanes;
  bool overridden = false;
  const std::size_t worldSize = workspace.partialWorlds.size() / kMostLanes;
  for (std::size_t i = 0; i < puppets.size(); ++i) {
    PuppetState& puppet = *puppets[i];
    if (puppet.hasWorkingPose) prepareWorkingPose(puppet);
    overridden = overridden || puppet.overridden;
    puppet.overridesEdited = false;
    float* const partialWorld = workspace.partialWorlds.data() + (i * worldSize);
    lanes[i] = puppet.singleClip.binding != nullptr
                   ? singleClipLaneOf(puppet, workspace.singleClipPoses[i], partialWorld)
                   : laneOf(puppet, partialWorld);
    puppet.status.setPosed(partial);
    if (puppet.partialPoseWait > 0) --puppet.partialPoseWait;
    if (!partial) continue;
    puppet.partialPlacement = puppet.placement;
    const SmallSet& bones = puppet.packer ? puppet.packer->neededBones(puppet, puppet.animated)
                                          : geometryOf(puppet).prepare(puppet, puppet.animated).bones;
    if (latestBones == nullptr) required.bones = bones;
    if (std::exchange(latestBones, &bones) != &bones) required.bones |= bones;
  }
  std::span<Lane> batch = std::span(lanes).first(puppets.size());
  if (overridden) layOverrides(batch, workspace);
  if (partial) rig.compiled->kernels.findRunningMixes(batch, pruning, required.mixes);
  const PrunedPlan pruned = partial ? workspace.prunedPlans.get(rig, *first.program, required) : wholePlan(first);
  // Only a pose that no later one reads may stay in the workspace.
  if (!pruned.selfContained) {
    for (Lane& lane : batch) lane.world = ownWorld(*lane.puppet);
  }
  workspace.fetches.spreadOver(pruned.bones.size());
  rig.compiled->kernels.pose(batch, pruned, workspace);
  workspace.fetches.fetchAll();
  if (overridden) liftOverrides(batch, workspace);

  unsigned skinned = 0;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const PuppetState& puppet = *batch[i].puppet;
    if (!puppet.skinningOnUpdate) continue;
    if (puppet.packer) {
      if (i < upcoming.size()) prefetchRecord(*upcoming[i]);
      puppet.packer->pack(batch[i], workspace);
    } else {
      skinned |= 1U << i;
    }
  }
  skinLanes(batch, skinned, upcoming, workspace);
}

Lane ownLane(PuppetState& puppet) {
  ensurePosed(puppet);
  interruptSingleClip(puppet);
  return laneOf(puppet, ownWorld(puppet));
}

void completePose(PuppetState& puppet) {
  constexpr std::uint8_t kFullPoses = 16;
  if (puppet.everUpdated) puppet.partialPoseWait = kFullPoses;
  if (!puppet.status.partial()) return;
  const Placement present = std::exchange(puppet.placement, puppet.partialPlacement);
  const auto swapOverrides = [&puppet] {
    if (!puppet.overridesEdited) return;
    std::swap(puppet.extras->overrides, puppet.extras->posedOverrides);
    puppet.overridden = !puppet.extras->overrides.empty();
  };
  swapOverrides();
  poseAloneInFull(puppet);
  swapOverrides();
  puppet.placement = present;
}

void ensurePosed(PuppetState& puppet) {
  completePose(puppet);
  if (puppet.status.posed()) return;
  const PhysicsMode mode = puppet.physicsMode;
  if (mode != PhysicsMode::Off) puppet.physicsMode = PhysicsMode::Hold;
  poseAloneInFull(puppet);
  puppet.physicsMode = mode;
}

void ensurePacked(PuppetState& puppet) {
  if (puppet.status.packed()) return;
  const Lane lane = ownLane(puppet);
  puppet.packer->pack(lane, *WorkspaceLease(*puppet.data));
}

void ensureSkinned(PuppetState& puppet) {
  if (puppet.status.skinned()) return;
  const Lane lane = ownLane(puppet);
  if (puppet.packer) puppet.packer->shareChanges(puppet.shown());
  skinLanes({&lane, 1}, 1, {}, *WorkspaceLease(*puppet.data));
}

}  // namespace butai::rig

#include "rig/pose/frame.hpp"

#include <algorithm>
#include <utility>

#include "rig/kernels/kernels.hpp"
#include "rig/pose/prefetch.hpp"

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

float* ownWorld(PuppetState& puppet) {
  puppet.world.resize(puppet.data->bones.size() * kWorldFloats);
  return puppet.world.data();
}

Lane laneOf(PuppetState& puppet, float* world) {
  Pose& pose = puppet.shown();
  return {&puppet, pose.values.data(), pose.deforms.data(), puppet.touched.data(), world};
}

Lane singleClipLaneOf(PuppetState& puppet, SingleClipPose& pose, float* world) {
  return {&puppet, pose.values.data(), pose.deforms.data(), puppet.singleClip.binding->touched.data(), world};
}

void beginPose(PuppetState& puppet) {
  if (puppet.extras && puppet.extras->working) prepareWorkingPose(puppet);
}

PrunedPlan wholePlan(const PuppetState& puppet) {
  return {puppet.program->plan.steps, puppet.program->plan.posedBones};
}

void poseAloneInFull(PuppetState& puppet) {
  interruptSingleClip(puppet);
  beginPose(puppet);
  const Lane lane = laneOf(puppet, ownWorld(puppet));
  puppet.data->compiled->kernels.pose({&lane, 1}, wholePlan(puppet), *WorkspaceLease(*puppet.data));
  puppet.status.setCompleted();
}

void addGeometry(PuppetState& puppet) {
  constexpr std::size_t kUsualEvents = 8;
  puppet.geometry = {new (puppet.pool()->allocate(sizeof(Geometry))) Geometry(puppet.pool()), {puppet.pool()}};
  puppet.animated.reserveOrder(*puppet.data);
  // A neighbour in its batch may need a whole pose in any frame, and that must not allocate.
  ownWorld(puppet);
  puppet.player.events.items.reserve(kUsualEvents);
}

inline Geometry& geometryOf(PuppetState& puppet) {
  if (!puppet.geometry) addGeometry(puppet);
  return *puppet.geometry;
}

/// Puppets that show the same meshes are skinned together, which reads each mesh once for all of them. Equal hashes
/// stand for equal lists of jobs.
void skin(std::span<const Lane> lanes, Batch upcoming, Workspace& workspace) {
  const Kernels& kernels = lanes.front().puppet->data->compiled->kernels;
  std::array<SkinTarget, kMostLanes> waiting, alike;
  std::array<const DrawMesh*, kMostLanes> drawMeshes;
  const DrawMesh* regionsModel = nullptr;
  std::size_t count = 0;
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    const Lane& lane = lanes[i];
    Geometry& geometry = geometryOf(*lane.puppet);
    lane.puppet->status.setSkinned();
    if (!geometry.prepare(lane, lane.puppet->shown(), workspace)) continue;
    const DrawMesh& drawMesh = geometry.drawMesh();
    if (regionsModel == nullptr || regionsModel->regionsHash != drawMesh.regionsHash) regionsModel = &drawMesh;
    float* const positions = geometry.positionFloats();
    Geometry* const next = i < upcoming.size() ? upcoming[i]->geometry.get() : nullptr;
    drawMeshes[count] = &drawMesh;
    waiting[count++] = {lane.world, lane.deforms, positions, regionsModel->regions,
                        next != nullptr ? next->positionFloats() : positions};
  }
  while (count > 0) {
    const DrawMesh& model = *drawMeshes[0];
    std::size_t taken = 0, left = 0;
    for (std::size_t i = 0; i < count; ++i) {
      if (drawMeshes[i]->meshesHash == model.meshesHash) {
        alike[taken++] = waiting[i];
      } else {
        drawMeshes[left] = drawMeshes[i];
        waiting[left++] = waiting[i];
      }
    }
    kernels.skin(model.meshes, std::span(alike).first(taken));
    count = left;
  }
}

}  // namespace

void animate(PuppetState& puppet, double dt, SingleClipPose* lane, Workspace& workspace) {
  if (puppet.player.events.old > 0) dropOldEvents(puppet);
  if (lane == nullptr || !advanceSingleClip(puppet, dt, *lane)) {
    puppet.player.advance(dt, puppet.data->rules);
    applyTracks(puppet, lane, workspace);
  }
  puppet.clock += dt;
  if (puppet.extras && puppet.extras->rootMotion) {
    Extras::RootMotionState& motion = *puppet.extras->rootMotion;
    motion.moved = keyedMotion(puppet.player, motion.bone) * Vec2(motion.x, motion.y);
  }
}

void poseAndSkin(Batch puppets, Batch upcoming, Workspace& workspace) {
  const PuppetState& first = *puppets.front();
  const RigData& rig = *first.data;
  const PruningTables& pruning = first.program->pruning;
  const bool partial = pruning.allowsPartialPoses && std::ranges::all_of(puppets, [](const PuppetState* puppet) {
                         return puppet->allowsPartialPose();
                       });
  // Also for a whole pose, since the first partial one may come in a steady frame.
  if (pruning.allowsPartialPoses) workspace.prunedPlans.makeRoom(rig, first.program->plan);
  sampleSingleClips(puppets, workspace);
  // The batch runs one list of steps, which must serve all that any of its puppets draws.
  RequiredBones required;
  std::array<Lane, kMostLanes> lanes;
  for (std::size_t i = 0; i < puppets.size(); ++i) {
    PuppetState& puppet = *puppets[i];
    beginPose(puppet);
    float* const partialWorld = workspace.partialWorlds.data() + (i * (workspace.partialWorlds.size() / kMostLanes));
    lanes[i] = puppet.singleClip.binding != nullptr
                   ? singleClipLaneOf(puppet, workspace.singleClipPoses[i], partialWorld)
                   : laneOf(puppet, partialWorld);
    puppet.status.setPosed(partial);
    if (puppet.animated.needsRevising() && puppets.size() > 1) prefetchParts(puppet);
    if (puppet.partialPoseWait > 0) --puppet.partialPoseWait;
    if (!partial) continue;
    puppet.partialPlacement = puppet.placement;
    required.bones |= geometryOf(puppet).neededBones(puppet, puppet.animated);
  }
  std::span<Lane> batch = std::span(lanes).first(puppets.size());
  if (partial) rig.compiled->kernels.findRunningMixes(batch, pruning, required.mixes);
  const PrunedPlan pruned = partial ? workspace.prunedPlans.get(rig, *first.program, required) : wholePlan(first);
  // Only a pose that no later one reads may stay in the workspace.
  if (!pruned.selfContained) {
    for (Lane& lane : batch) lane.world = ownWorld(*lane.puppet);
  }
  rig.compiled->kernels.pose(batch, pruned, workspace);

  if (!partial) {
    const auto unseen = std::ranges::remove_if(batch, [](const Lane& lane) { return !lane.puppet->skinningOnUpdate; });
    batch = batch.first(batch.size() - unseen.size());
  }
  if (!batch.empty()) skin(batch, upcoming, workspace);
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
  poseAloneInFull(puppet);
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

void ensureSkinned(PuppetState& puppet) {
  if (puppet.status.skinned()) return;
  const Lane lane = ownLane(puppet);
  skin({&lane, 1}, {}, *WorkspaceLease(*puppet.data));
}

}  // namespace butai::rig

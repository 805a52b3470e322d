#include "rig/pose/frame.hpp"

#include <algorithm>
#include <utility>

#include "rig/kernels/kernels.hpp"
#include "rig/pose/prefetch.hpp"

namespace butai::rig {
namespace {

void dropOldEvents(PuppetState& puppet) {
  // A handler that updates its own puppet must still get the events that it has not reached.
  const bool delivering = puppet.rare && puppet.rare->delivering;
  const std::uint32_t count = delivering ? std::min(puppet.settled, puppet.handled) : puppet.settled;
  Pooled<Notice>& notices = puppet.player.notices;
  notices.erase(notices.begin(), notices.begin() + count);
  for (std::uint32_t* cursor : {&puppet.settled, &puppet.polled, &puppet.handled}) *cursor -= std::min(*cursor, count);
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

Lane soloLaneOf(PuppetState& puppet, SoloPose& pose, float* world) {
  return {&puppet, pose.values.data(), pose.deforms.data(), puppet.solo.binding->touched.data(), world};
}

void beginPose(PuppetState& puppet) {
  if (puppet.rare && puppet.rare->working) prepareWorkingPose(puppet);
  puppet.posed = true;
}

Route wholeRoute(const PuppetState& puppet) { return {puppet.program->plan.steps, puppet.program->plan.posedBones}; }

void poseAloneInFull(PuppetState& puppet) {
  interruptSolo(puppet);
  beginPose(puppet);
  const Lane lane = laneOf(puppet, ownWorld(puppet));
  puppet.data->compiled->kernels.pose({&lane, 1}, wholeRoute(puppet), *WorkspaceLease(*puppet.data));
  puppet.drafted = false;
}

void addGeometry(PuppetState& puppet) {
  constexpr std::size_t kUsualNotices = 8;
  puppet.geometry = {new (puppet.pool()->allocate(sizeof(Geometry))) Geometry(puppet.pool()), {puppet.pool()}};
  puppet.animated.reserveOrder(*puppet.data);
  // A neighbour in its batch may need a whole pose in any frame, and that must not allocate.
  ownWorld(puppet);
  puppet.player.notices.reserve(kUsualNotices);
}

inline Geometry& geometryOf(PuppetState& puppet) {
  if (!puppet.geometry) addGeometry(puppet);
  return *puppet.geometry;
}

/// Puppets that show the same meshes are skinned together, which reads each mesh once for all of them.
void skin(std::span<const Lane> lanes, Batch upcoming, Workspace& workspace) {
  const Kernels& kernels = lanes.front().puppet->data->compiled->kernels;
  std::array<SkinTarget, kMostLanes> waiting, alike;
  std::array<const Layout*, kMostLanes> layouts;
  const Layout* regionsModel = nullptr;
  std::size_t count = 0;
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    const Lane& lane = lanes[i];
    Geometry& geometry = geometryOf(*lane.puppet);
    lane.puppet->skinned = true;
    if (!geometry.prepare(lane, lane.puppet->shown(), workspace)) continue;
    const Layout& layout = geometry.layout();
    if (regionsModel == nullptr || regionsModel->regionsHash != layout.regionsHash) regionsModel = &layout;
    float* const positions = geometry.positionFloats();
    Geometry* const next = i < upcoming.size() ? upcoming[i]->geometry.get() : nullptr;
    layouts[count] = &layout;
    waiting[count++] = {lane.world, lane.deforms, positions, regionsModel->regions,
                        next != nullptr ? next->positionFloats() : positions};
  }
  while (count > 0) {
    const Layout& model = *layouts[0];
    std::size_t taken = 0, left = 0;
    for (std::size_t i = 0; i < count; ++i) {
      if (layouts[i]->meshesHash == model.meshesHash) {
        alike[taken++] = waiting[i];
      } else {
        layouts[left] = layouts[i];
        waiting[left++] = waiting[i];
      }
    }
    kernels.skin(model.meshes, std::span(alike).first(taken));
    count = left;
  }
}

}  // namespace

void animate(PuppetState& puppet, double dt, SoloPose* lane, Workspace& workspace) {
  if (puppet.settled > 0) dropOldEvents(puppet);
  if (lane == nullptr || !glide(puppet, dt, *lane)) {
    puppet.player.advance(dt, puppet.data->rules);
    applyTracks(puppet, lane, workspace);
  }
  puppet.clock += dt;
  puppet.skinned = false;
  puppet.noteChange();
  if (puppet.rare && puppet.rare->rootMotion) {
    Extras::Travel& travel = *puppet.rare->rootMotion;
    travel.moved = keyedMotion(puppet.player, travel.bone) * Vec2(travel.x, travel.y);
  }
}

void poseAndSkin(Batch puppets, Batch upcoming, Workspace& workspace) {
  const PuppetState& first = *puppets.front();
  const RigData& rig = *first.data;
  const Needs& needs = first.program->needs;
  const bool drafts =
      needs.allowsDrafts && std::ranges::all_of(puppets, [](const PuppetState* puppet) { return puppet->mayDraft(); });
  // Also for a whole pose, since the first draft may come in a steady frame.
  if (needs.allowsDrafts) workspace.routes.makeRoom(rig, first.program->plan);
  sampleSoloists(puppets, workspace);
  Demand demand;
  std::array<Lane, kMostLanes> lanes;
  for (std::size_t i = 0; i < puppets.size(); ++i) {
    PuppetState& puppet = *puppets[i];
    beginPose(puppet);
    float* const draftWorld = workspace.draftWorlds.data() + (i * (workspace.draftWorlds.size() / kMostLanes));
    lanes[i] = puppet.solo.binding != nullptr ? soloLaneOf(puppet, workspace.soloPoses[i], draftWorld)
                                              : laneOf(puppet, draftWorld);
    puppet.drafted = drafts;
    puppet.skinned = false;
    if (puppet.animated.needsRevising() && puppets.size() > 1) prefetchParts(puppet);
    if (puppet.fullPosesDue > 0) --puppet.fullPosesDue;
    if (!drafts) continue;
    puppet.draftPlacement = puppet.placement;
    demand.bones |= geometryOf(puppet).neededBones(puppet, puppet.animated);
  }
  std::span<Lane> batch = std::span(lanes).first(puppets.size());
  if (drafts) rig.compiled->kernels.findRunningMixes(batch, needs, demand.mixes);
  const Route route = drafts ? workspace.routes.routeFor(rig, *first.program, demand) : wholeRoute(first);
  if (!route.selfContained) {
    for (Lane& lane : batch) lane.world = ownWorld(*lane.puppet);
  }
  rig.compiled->kernels.pose(batch, route, workspace);

  if (!drafts) {
    const auto unseen = std::ranges::remove_if(batch, [](const Lane& lane) { return !lane.puppet->skinningOnUpdate; });
    batch = batch.first(batch.size() - unseen.size());
  }
  if (!batch.empty()) skin(batch, upcoming, workspace);
}

Lane ownLane(PuppetState& puppet) {
  ensurePosed(puppet);
  interruptSolo(puppet);
  return laneOf(puppet, ownWorld(puppet));
}

void completeDraft(PuppetState& puppet) {
  constexpr std::uint8_t kFullPoses = 16;
  if (puppet.everUpdated) puppet.fullPosesDue = kFullPoses;
  if (!puppet.drafted || !puppet.posed) return;
  const Placement present = std::exchange(puppet.placement, puppet.draftPlacement);
  poseAloneInFull(puppet);
  puppet.placement = present;
}

void ensurePosed(PuppetState& puppet) {
  completeDraft(puppet);
  if (puppet.posed) return;
  const PhysicsMode mode = puppet.physicsMode;
  if (mode != PhysicsMode::Off) puppet.physicsMode = PhysicsMode::Hold;
  poseAloneInFull(puppet);
  puppet.physicsMode = mode;
  puppet.skinned = false;
}

void ensureSkinned(PuppetState& puppet) {
  if (puppet.posed && puppet.skinned) return;
  const Lane lane = ownLane(puppet);
  skin({&lane, 1}, {}, *WorkspaceLease(*puppet.data));
}

}  // namespace butai::rig

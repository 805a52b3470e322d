// Puppets that show the same meshes are skinned together, which reads each mesh once for all of them. Equal hashes
// stand for equal lists of jobs.

#include "rig/pose/draw_stage.hpp"

#include <array>
#include <bit>
#include <utility>

#include "rig/kernels/kernels.hpp"
#include "rig/pose/frame.hpp"

namespace butai::rig {
namespace {

template <class DrawStage>
void addDrawStage(PuppetState& puppet, PooledPtr<DrawStage>& stage) {
  constexpr std::size_t kUsualEvents = 8;
  stage.reset(new (puppet.pool()->allocate(sizeof(DrawStage))) DrawStage(puppet.pool()));
  puppet.animated.reserveOrder(*puppet.data);
  // A neighbour in its batch may need a whole pose in any frame, and that must not allocate.
  ownWorld(puppet);
  puppet.player.events.items.reserve(kUsualEvents);
}

void skinAlike(std::span<const Lane> lanes, const DrawMesh& model, std::span<const SkinTarget> targets,
               Workspace& workspace) {
  const Kernels& kernels = lanes.front().puppet->data->compiled->kernels;
  // That costs the same however many lanes are wanted.
  const bool inLanes =
      4 * targets.size() >= 3 * kernels.lanes && model.triangles.vertexCount < workspace.unwantedPositions.size();
  inLanes ? kernels.skinPosedBatch(model.meshes, targets, workspace) : kernels.skin(model.meshes, targets);
}

/// See `Workspace::streamsPositions`.
void skinAndStream(std::span<const Lane> lanes, const DrawMesh& model, std::span<SkinTarget> targets,
                   Workspace& workspace) {
  const std::size_t room = 2 * workspace.unwantedPositions.size();
  auto* staged = reinterpret_cast<float*>(workspace.stagedPositions.data());
  std::array<std::size_t, kMostLanes> counts;
  for (const SkinTarget& target : targets) {
    const std::size_t vertices = lanes[target.lane].puppet->geometry->drawMesh().triangles.vertexCount;
    if (2 * roomFor(vertices) > room) return skinAlike(lanes, model, targets, workspace);
    counts[target.lane] = 2 * vertices;
  }
  for (SkinTarget& target : targets) {
    target.positions = std::exchange(staged, staged + room);
    target.upcoming = nullptr;
  }
  skinAlike(lanes, model, targets, workspace);
  const Kernels& kernels = lanes.front().puppet->data->compiled->kernels;
  for (const SkinTarget& target : targets)
    kernels.stream(target.positions, lanes[target.lane].puppet->geometry->positionFloats(), counts[target.lane]);
}

}  // namespace

void addGeometry(PuppetState& puppet) { addDrawStage(puppet, puppet.geometry); }

void addPacker(PuppetState& puppet) {
  if (!puppet.packer) addDrawStage(puppet, puppet.packer);
}

void skinLanes(std::span<const Lane> lanes, const unsigned wanted, std::span<PuppetState* const> upcoming,
               Workspace& workspace) {
  const bool isBatch = lanes.size() > 1;
  if (isBatch && wanted != 0) {
    growTo(workspace.unwantedPositions, roomFor(lanes.front().puppet->skinSet->drawSizes.vertices));
    if (workspace.streamsPositions) growTo(workspace.stagedPositions, 2 * workspace.unwantedPositions.size());
  }
  bool clips = false;
  for (unsigned waiting = wanted; waiting != 0;) {
    std::array<SkinTarget, kMostLanes> alike;
    std::size_t count = 0;
    const DrawMesh *model = nullptr, *regionsModel = nullptr;
    for (unsigned left = waiting; left != 0; left &= left - 1) {
      const auto i = static_cast<std::uint8_t>(std::countr_zero(left));
      const Lane& lane = lanes[i];
      PuppetState& puppet = *lane.puppet;
      Geometry& geometry = geometryOf(puppet);
      const DrawMesh& drawMesh = geometry.prepare(puppet, puppet.shown());
      if (&drawMesh != regionsModel) {
        if (model == nullptr) model = regionsModel = &drawMesh;
        if (drawMesh.meshesHash != model->meshesHash) continue;
        if (drawMesh.regionsHash != regionsModel->regionsHash) regionsModel = &drawMesh;
        clips = clips || drawMesh.clips();
      }
      waiting &= ~(1U << i);
      puppet.status.setSkinned();
      Geometry* const next = i < upcoming.size() ? upcoming[i]->geometry.get() : nullptr;
      alike[count++] = {lane.world,
                        lane.deforms,
                        geometry.positionFloats(),
                        regionsModel->regions,
                        next != nullptr ? next->positionFloats() : nullptr,
                        i,
                        puppet.yDown};
    }
    const std::span<SkinTarget> targets = std::span(alike).first(count);
    if (isBatch && workspace.streamsPositions && !clips) {
      skinAndStream(lanes, *model, targets, workspace);
    } else {
      skinAlike(lanes, *model, targets, workspace);
    }
  }
  for (unsigned left = clips ? wanted : 0; left != 0; left &= left - 1) {
    const Lane& lane = lanes[std::countr_zero(left)];
    lane.puppet->geometry->clip(lane, workspace.clipper);
  }
}

}  // namespace butai::rig

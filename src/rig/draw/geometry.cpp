#include "rig/draw/geometry.hpp"

#include <bit>
#include <utility>

#include "butai/core/internal/scramble.hpp"
#include "rig/draw/draw_mesh_builder.hpp"
#include "rig/pose/puppet_state.hpp"

namespace butai::rig {

DrawList Geometry::list() const {
  const DrawMesh& drawMesh = *drawMesh_;
  const std::size_t vertices = drawMesh.vertexCount;
  return {std::span(positions_).first(vertices),
          std::span(drawMesh.uvs).first(vertices),
          std::span(drawMesh.colors).first(vertices),
          std::span(drawMesh.darkColors).first(drawMesh.darkColors.empty() ? 0 : vertices),
          std::span(drawMesh.indices).first(drawMesh.indexCount),
          drawMesh.batches,
          drawMesh.parts,
          log_.revision(),
          log_.changes()};
}

void Geometry::invalidate() {
  if (cache_) editDrawMesh().truncate(0, log_);
}

void Geometry::leaveCache() noexcept {
  if (!cache_) return;
  std::exchange(cache_, nullptr)->leave(*std::exchange(drawMesh_, &DrawMeshCache::none()));
  missedKey_.reset();
  staysPrivate_ = false;
  privateChanges_ = 0;
  log_.touch();
}

DrawMesh& Geometry::editDrawMesh() {
  DrawMesh& own = cache_->exchangeForPrivate(*drawMesh_);
  drawMesh_ = &own;
  return own;
}

std::uint64_t Geometry::keyFor(PuppetState& puppet) {
  if (staysPrivate_ || !puppet.isPlain()) return 0;
  Pose& pose = puppet.animated;
  // Colours in mid-fade would match no other puppet's.
  if (pose.colorsChanged && drawMesh_ != &DrawMeshCache::none()) return 0;
  if (privateChanges_ > 0) {
    --privateChanges_;
    return 0;
  }
  if (drawMesh_->key != 0 && !pose.slotsChanged) return drawMesh_->key + pose.swaps;
  std::uint64_t tint = 0;
  for (const std::uint64_t half : std::bit_cast<std::array<std::uint64_t, 2>>(puppet.color))
    tint = scrambled(tint ^ half);
  return pose.hashOfSlots(*puppet.data) + tint;
}

bool Geometry::adoptShared(PuppetState& puppet) {
  Pose& pose = puppet.shown();
  if (!cache_) {
    growTo(positions_, roomFor(puppet.skinSet->drawSizes.vertices));
    puppet.skinSet->drawMeshes->join();
    cache_ = puppet.skinSet->drawMeshes;
    pose.slotsChanged = true;
  }
  if (missedKey_ || !pose.needsRebuild()) return false;
  const std::uint64_t key = keyFor(puppet);
  log_.open(drawMesh_->vertexCount, drawMesh_->indexCount);
  const DrawMesh* const shared = key != 0 ? cache_->exchangeForShared(*drawMesh_, key, log_) : nullptr;
  if (shared == nullptr) {
    missedKey_ = key;
    return false;
  }
  drawMesh_ = shared;
  growTo(positions_, roomFor(shared->vertexCount));
  log_.close(shared->vertexCount);
  pose.takeRebuildNeed();
  pose.forgetColorChanges();
  return true;
}

void Geometry::findBones(PuppetState& puppet) {
  if (!adoptShared(puppet)) editDrawMesh().findBones(*puppet.data, puppet.animated, puppet.program->pruning);
}

bool Geometry::revise(const Lane& lane, Workspace& workspace) {
  PuppetState& puppet = *lane.puppet;
  const bool bonesJustFound = missedKey_.has_value();
  if (adoptShared(puppet)) return true;
  const std::uint64_t key = std::exchange(missedKey_, std::nullopt).value_or(0);
  DrawMesh& drawMesh = editDrawMesh();
  Pose& pose = puppet.shown();
  const bool slotsChanged = pose.takeRebuildNeed();
  if (slotsChanged && !bonesJustFound) drawMesh.bonesKnown = false;

  const DrawTarget target = {drawMesh, positions_, log_};
  log_.open(drawMesh.vertexCount, drawMesh.indexCount);
  const bool recolored = !slotsChanged && !drawMesh.followsPose && recolor(target, lane, workspace);
  const bool placed = !recolored && rebuild(target, lane, workspace);
  log_.close(drawMesh.vertexCount);
  constexpr std::uint8_t kChangesAfterColors = 2;
  if (pose.colorsChanged && key == 0) privateChanges_ = kChangesAfterColors;
  pose.forgetColorChanges();

  staysPrivate_ = staysPrivate_ || drawMesh.followsPose;
  if (key != 0 && !drawMesh.followsPose) {
    const PruningTables& pruning = puppet.program->pruning;
    if (pruning.allowsPartialPoses && !drawMesh.bonesKnown) drawMesh.findBones(*puppet.data, pose, pruning);
    cache_->share(drawMesh, key);
  }
  return !placed;
}

}  // namespace butai::rig

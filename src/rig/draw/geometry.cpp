#include "rig/draw/geometry.hpp"

#include <array>
#include <optional>
#include <tuple>
#include <utility>

#include "rig/draw/clipped_parts.hpp"
#include "rig/draw/draw_mesh_builder.hpp"
#include "rig/draw/slot_look.hpp"

namespace butai::rig {

void Geometry::invalidate() {
  if (cache_) editDrawMesh().truncate(0);
  outdated_ = true;
  listed_.forget();
}

void Geometry::leaveCache() noexcept {
  if (!cache_) return;
  std::exchange(cache_, nullptr)->leave(*std::exchange(drawMesh_, &DrawMeshCache::none()));
  outdated_ = true;
  listed_.forget();
}

void Geometry::joinCache(const PuppetState& puppet) {
  DrawSizes sizes = puppet.skinSet->drawSizes;
  if (sizes.clips) {
    // Cutting makes more vertices, and a frame should not have to find room for the usual few.
    constexpr std::size_t kCutVertices = 128;
    sizes.vertices += kCutVertices;
    sizes.indices += 3 * kCutVertices;
    clipped_.reserve(sizes);
  }
  growTo(positions_, roomFor(sizes.vertices));
  colors_.makeRoom(*puppet.data);
  listed_.reserve(sizes, puppet.data->hasDark);
  puppet.skinSet->drawMeshes->join();
  cache_ = puppet.skinSet->drawMeshes;
}

DrawMesh& Geometry::editDrawMesh() {
  DrawMesh& own = cache_->exchangeForPrivate(*drawMesh_);
  drawMesh_ = &own;
  return own;
}

void Geometry::revise(const PuppetState& puppet, Pose& pose) {
  if (outdated_) {
    if (!cache_) joinCache(puppet);
    outdated_ = false;
    pose.slotsChanged = true;
    pose.markAllColors();
  }
  listLacksColors_ = true;
  const bool recolors = pose.colorsChanged || puppet.slotsOverridden || !puppet.data->compiled->tintedSlots.empty();
  const bool fades = recolors && colors_.update(puppet, pose);
  if (!fades && !pose.needsRebuild()) return;

  std::uint64_t key = 0;
  if (puppet.isPlain()) {
    slotsHash_ = pose.slotsChanged ? pose.hashOfSlots(*puppet.data) : slotsHash_ + pose.swaps;
    key = slotsHash_ + colors_.hashOfFaded();
  }
  pose.takeRebuildNeed();
  listLacksParts_ = true;
  clippedIsOfMesh_ = false;
  if (const DrawMesh* const shared = key != 0 ? cache_->exchangeForShared(*drawMesh_, key) : nullptr) {
    drawMesh_ = shared;
  } else {
    DrawMesh& own = editDrawMesh();
    rebuild(own, puppet, pose, colors_);
    if (key != 0) cache_->share(own, key);
  }
  growTo(positions_, roomFor(drawMesh_->triangles.vertexCount));
}

void Geometry::clip(const Lane& lane, Clipper& clipper) {
  if (!drawMesh_->clips()) return;
  if (!std::exchange(clippedIsOfMesh_, true)) clipped_.copyFrom(drawMesh_->triangles);
  cutClippedParts(lane, *drawMesh_, clipper, clipped_, positions_);
  listLacksParts_ = true;
}

DrawList Geometry::list(PuppetState& puppet) {
  const TriangleList& triangles = drawMesh_->clips() ? clipped_ : drawMesh_->triangles;
  std::optional<ListedParts::Change> change;
  if (std::exchange(puppet.tintChanged, false)) {
    Pose& pose = puppet.shown();
    const RigData& rig = *puppet.data;
    prefetch(pose.values.data() + rig.firstSlotValue, rig.slots.size() * kQuad * sizeof(float));
    listed_.prefetchColors();
    pose.markAllColors();
    std::ignore = colors_.update(puppet, pose);
    change = ListedParts::Change::Tint;
  }
  if (listLacksColors_) change = ListedParts::Change::Colors;
  if (listLacksParts_) change = ListedParts::Change::Parts;
  if (change) listed_.update(*puppet.data, triangles, colors_, *change);
  listLacksParts_ = listLacksColors_ = false;
  return listed_.list(*puppet.data, triangles, positions_.data());
}

std::span<const Vec2> placeAttachment(const Lane& lane, std::size_t slot, std::vector<Vec2>& vertices) {
  PuppetState& puppet = *lane.puppet;
  const RigData& rig = *puppet.data;
  const Pose& pose = puppet.shown();
  const std::uint32_t world = rig.slots[slot].bone * kWorldFloats;
  const auto place = [&](std::size_t count, std::span<const MeshJob> mesh, std::span<const RegionJob> region) {
    growTo(vertices, count + Clipper::kPadding);
    const SkinTarget target = {lane.world, lane.deforms, reinterpret_cast<float*>(vertices.data()), region};
    rig.compiled->kernels.skin(mesh, {&target, 1});
    return std::span<const Vec2>(vertices).first(count);
  };
  const auto placeFrame = [&](const Frame& frame) {
    return place(kBlockVertices, {}, std::array{RegionJob{frame.corners.data(), world, 0}});
  };
  const SlotOverride* const overrides = slotOverridesOf(puppet);
  if (const Frame* loose = looseFrameOf(overrides, pose, slot)) return placeFrame(*loose);
  if (pose.attachments[slot] == kNone) return {};
  const Attachment& attachment = rig.attachments[pose.attachments[slot]];
  if (attachment.kind == AttachmentKind::Region) return placeFrame(shownFrameOf(rig, overrides, pose, slot));
  if (attachment.shape == kNone) return {};
  const Shape& shape = rig.shapes[attachment.shape];
  return place(shape.vertexCount, std::array{MeshJob{&shape, world, 0, rig.slots[slot].deform}}, {});
}

}  // namespace butai::rig

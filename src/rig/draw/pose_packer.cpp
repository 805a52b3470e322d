// The part of packing that follows a puppet's bones, and so runs in every update.

#include "rig/draw/pose_packer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

#include <glm/common.hpp>

#include "rig/draw/clipped_parts.hpp"
#include "rig/draw/slot_look.hpp"

namespace butai::rig {
namespace {

/// Calls `visit` for each bone that has a matrix in a record, in their order, with two numbers whose sum is the bone's.
template <class Visit>
void forEachPackedBone(const Texel* record, std::size_t groups, const Visit& visit) {
  for (std::size_t group = 0; group < groups; ++group) {
    for (std::uint64_t left = record[group / 2][2 * (group % 2)]; left != 0; left &= left - 1)
      visit(group * kGroupSize, static_cast<unsigned>(std::countr_zero(left)));
  }
}

/// Writes convex polygons as fans of quads.
void writeFans(const Clipper& clipper, Texel* corner) {
  const Clipper::Vertex* polygon = clipper.vertices().data();
  for (const std::uint32_t size : clipper.sizes()) {
    for (std::uint32_t next = 1; next + 1 < size; next += 2) {
      for (const std::uint32_t index : {0U, next, next + 1, next + 2 < size ? next + 2 : 0})
        std::memcpy(corner++, &polygon[index], sizeof(Texel));
    }
    polygon += size;
  }
}

}  // namespace

PosePacker::PosePacker(ArrayPool* pool)
    : texels_(pool),
      parts_(pool),
      partSlots_(pool),
      faded_(pool),
      loose_(pool),
      followed_(pool),
      runs_(pool),
      groups_(pool),
      deformable_(pool) {}

void PosePacker::pack(const Lane& lane, Workspace& workspace) {
  PuppetState& puppet = *lane.puppet;
  if (Pose& pose = puppet.shown(); outdated_ || pose.needsRevising()) revise(puppet, pose);
  copyMatrices(lane.world);
  if (follows_) placeFollowed(lane);
  const auto isSet = [](const Deform& deform) { return deform.from != nullptr; };
  if (placesVertices_ || std::any_of(lane.deforms, lane.deforms + deformCount_, isSet)) placeVertices(lane, workspace);
  packed_.recolored = std::exchange(recolored_, false);
  puppet.status.setPacked();
}

void PosePacker::copyMatrices(const float* world) {
  constexpr std::size_t kBytes = kWorldFloats * sizeof(float);
  auto* matrix = reinterpret_cast<std::byte*>(texels_.data() + firstMatrix());
  forEachPackedBone(texels_.data(), boneGroups_, [&matrix, world](std::size_t first, std::size_t offset) {
    const float* const group = world + (first * kWorldFloats);
    std::memcpy(std::exchange(matrix, matrix + kBytes), group + (offset * kWorldFloats), kBytes);
  });
}

const FollowedSlot* PosePacker::follow(std::uint32_t slot) {
  const auto known = std::ranges::find(followed_, slot, &FollowedSlot::slot);
  if (known != followed_.end()) return &*known;
  followed_.push_back({slot});
  outdated_ = true;
  return nullptr;
}

void PosePacker::placeFollowed(const Lane& lane) {
  const PuppetState& puppet = *lane.puppet;
  const SlotOverride* const overrides = slotOverridesOf(puppet);
  for (FollowedSlot& followed : followed_) {
    const SlotData& slot = puppet.data->slots[followed.slot];
    followed.alpha = keyedColor(puppet.animated, slot.colorValue).a *
                     (overrides != nullptr ? overrides[followed.slot].tint.a : 1) * puppet.color.a;
    if (followed.active) followed.world = storedWorld(lane.world + (std::size_t{slot.bone} * kWorldFloats));
  }
}

bool PosePacker::extend(std::size_t texels) {
  if (texels > kMostTexels - end_) return false;
  end_ += static_cast<std::uint32_t>(texels);
  growTo(texels_, end_);
  return true;
}

void PosePacker::placeVertices(const Lane& lane, Workspace& workspace) {
  end_ = matricesEnd_;
  const bool fits = placeDeformed(lane) && placeLoose(lane, workspace);
  packed_.record = std::span(texels_).first(fits ? end_ : 0);
  placesVertices_ = !fits || end_ != matricesEnd_;
}

bool PosePacker::placeDeformed(const Lane& lane) {
  std::array<MeshJob, 16> jobs;
  std::size_t waiting = 0;
  const auto runJobs = [&] {
    const SkinTarget target = {lane.world, lane.deforms, reinterpret_cast<float*>(texels_.data())};
    lane.puppet->data->compiled->kernels.skin(std::span(jobs).first(std::exchange(waiting, 0)), {&target, 1});
  };
  for (DeformablePart& part : deformable_) {
    const std::uint32_t pair = lane.deforms[part.deform].from != nullptr ? 2 * end_ : 0;
    if (std::exchange(part.pair, pair) != pair) {
      const Texel& old = parts_[part.part];
      setPart(part.part, {old[0], old[1], old[2], pair});
    }
    if (pair == 0) continue;
    const std::size_t blocks = (part.shape->vertexCount + kBlockVertices - 1) / kBlockVertices;
    if (!extend(blocks * kBlockFloats * sizeof(float) / sizeof(Texel))) return false;
    jobs[waiting++] = {part.shape, part.world, 2 * pair, part.deform};
    if (waiting == jobs.size()) runJobs();
  }
  if (waiting > 0) runJobs();
  return true;
}

bool PosePacker::placeLoose(const Lane& lane, Workspace& workspace) {
  PuppetState& puppet = *lane.puppet;
  const RigData& rig = *puppet.data;
  const Pose& pose = puppet.shown();
  const SlotOverride* const overrides = slotOverridesOf(puppet);
  Clipper& clipper = workspace.clipper;
  std::int32_t opened = kNone;
  for (const LoosePart& part : loose_) {
    if (part.clipSlot != kNone && std::exchange(opened, part.clipSlot) != part.clipSlot)
      openClip(lane, opened, clipper);
    const Frame* frame = looseFrameOf(overrides, pose, part.slot);
    const std::int32_t index = frame != nullptr ? kNone : pose.attachments[part.slot];
    const Shape* shape = nullptr;
    if (frame == nullptr) {
      const Attachment& attachment = rig.attachments[index];
      frame = &shownFrameOf(rig, overrides, pose, part.slot);
      if (attachment.shape != kNone) shape = &rig.shapes[attachment.shape];
    }
    const std::span<const Vec2> positions = placeAttachment(lane, part.slot, clipper.positionScratch);
    growTo(clipper.uvScratch, positions.size() + kBlockVertices);
    mapUvs(rig.compiled->kernels, *frame, shape, reinterpret_cast<float*>(clipper.uvScratch.data()));
    const Vec2* const uvs = clipper.uvScratch.data();
    if (part.clipSlot == kNone) {
      clipper.pass(positions.data(), uvs,
                   shape != nullptr ? std::span(shape->triangles) : std::span<const std::uint16_t>(kRegionTriangles));
    } else {
      shape != nullptr ? clipper.clip(positions, uvs, shape->triangles) : clipper.clipRegion(positions.data(), uvs);
    }

    PackedRun& run = runs_[part.run];
    run.first = end_;
    run.quads = 0;
    for (const std::uint32_t size : clipper.sizes()) run.quads += (size - 1) / 2;
    run.triangles = static_cast<std::uint32_t>(clipper.vertices().size() - (2 * clipper.sizes().size()));
    if (!extend(1 + (4 * std::size_t{run.quads}))) return false;
    texels_[run.first] = {slotColor(puppet, pose, part.slot, index).value_or(0), packedDark(rig, pose, part.slot), 0,
                          0};
    writeFans(clipper, texels_.data() + run.first + 1);
  }
  return true;
}

Rect PosePacker::looseBounds(const RigData& rig) const {
  Vec2 low(std::numeric_limits<float>::infinity()), high = -low;
  const auto* matrix = reinterpret_cast<const std::byte*>(texels_.data() + firstMatrix());
  forEachPackedBone(texels_.data(), boneGroups_, [&](std::size_t first, std::size_t offset) {
    const std::size_t bone = first + offset;
    std::array<float, kWorldFloats> stored;
    std::memcpy(stored.data(), std::exchange(matrix, matrix + sizeof stored), sizeof stored);
    if (rig.bones[bone].reach < 0) return;
    const Affine world = storedWorld(stored.data());
    const Vec2 extent =
        Vec2(std::abs(world.a) + std::abs(world.b), std::abs(world.c) + std::abs(world.d)) * rig.bones[bone].reach;
    low = glm::min(low, world.position() - extent);
    high = glm::max(high, world.position() + extent);
  });
  // A game's own image lies outside any reach.
  for (const LoosePart& part : loose_) {
    const PackedRun& run = runs_[part.run];
    for (const Texel& corner : std::span(texels_).subspan(run.first + 1, 4 * std::size_t{run.quads})) {
      const Vec2 point(std::bit_cast<float>(corner[0]), std::bit_cast<float>(corner[1]));
      low = glm::min(low, point);
      high = glm::max(high, point);
    }
  }
  return low.x <= high.x ? Rect::between(low, high) : Rect{};
}

}  // namespace butai::rig

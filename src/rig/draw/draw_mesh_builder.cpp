// A part is patched where it lies if its triangles and page stay the same. From the first part for which that fails,
// all is cut off and made again.

#include "rig/draw/draw_mesh_builder.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "butai/core/internal/scramble.hpp"
#include "rig/draw/slot_look.hpp"

namespace butai::rig {
namespace {

std::uint64_t hashOf(const void* points, std::uint32_t world, std::uint32_t output) {
  return scrambled((reinterpret_cast<std::uintptr_t>(points) * kGoldenRatio) ^ ((std::uint64_t{output} << 32) | world));
}

/// Walks a puppet's slots in draw order, keeping the parts that are still right and making the rest.
class DrawMeshBuilder {
 public:
  DrawMeshBuilder(DrawMesh& drawMesh, const PuppetState& puppet, Pose& pose, const SlotColors& colors)
      : out_(drawMesh),
        triangles_(drawMesh.triangles),
        puppet_(puppet),
        rig_(*puppet.data),
        pose_(pose),
        colors_(colors),
        overrides_(slotOverridesOf(puppet)) {}

  void rebuild() {
    out_.firstClipped = DrawMesh::kNoPart;
    const std::span<const std::uint16_t> order = pose_.order(rig_);
    const std::uint8_t* active = puppet_.program->plan.activeBones.data();
    const auto count = static_cast<std::uint32_t>(rig_.slots.size());
    for (std::uint32_t place = 0; place < count; ++place) {
      if (clipSlot_ == kNone && overrides_ == nullptr) place = passUnchanged(place, order);
      if (place == count) break;
      const std::uint32_t slot = order.empty() ? place : order[place];
      if (active[rig_.slots[slot].bone] != 0 && !visit(slot, place)) continue;
      if (static_cast<std::int32_t>(slot) == clipEnd_) clipSlot_ = kNone;
    }
    out_.truncate(kept_);
    hashJobs();
    if (puppet_.program->pruning.allowsPartialPoses) findBones();
  }

 private:
  /// Passes the slots that show nothing, or just what the next part already is. Returns the place of the first other.
  std::uint32_t passUnchanged(std::uint32_t place, std::span<const std::uint16_t> order) {
    const std::span<const std::int32_t> shown = pose_.attachments;
    const std::span<const PartSource> sources = triangles_.sources;
    std::size_t kept = kept_;
    for (; place < shown.size(); ++place) {
      const std::uint32_t slot = order.empty() ? place : order[place];
      if (shown[slot] == kNone) continue;
      if (kept == sources.size()) break;
      const PartSource& source = sources[kept];
      if (source.attachment != shown[slot] || source.place != place || source.clipSlot != kNone ||
          source.frame != pose_.frameOf(slot) || colors_.faded(slot)) {
        break;
      }
      ++kept;
    }
    kept_ = kept;
    return place;
  }

  /// False if the slot shows a clipping attachment, and so does not end a clip afterwards.
  bool visit(std::uint32_t slot, std::uint32_t place) {
    if (overrides_ != nullptr && !overrides_[slot].visible) return true;
    const Frame* const looseFrame = looseFrameOf(overrides_, pose_, slot);
    const bool loose = looseFrame != nullptr;
    const std::int32_t index = loose ? kNone : pose_.attachments[slot];
    if (!loose && index == kNone) return true;
    const Attachment* const attachment = loose ? nullptr : &rig_.attachments[index];
    if (!loose && attachment->kind == AttachmentKind::Clipping) {
      if (clipSlot_ == kNone || (rig_.rules.clipsMayFollowDirectly && static_cast<std::int32_t>(slot) == clipEnd_)) {
        clipSlot_ = static_cast<std::int32_t>(slot);
        clipEnd_ = attachment->endSlot;
      }
      return false;
    }
    if (colors_.faded(slot) || (!loose && !attachment->drawable())) return true;
    const PartSource source = {index, clipSlot_, static_cast<std::uint16_t>(slot), static_cast<std::uint16_t>(place),
                               static_cast<std::int16_t>(pose_.frameOf(slot))};
    const Frame& frame = loose ? *looseFrame : shownFrameOf(rig_, overrides_, pose_, slot);
    const Shape* const shape = loose || attachment->shape == kNone ? nullptr : &rig_.shapes[attachment->shape];
    if (clipSlot_ != kNone && !out_.clips()) out_.firstClipped = static_cast<std::uint32_t>(kept_);
    if (kept_ == triangles_.sources.size() || !patch(source, frame, shape)) add(source, frame, shape);
    ++kept_;
    return true;
  }

  /// Brings the slot's part up to date where it lies. False if that would move other parts.
  bool patch(const PartSource& shown, const Frame& frame, const Shape* shape) {
    PartSource& source = triangles_.sources[kept_];
    DrawPart& part = triangles_.parts[kept_];
    if (source.slot != shown.slot) return false;
    if (source.attachment != shown.attachment || source.frame != shown.frame) {
      if (source.attachment == kNone || shown.attachment == kNone ||
          triangles_.batches[part.batch].page != frame.page ||
          rig_.attachments[source.attachment].shape != rig_.attachments[shown.attachment].shape) {
        return false;
      }
      part.attachment = rig_.attachmentInfos[shown.attachment].name;
      if (shape == nullptr) {
        out_.regions[out_.jobsBefore[kept_].regions].corners = frame.corners.data();
        out_.regionsHash = 0;
      }
      // Whole blocks are written, which may reach into the next part.
      Vec2* const end = triangles_.uvs.data() + part.firstVertex + part.vertexCount;
      std::array<Vec2, kBlockVertices> following;
      std::copy_n(end, following.size(), following.begin());
      writeUvs(frame, shape, part.firstVertex);
      std::ranges::copy(following, end);
    }
    source = {shown.attachment, shown.clipSlot, shown.slot, shown.place, shown.frame, source.batchHasDark};
    part.order = shown.place;
    return true;
  }

  void add(PartSource source, const Frame& frame, const Shape* shape) {
    if (kept_ != triangles_.sources.size()) out_.truncate(kept_);
    const SlotData& slot = rig_.slots[source.slot];
    const std::uint32_t firstVertex = triangles_.vertexCount, firstIndex = triangles_.indexCount;
    const auto vertices = shape != nullptr ? shape->vertexCount : static_cast<std::uint32_t>(kBlockVertices);
    const auto indices =
        static_cast<std::uint32_t>(shape != nullptr ? shape->triangles.size() : kRegionTriangles.size());
    const std::uint16_t base = triangles_.extend(frame.page, slot.blend, slot.darkValue != kNone, vertices, indices);
    source.batchHasDark = triangles_.batches.back().hasDark;
    triangles_.sources.push_back(source);
    triangles_.parts.push_back(
        {source.attachment == kNone ? std::string_view() : rig_.attachmentInfos[source.attachment].name, source.slot,
         source.place, static_cast<std::uint32_t>(triangles_.batches.size() - 1), firstVertex, vertices, firstIndex,
         indices});
    out_.jobsBefore.push_back(
        {static_cast<std::uint32_t>(out_.regions.size()), static_cast<std::uint32_t>(out_.meshes.size())});
    writeUvs(frame, shape, firstVertex);
    const auto writeIndices = [&](const auto& triangles) {
      std::ranges::transform(triangles, triangles_.indices.begin() + firstIndex,
                             [base](std::uint16_t index) { return static_cast<std::uint16_t>(index + base); });
    };
    if (shape != nullptr) {
      writeIndices(shape->triangles);
      out_.meshes.push_back({shape, slot.bone * kWorldFloats, 2 * firstVertex, slot.deform,
                             puppet_.program->skinsInLanes[shape - rig_.shapes.data()] != 0});
      out_.meshesHash = 0;
    } else {
      writeIndices(kRegionTriangles);
      out_.regions.push_back({frame.corners.data(), slot.bone * kWorldFloats, 2 * firstVertex});
      out_.regionsHash = 0;
    }
  }

  void writeUvs(const Frame& frame, const Shape* shape, std::size_t firstVertex) const {
    mapUvs(rig_.compiled->kernels, frame, shape, reinterpret_cast<float*>(triangles_.uvs.data() + firstVertex));
  }

  /// Changing a list of jobs clears its hash. That is a sum, whose terms do not wait for each other.
  void hashJobs() {
    std::uint64_t ofMeshes = out_.meshesHash, ofRegions = out_.regionsHash;
    if (ofMeshes == 0) {
      for (const MeshJob& job : out_.meshes)
        ofMeshes += scrambled(hashOf(job.shape, job.world, job.output) + static_cast<std::uint32_t>(job.deform));
    }
    if (ofRegions == 0) {
      for (const RegionJob& job : out_.regions) ofRegions += hashOf(job.corners, job.world, job.output);
    }
    out_.meshesHash = ofMeshes;
    out_.regionsHash = ofRegions;
  }

  void findBones() {
    SmallSet bones;
    const auto addShape = [&](const Shape& shape, std::size_t bone) {
      if (!shape.weighted()) return bones.add(bone);
      bones |= puppet_.program->pruning.bonesOfShapes[&shape - rig_.shapes.data()];
    };
    for (const RegionJob& job : out_.regions) bones.add(job.world / kWorldFloats);
    for (const MeshJob& job : out_.meshes) addShape(*job.shape, job.world / kWorldFloats);
    for (std::size_t part = out_.firstClipped; part < kept_; ++part) {
      if (const std::int32_t slot = triangles_.sources[part].clipSlot; slot != kNone)
        addShape(rig_.shapes[rig_.attachments[pose_.attachments[slot]].shape], rig_.slots[slot].bone);
    }
    out_.bones = bones;
  }

  DrawMesh& out_;
  TriangleList& triangles_;
  const PuppetState& puppet_;
  const RigData& rig_;
  Pose& pose_;
  const SlotColors& colors_;
  const SlotOverride* overrides_;
  std::size_t kept_ = 0;
  std::int32_t clipSlot_ = kNone, clipEnd_ = kNone;
};

}  // namespace

void rebuild(DrawMesh& drawMesh, const PuppetState& puppet, Pose& pose, const SlotColors& colors) {
  DrawMeshBuilder(drawMesh, puppet, pose, colors).rebuild();
}

}  // namespace butai::rig

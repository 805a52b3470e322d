// Brings a draw mesh up to date with a puppet's slots. A part is patched where it lies if its triangles and page stay
// the same. From the first part for which that fails, all is cut off and made again. Each change is told to the
// ChangeLog.

#include "rig/draw/draw_mesh_builder.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <optional>
#include <utility>

#include "butai/core/internal/scramble.hpp"
#include "rig/draw/geometry.hpp"
#include "rig/kernels/kernels.hpp"
#include "rig/pose/puppet_state.hpp"

namespace butai::rig {
namespace {

constexpr std::uint32_t kMostBatchVertices = 65'535;
constexpr std::array<std::uint16_t, 6> kRegionTriangles = {0, 1, 2, 2, 3, 0};

template <class Points>
float* floatsOf(Points& points, std::size_t first = 0) {
  return reinterpret_cast<float*>(points.data() + first);
}

std::uint64_t hashOf(const void* points, std::uint32_t world, std::uint32_t output) {
  return scrambled((reinterpret_cast<std::uintptr_t>(points) * kGoldenRatio) ^ ((std::uint64_t{output} << 32) | world));
}

/// Four at a time, where std::fill would go byte by byte.
void fillColors(Rgba8* colors, std::size_t count, std::uint32_t word) {
  const std::array block = {word, word, word, word};
  if (count < block.size()) return std::fill(colors, colors + count, std::bit_cast<Rgba8>(word));
  for (std::size_t at = 0; at + block.size() < count; at += block.size())
    std::memcpy(static_cast<void*>(colors + at), block.data(), sizeof block);
  std::memcpy(static_cast<void*>(colors + count - block.size()), block.data(), sizeof block);
}

/// Walks a puppet's slots in draw order, keeping the parts that are still right and making the rest.
class DrawMeshBuilder {
 public:
  DrawMeshBuilder(DrawTarget target, const Lane& lane, Workspace& workspace)
      : out_(target.drawMesh),
        positions_(target.positions),
        log_(target.log),
        lane_(lane),
        puppet_(*lane.puppet),
        rig_(*puppet_.data),
        kernels_(rig_.compiled->kernels),
        pose_(puppet_.shown()),
        clipper_(workspace.clipper),
        overrides_(puppet_.extras && !puppet_.extras->slotOverrides.empty() ? puppet_.extras->slotOverrides.data()
                                                                            : nullptr) {}

  bool recolor() {
    for (const std::uint32_t slot : out_.faded) {
      if (colorChanged(slot) && colorOf(slot, pose_.attachments[slot])) return false;
    }
    const std::span<const Source> sources = out_.sources;
    const auto isChanged = [this](const Source& source) { return colorChanged(source.slot); };
    for (auto source = sources.begin(); (source = std::find_if(source, sources.end(), isChanged)) != sources.end();
         ++source) {
      const std::optional<std::uint32_t> color = colorOf(source->slot, source->attachment);
      if (!color) return false;
      paint(source - sources.begin(), *color, false);
    }
    return true;
  }

  bool rebuild() {
    out_.faded.clear();
    out_.followsPose = false;
    const std::span<const std::uint16_t> order = pose_.order(rig_);
    const std::uint8_t* active = puppet_.program->plan.activeBones.data();
    const auto count = static_cast<std::uint32_t>(rig_.slots.size());
    for (std::uint32_t place = 0; place < count; ++place) {
      if (!clipping_ && overrides_ == nullptr) place = passUnchanged(place, order);
      if (place == count) break;
      const std::uint32_t slot = order.empty() ? place : order[place];
      if (active[rig_.slots[slot].bone] != 0 && !visit(slot, place)) continue;
      if (static_cast<std::int32_t>(slot) == clipEnd_) clipping_ = false;
    }
    out_.truncate(kept_, log_);
    hashJobs();
    if (ranJobs_) runJobs();
    return ranJobs_;
  }

 private:
  using Source = DrawMesh::Source;

  struct Shown {
    std::uint32_t slot, place;
    std::int32_t index;  ///< The attachment's, or kNone for a loose image.
    const Attachment* attachment;
    const Frame* frame;
    std::uint32_t color;
  };

  [[nodiscard]] bool colorChanged(std::size_t slot) const { return pose_.changedColors.has(slot); }

  /// Runs the jobs that have not run yet.
  void runJobs() {
    const SkinTarget target = {lane_.world, lane_.deforms, floatsOf(positions_),
                               std::span(out_.regions).subspan(regionsDone_)};
    kernels_.skin(std::span(out_.meshes).subspan(meshesDone_), {&target, 1});
    ranJobs_ = true;
    meshesDone_ = out_.meshes.size();
    regionsDone_ = out_.regions.size();
  }

  /// Passes the slots that show nothing, or just what the next part already is. Returns the place of the first other.
  std::uint32_t passUnchanged(std::uint32_t place, std::span<const std::uint16_t> order) {
    const std::span<const std::int32_t> shown = pose_.attachments;
    const Source *source = out_.sources.data() + kept_, *const end = out_.sources.data() + out_.sources.size();
    const bool colorsChanged = pose_.colorsChanged;
    for (; place < shown.size(); ++place) {
      const std::uint32_t slot = order.empty() ? place : order[place];
      if (shown[slot] == kNone) continue;
      if (source == end || source->attachment != shown[slot] || source->place != place ||
          source->frame != pose_.frameOf(slot) || (colorsChanged && colorChanged(source->slot))) {
        break;
      }
      ++source;
    }
    kept_ = source - out_.sources.data();
    return place;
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

  [[nodiscard]] Color keyedColor(std::size_t at) const {
    Color color;
    std::memcpy(static_cast<void*>(&color), &pose_.values[at], sizeof color);
    return color;
  }

  /// An Rgba8, or nothing if the alpha is 0. A Color would be passed on in halves, and loading it whole would stall.
  [[nodiscard]] std::optional<std::uint32_t> colorOf(std::uint32_t slot, std::int32_t attachment) const {
    static constexpr Color kWhite;
    const Color color = keyedColor(rig_.slots[slot].colorValue) * puppet_.color *
                        *(attachment != kNone ? &rig_.attachments[attachment].color : &kWhite) *
                        *(overrides_ != nullptr ? &overrides_[slot].tint : &kWhite);
    const auto bytes = std::bit_cast<std::uint32_t>(color.bytes());
    return color.a > 0 ? std::optional(bytes) : std::nullopt;
  }

  [[nodiscard]] std::uint32_t darkOf(std::uint32_t slot) const {
    constexpr auto kBlack = std::bit_cast<std::uint32_t>(Rgba8{0, 0, 0, 255});
    const std::int32_t at = rig_.slots[slot].darkValue;
    return at == kNone ? kBlack : std::bit_cast<std::uint32_t>(keyedColor(at).bytes()) | kBlack;
  }

  /// False if the slot shows a clipping attachment, and so does not end a clip afterwards.
  bool visit(std::uint32_t slot, std::uint32_t place) {
    if (overrides_ != nullptr && !overrides_[slot].visible) return true;
    if (overrides_ != nullptr && overrides_[slot].image) {
      const std::optional<std::uint32_t> color = colorOf(slot, kNone);
      // A faded picture has no attachment to be judged by, so every update looks at it again.
      out_.followsPose = out_.followsPose || !color;
      if (color) draw({slot, place, kNone, nullptr, &*overrides_[slot].image, *color});
      return true;
    }
    const std::int32_t index = pose_.attachments[slot];
    if (index == kNone) return true;
    const Attachment& attachment = rig_.attachments[index];
    if (attachment.drawable()) {
      const std::optional<std::uint32_t> color = colorOf(slot, index);
      color ? draw({slot, place, index, &attachment, &rig_.frameOf(attachment, pose_.frameOf(slot)), *color})
            : out_.faded.push_back(slot);
    }
    if (attachment.kind != AttachmentKind::Clipping) return true;
    if (clipping_ && (!rig_.rules.clipsMayFollowDirectly || static_cast<std::int32_t>(slot) != clipEnd_)) return false;
    clipping_ = true;
    clipOpened_ = false;
    clipSlot_ = slot;
    clipEnd_ = attachment.endSlot;
    return false;
  }

  void draw(const Shown& shown) {
    const bool isMesh = shown.attachment != nullptr && shown.attachment->shape != kNone;
    const Shape* shape = isMesh ? &rig_.shapes[shown.attachment->shape] : nullptr;
    if (!clipping_ && kept_ < out_.sources.size() && out_.sources[kept_].slot == shown.slot && patch(shown, shape))
      return;
    out_.truncate(kept_, log_);
    clipping_ ? addClipped(shown, shape) : addWhole(shown, shape);
  }

  /// Brings the slot's part up to date where it lies. False if that would move other parts.
  bool patch(const Shown& shown, const Shape* shape) {
    Source& source = out_.sources[kept_];
    const auto frame = static_cast<std::int16_t>(pose_.frameOf(shown.slot));
    if (source.attachment != shown.index || source.frame != frame) {
      DrawPart& part = out_.parts[kept_];
      if (source.attachment < 0 || shown.index < 0 || out_.batches[part.batch].page != shown.frame->page ||
          rig_.attachments[source.attachment].shape != shown.attachment->shape) {
        return false;
      }
      source.attachment = shown.index;
      source.frame = frame;
      part.attachment = rig_.attachmentInfos[shown.index].name;
      if (shape == nullptr) {
        out_.regions[out_.partOffsets[kept_].regions].corners = shown.frame->corners.data();
        out_.regionsHash = 0;
        writeUvs(*shown.frame, shape, floatsOf(out_.uvs, part.firstVertex));
      } else {
        growTo(clipper_.uvScratch, shape->uvs.size());
        writeUvs(*shown.frame, shape, floatsOf(clipper_.uvScratch));
        std::copy_n(clipper_.uvScratch.begin(), part.vertexCount, out_.uvs.begin() + part.firstVertex);
      }
      log_.note({source.firstVertex, source.vertexCount});
    }
    if (std::exchange(source.place, static_cast<std::uint16_t>(shown.place)) != shown.place) {
      out_.parts[kept_].order = shown.place;
      log_.touch();
    }
    paint(kept_++, shown.color, false);
    return true;
  }

  void paint(std::size_t index, std::uint32_t color, bool fresh) {
    Source& source = out_.sources[index];
    const auto fill = [&](Pooled<Rgba8>& colors, std::uint32_t& known, std::uint32_t bytes) {
      if (std::exchange(known, bytes) == bytes && !fresh) return;
      fillColors(colors.data() + source.firstVertex, source.vertexCount, bytes);
      fresh ? log_.touch() : log_.note({source.firstVertex, source.vertexCount});
    };
    fill(out_.colors, source.color, color);
    if (rig_.hasDark) fill(out_.darkColors, source.dark, darkOf(source.slot));
  }

  /// Appends a part with its colours, and returns the number of its first vertex within its batch.
  std::uint16_t addPart(const Shown& shown, std::uint32_t vertices, std::uint32_t indices) {
    const SlotData& slot = rig_.slots[shown.slot];
    Pooled<DrawBatch>& batches = out_.batches;
    if (batches.empty() || batches.back().page != shown.frame->page || batches.back().blend != slot.blend ||
        batches.back().vertexCount + vertices > kMostBatchVertices) {
      batches.push_back({.page = shown.frame->page,
                         .blend = slot.blend,
                         .firstVertex = out_.vertexCount,
                         .firstIndex = out_.indexCount});
    }
    DrawBatch& batch = batches.back();
    batch.hasDark = batch.hasDark || slot.darkValue != kNone;
    out_.parts.push_back({shown.index == kNone ? std::string_view() : rig_.attachmentInfos[shown.index].name,
                          shown.slot, shown.place, static_cast<std::uint32_t>(batches.size() - 1), out_.vertexCount,
                          vertices, out_.indexCount, indices, clipping_});
    out_.sources.push_back({clipping_ ? Source::kClipped : shown.index,
                            static_cast<std::uint16_t>(shown.slot),
                            static_cast<std::uint16_t>(shown.place),
                            {},
                            {},
                            static_cast<std::int16_t>(pose_.frameOf(shown.slot)),
                            out_.vertexCount,
                            vertices});
    out_.partOffsets.push_back({static_cast<std::uint32_t>(out_.regions.size()),
                                static_cast<std::uint32_t>(out_.meshes.size()), batch.hasDark});
    out_.vertexCount += vertices;
    out_.indexCount += indices;
    growTo(positions_, roomFor(out_.vertexCount));
    if (roomFor(out_.vertexCount) > out_.uvs.size() || out_.indexCount > out_.indices.size())
      out_.makeRoom({out_.vertexCount, out_.indexCount}, rig_.hasDark);
    paint(kept_++, shown.color, true);
    batch.indexCount += indices;
    return static_cast<std::uint16_t>(std::exchange(batch.vertexCount, batch.vertexCount + vertices));
  }

  void writeUvs(const Frame& frame, const Shape* shape, float* uvs) const {
    const Affine to = frame.toUv;
    if (shape == nullptr) {
      // The corners from the bottom left, clockwise.
      const std::array corners = {to.x + to.b,        to.y + to.d,       to.x, to.y, to.x + to.a, to.y + to.c,
                                  to.x + to.a + to.b, to.y + to.c + to.d};
      std::ranges::copy(corners, uvs);
      return;
    }
    const std::array<float, kWorldFloats> matrix = {to.a, to.d, to.c, to.b, to.x, to.y};
    kernels_.transform({reinterpret_cast<const float*>(shape->uvs.data()), 2 * shape->uvs.size()}, matrix.data(), uvs);
  }

  void addWhole(const Shown& shown, const Shape* shape) {
    const SlotData& slot = rig_.slots[shown.slot];
    const std::uint32_t firstVertex = out_.vertexCount, firstIndex = out_.indexCount;
    const auto addTriangles = [&](std::uint32_t vertices, const auto& triangles) {
      const std::uint16_t base = addPart(shown, vertices, static_cast<std::uint32_t>(triangles.size()));
      std::ranges::transform(triangles, out_.indices.begin() + firstIndex,
                             [base](std::uint16_t index) { return static_cast<std::uint16_t>(index + base); });
      writeUvs(*shown.frame, shape, floatsOf(out_.uvs, firstVertex));
    };
    if (shape != nullptr) {
      addTriangles(shape->vertexCount, shape->triangles);
      out_.meshes.push_back({shape, slot.bone * kWorldFloats, 2 * firstVertex, slot.deform});
      out_.meshesHash = 0;
    } else {
      addTriangles(kBlockVertices, kRegionTriangles);
      out_.regions.push_back({shown.frame->corners.data(), slot.bone * kWorldFloats, 2 * firstVertex});
      out_.regionsHash = 0;
    }
  }

  void addClipped(const Shown& shown, const Shape* shape) {
    out_.followsPose = true;
    if (!std::exchange(clipOpened_, true)) {
      const Attachment& clip = rig_.attachments[pose_.attachments[clipSlot_]];
      clipper_.open(placeAttachment(lane_, clipSlot_, clipper_.positionScratch), clip.convex, clip.inverse);
    }
    const std::span<const Vec2> placed = placeAttachment(lane_, shown.slot, clipper_.positionScratch);
    growTo(clipper_.uvScratch, placed.size() + kBlockVertices);
    writeUvs(*shown.frame, shape, floatsOf(clipper_.uvScratch));
    clipper_.clip(placed, clipper_.uvScratch,
                  shape != nullptr ? std::span(shape->triangles) : std::span<const std::uint16_t>(kRegionTriangles));
    if (clipper_.sizes.empty()) return;
    // An earlier mesh could write past its end into these vertices.
    runJobs();
    std::span<const Clipper::Vertex> vertices = clipper_.vertices;
    for (std::span<const std::uint32_t> sizes = clipper_.sizes; !sizes.empty();) {
      std::uint32_t polygons = 0, count = 0;
      while (polygons < sizes.size() && (polygons == 0 || count + sizes[polygons] <= kMostBatchVertices))
        count += sizes[polygons++];
      if (count <= kMostBatchVertices) addPolygons(shown, vertices.first(count), sizes.first(polygons));
      vertices = vertices.subspan(count);
      sizes = sizes.subspan(polygons);
    }
  }

  void addPolygons(const Shown& shown, std::span<const Clipper::Vertex> vertices,
                   std::span<const std::uint32_t> sizes) {
    std::uint32_t at = out_.vertexCount, index = out_.indexCount;
    std::uint32_t hub = addPart(shown, static_cast<std::uint32_t>(vertices.size()),
                                static_cast<std::uint32_t>(3 * (vertices.size() - (2 * sizes.size()))));
    for (const Clipper::Vertex& vertex : vertices) {
      positions_[at] = {vertex.x, vertex.y};
      out_.uvs[at++] = {vertex.z, vertex.w};
    }
    for (const std::uint32_t size : sizes) {
      for (std::uint32_t corner = 2; corner < size; ++corner) {
        for (const std::uint32_t vertex : {hub, hub + corner - 1, hub + corner})
          out_.indices[index++] = static_cast<std::uint16_t>(vertex);
      }
      hub += size;
    }
  }

  DrawMesh& out_;
  Pooled<Vec2>& positions_;
  ChangeLog& log_;
  const Lane& lane_;
  PuppetState& puppet_;
  const RigData& rig_;
  const Kernels& kernels_;
  Pose& pose_;
  Clipper& clipper_;
  const SlotOverride* overrides_;
  std::size_t kept_ = 0, meshesDone_ = 0, regionsDone_ = 0;
  bool clipping_ = false, clipOpened_ = false, ranJobs_ = false;
  std::uint32_t clipSlot_ = 0;
  std::int32_t clipEnd_ = kNone;
};

}  // namespace

bool recolor(DrawTarget target, const Lane& lane, Workspace& workspace) {
  return DrawMeshBuilder(target, lane, workspace).recolor();
}

bool rebuild(DrawTarget target, const Lane& lane, Workspace& workspace) {
  return DrawMeshBuilder(target, lane, workspace).rebuild();
}

std::span<const Vec2> placeAttachment(const Lane& lane, std::size_t slot, std::vector<Vec2>& vertices) {
  PuppetState& puppet = *lane.puppet;
  const RigData& rig = *puppet.data;
  const Pose& pose = puppet.shown();
  const std::uint32_t world = rig.slots[slot].bone * kWorldFloats;
  const auto place = [&](std::size_t count, std::span<const MeshJob> mesh, std::span<const RegionJob> region) {
    growTo(vertices, count + kBlockVertices);
    const SkinTarget target = {lane.world, lane.deforms, floatsOf(vertices), region};
    rig.compiled->kernels.skin(mesh, {&target, 1});
    return std::span<const Vec2>(vertices).first(count);
  };
  const auto placeFrame = [&](const Frame& frame) {
    return place(kBlockVertices, {}, std::array{RegionJob{frame.corners.data(), world, 0}});
  };
  if (puppet.extras && !puppet.extras->slotOverrides.empty() && puppet.extras->slotOverrides[slot].image)
    return placeFrame(*puppet.extras->slotOverrides[slot].image);
  if (pose.attachments[slot] == kNone) return {};
  const Attachment& attachment = rig.attachments[pose.attachments[slot]];
  if (attachment.kind == AttachmentKind::Region) return placeFrame(rig.frameOf(attachment, pose.frameOf(slot)));
  if (attachment.shape == kNone) return {};
  const Shape& shape = rig.shapes[attachment.shape];
  return place(shape.vertexCount, std::array{MeshJob{&shape, world, 0, rig.slots[slot].deform}}, {});
}

}  // namespace butai::rig

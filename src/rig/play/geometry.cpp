#include "rig/play/geometry.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "rig/kernels/kernels.hpp"
#include "rig/play/puppet_state.hpp"

namespace butai::rig {
namespace {

constexpr std::uint32_t kMostBatchVertices = 65'535;
constexpr std::array<std::uint16_t, 6> kRegionTriangles = {0, 1, 2, 2, 3, 0};
constexpr std::array<float, kBlockFloats> kRegionUvs = {0, 1, 0, 0, 1, 0, 1, 1};

float* floatsOf(std::vector<Vec2>& points, std::size_t first = 0) {
  return reinterpret_cast<float*>(points.data() + first);
}

template <class T>
void growTo(std::vector<T>& items, std::size_t size) {
  if (items.size() < size) items.resize(std::max(size, items.size() * 2));
}

}  // namespace

/// Walks a puppet's slots in draw order, keeping the parts that are still right and making the rest.
class Geometry::Builder {
 public:
  Builder(Geometry& out, PuppetState& puppet, Workspace& workspace)
      : out_(out),
        puppet_(puppet),
        rig_(*puppet.data),
        kernels_(rig_.compiled->kernels),
        pose_(puppet.shown()),
        clipper_(workspace.clipper),
        looks_(puppet.rare && !puppet.rare->looks.empty() ? puppet.rare->looks.data() : nullptr) {}

  /// Updates the colours alone. False if some slot has faded out or in, which changes the layout.
  bool recolor() {
    for (const std::uint32_t slot : out_.faded_) {
      if (colorOf(slot, &rig_.attachments[pose_.attachments[slot]]).a > 0) return false;
    }
    for (std::size_t part = 0; part < out_.parts_.size(); ++part) {
      const std::uint32_t slot = out_.parts_[part].slot;
      const Color color = colorOf(slot, out_.sources_[part].attachment);
      if (!(color.a > 0)) return false;
      paint(part, color, false);
    }
    return true;
  }

  void layOut() {
    out_.reserve(puppet_.outfit->drawSizes, rig_.hasDark);
    out_.faded_.clear();
    out_.volatile_ = false;
    const std::span<const std::uint16_t> order = pose_.order(rig_);
    const std::uint8_t* active = puppet_.program->plan.activeBones.data();
    const std::int32_t* shown = pose_.attachments.data();
    const auto count = static_cast<std::uint32_t>(rig_.slots.size());
    for (std::uint32_t place = 0; place < count; ++place) {
      const std::uint32_t slot = order.empty() ? place : order[place];
      const bool mayShow = (shown[slot] != kNone || looks_ != nullptr) && active[rig_.slots[slot].bone] != 0;
      if (mayShow && !visit(slot, place)) continue;
      if (static_cast<std::int32_t>(slot) == clipEnd_) clipping_ = false;
    }
    out_.truncate(kept_);
  }

  /// Runs the jobs that have not run yet.
  void runJobs() {
    kernels_.skin(std::span(out_.meshes).subspan(meshesDone_), std::span(out_.regions).subspan(regionsDone_),
                  puppet_.world.data(), pose_.deforms.data(), floatsOf(out_.positions));
    meshesDone_ = out_.meshes.size();
    regionsDone_ = out_.regions.size();
  }

 private:
  struct Shown {
    std::uint32_t slot, place;
    std::int32_t index;  ///< The attachment's, or kNone for a loose image.
    const Attachment* attachment;
    const Frame* frame;
    Color color;
  };

  [[nodiscard]] Color colorOf(std::uint32_t slot, const Attachment* attachment) const {
    const float* keyed = &pose_.values[rig_.slots[slot].colorValue];
    Color color = Color{keyed[0], keyed[1], keyed[2], keyed[3]} * puppet_.color;
    if (attachment != nullptr) color = color * attachment->color;
    return looks_ != nullptr ? color * looks_[slot].tint : color;
  }

  /// False if the slot shows a clipping attachment, and so does not end a clip afterwards.
  bool visit(std::uint32_t slot, std::uint32_t place) {
    if (looks_ != nullptr && !looks_[slot].visible) return true;
    if (looks_ != nullptr && looks_[slot].image) {
      const Color color = colorOf(slot, nullptr);
      // A faded picture has no attachment to be judged by, so every update looks at it again.
      out_.volatile_ = out_.volatile_ || !(color.a > 0);
      if (color.a > 0) draw({slot, place, kNone, nullptr, &*looks_[slot].image, color});
      return true;
    }
    const std::int32_t index = pose_.attachments[slot];
    if (index == kNone) return true;
    const Attachment& attachment = rig_.attachments[index];
    if (attachment.drawable()) {
      const Color color = colorOf(slot, &attachment);
      color.a > 0 ? draw({slot, place, index, &attachment, &rig_.frameOf(attachment, pose_.frameOf(slot)), color})
                  : out_.faded_.push_back(slot);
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
    if (!clipping_ && kept_ < out_.parts_.size()) {
      DrawPart& part = out_.parts_[kept_];
      if (out_.sources_[kept_].frame == shown.frame && part.slot == shown.slot && !part.clipped) {
        if (std::exchange(part.order, shown.place) != shown.place) ++out_.revision_;
        paint(kept_++, shown.color, false);
        return;
      }
    }
    out_.truncate(kept_);
    const Shape* shape = shown.attachment != nullptr && shown.attachment->shape != kNone
                             ? &rig_.shapes[shown.attachment->shape]
                             : nullptr;
    clipping_ ? addClipped(shown, shape) : addWhole(shown, shape);
  }

  void paint(std::size_t index, Color color, bool fresh) {
    const DrawPart& part = out_.parts_[index];
    Source& source = out_.sources_[index];
    const auto fill = [&](std::vector<Rgba8>& colors, Rgba8& known, Rgba8 bytes) {
      if (!fresh && bytes == known) return;
      known = bytes;
      std::fill_n(colors.begin() + part.firstVertex, part.vertexCount, bytes);
      ++out_.revision_;
    };
    fill(out_.colors_, source.color, color == Color{} ? Rgba8{255, 255, 255, 255} : color.bytes());
    if (!rig_.hasDark) return;
    const std::int32_t at = rig_.slots[part.slot].darkValue;
    const float* dark = at == kNone ? nullptr : &pose_.values[at];
    fill(out_.darkColors_, source.dark,
         dark == nullptr ? Rgba8{0, 0, 0, 255} : Color{dark[0], dark[1], dark[2], 1}.bytes());
  }

  /// Appends a part with its colours, and returns the number of its first vertex within its batch.
  std::uint16_t addPart(const Shown& shown, std::uint32_t vertices, std::uint32_t indices) {
    const SlotData& slot = rig_.slots[shown.slot];
    std::vector<DrawBatch>& batches = out_.batches_;
    if (batches.empty() || batches.back().page != shown.frame->page || batches.back().blend != slot.blend ||
        batches.back().vertexCount + vertices > kMostBatchVertices) {
      batches.push_back({.page = shown.frame->page,
                         .blend = slot.blend,
                         .firstVertex = out_.vertexCount,
                         .firstIndex = out_.indexCount_});
    }
    DrawBatch& batch = batches.back();
    batch.hasDark = batch.hasDark || slot.darkValue != kNone;
    out_.parts_.push_back({shown.index == kNone ? std::string_view() : rig_.attachmentInfos[shown.index].name,
                           shown.slot, shown.place, static_cast<std::uint32_t>(batches.size() - 1), out_.vertexCount,
                           vertices, out_.indexCount_, indices, clipping_});
    out_.sources_.push_back({shown.frame,
                             shown.attachment,
                             {},
                             {},
                             static_cast<std::uint32_t>(out_.regions.size()),
                             static_cast<std::uint32_t>(out_.meshes.size()),
                             batch.hasDark});
    out_.vertexCount += vertices;
    out_.indexCount_ += indices;
    if (out_.vertexCount + kBlockVertices > out_.positions.size() || out_.indexCount_ > out_.indices_.size()) {
      out_.reserve({out_.vertexCount, out_.indexCount_, 0}, rig_.hasDark);
    }
    paint(kept_++, shown.color, true);
    batch.indexCount += indices;
    return static_cast<std::uint16_t>(std::exchange(batch.vertexCount, batch.vertexCount + vertices));
  }

  void writeUvs(const Frame& frame, const Shape* shape, float* uvs) const {
    const Affine& to = frame.toUv;
    const std::array<float, kWorldFloats> matrix = {to.a, to.d, to.c, to.b, to.x, to.y};
    const std::span<const float> own =
        shape != nullptr ? std::span(reinterpret_cast<const float*>(shape->uvs.data()), 2 * shape->uvs.size())
                         : std::span<const float>(kRegionUvs);
    kernels_.transform(own, matrix.data(), uvs);
  }

  void addWhole(const Shown& shown, const Shape* shape) {
    const std::span<const std::uint16_t> triangles =
        shape != nullptr ? std::span(shape->triangles) : std::span<const std::uint16_t>(kRegionTriangles);
    const std::uint32_t firstVertex = out_.vertexCount, firstIndex = out_.indexCount_;
    const std::uint16_t base = addPart(shown, shape != nullptr ? shape->vertexCount : kBlockVertices,
                                       static_cast<std::uint32_t>(triangles.size()));
    writeUvs(*shown.frame, shape, floatsOf(out_.uvs_, firstVertex));
    std::ranges::transform(triangles, out_.indices_.begin() + firstIndex,
                           [base](std::uint16_t index) { return static_cast<std::uint16_t>(index + base); });
    const SlotData& slot = rig_.slots[shown.slot];
    if (shape != nullptr) {
      out_.meshes.push_back({shape, slot.bone * kWorldFloats, 2 * firstVertex, slot.deform});
    } else {
      out_.regions.push_back({shown.frame->corners.data(), slot.bone * kWorldFloats, 2 * firstVertex});
    }
  }

  void addClipped(const Shown& shown, const Shape* shape) {
    out_.volatile_ = true;
    if (!std::exchange(clipOpened_, true)) {
      const Attachment& clip = rig_.attachments[pose_.attachments[clipSlot_]];
      clipper_.open(placeAttachment(puppet_, clipSlot_, clipper_.positionScratch), clip.convex, clip.inverse);
    }
    const std::span<const Vec2> positions = placeAttachment(puppet_, shown.slot, clipper_.positionScratch);
    growTo(clipper_.uvScratch, positions.size() + kBlockVertices);
    writeUvs(*shown.frame, shape, floatsOf(clipper_.uvScratch));
    clipper_.clip(positions, clipper_.uvScratch,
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
    std::uint32_t at = out_.vertexCount, index = out_.indexCount_;
    std::uint32_t hub = addPart(shown, static_cast<std::uint32_t>(vertices.size()),
                                static_cast<std::uint32_t>(3 * (vertices.size() - (2 * sizes.size()))));
    for (const Clipper::Vertex& vertex : vertices) {
      out_.positions[at] = {vertex.x, vertex.y};
      out_.uvs_[at++] = {vertex.z, vertex.w};
    }
    for (const std::uint32_t size : sizes) {
      for (std::uint32_t corner = 2; corner < size; ++corner) {
        for (const std::uint32_t vertex : {hub, hub + corner - 1, hub + corner})
          out_.indices_[index++] = static_cast<std::uint16_t>(vertex);
      }
      hub += size;
    }
  }

  Geometry& out_;
  PuppetState& puppet_;
  const RigData& rig_;
  const Kernels& kernels_;
  Pose& pose_;
  Clipper& clipper_;
  const SlotLook* looks_;
  std::size_t kept_ = 0, meshesDone_ = 0, regionsDone_ = 0;
  bool clipping_ = false, clipOpened_ = false;
  std::uint32_t clipSlot_ = 0;
  std::int32_t clipEnd_ = kNone;
};

void Geometry::reserve(const DrawSizes& sizes, bool dark) {
  if (sizes.vertices + kBlockVertices > positions.size()) {
    growTo(positions, sizes.vertices + kBlockVertices);
    uvs_.resize(positions.size());
    colors_.resize(positions.size());
  }
  darkColors_.resize(dark ? positions.size() : 0);
  growTo(indices_, sizes.indices);
  if (sizes.parts <= parts_.capacity()) return;
  regions.reserve(sizes.parts);
  meshes.reserve(sizes.parts);
  batches_.reserve(sizes.parts);
  parts_.reserve(sizes.parts);
  sources_.reserve(sizes.parts);
  faded_.reserve(sizes.parts);
}

void Geometry::truncate(std::size_t parts) {
  if (parts == parts_.size()) return;
  ++revision_;
  vertexCount = parts_[parts].firstVertex;
  indexCount_ = parts_[parts].firstIndex;
  regions.resize(sources_[parts].regionsBefore);
  meshes.resize(sources_[parts].meshesBefore);
  parts_.resize(parts);
  sources_.resize(parts);
  batches_.resize(parts == 0 ? 0 : parts_.back().batch + 1);
  if (parts == 0) return;
  DrawBatch& batch = batches_.back();
  batch.vertexCount = vertexCount - batch.firstVertex;
  batch.indexCount = indexCount_ - batch.firstIndex;
  batch.hasDark = sources_.back().batchHasDark;
}

void Geometry::update(PuppetState& puppet, Workspace& workspace) {
  Pose& pose = puppet.shown();
  Builder builder(*this, puppet, workspace);
  if (pose.slotsChanged || volatile_ || (pose.colorsChanged && !builder.recolor())) builder.layOut();
  pose.slotsChanged = pose.colorsChanged = false;
  builder.runJobs();
}

DrawList Geometry::list() const {
  return {std::span(positions).first(vertexCount),
          std::span(uvs_).first(vertexCount),
          std::span(colors_).first(vertexCount),
          std::span(darkColors_).first(darkColors_.empty() ? 0 : vertexCount),
          std::span(indices_).first(indexCount_),
          batches_,
          parts_,
          revision_};
}

std::span<const Vec2> placeAttachment(PuppetState& puppet, std::size_t slot, std::vector<Vec2>& vertices) {
  const RigData& rig = *puppet.data;
  const Pose& pose = puppet.shown();
  const std::uint32_t world = rig.slots[slot].bone * kWorldFloats;
  const auto place = [&](std::size_t count, std::span<const MeshJob> mesh, std::span<const RegionJob> region) {
    growTo(vertices, count + kBlockVertices);
    rig.compiled->kernels.skin(mesh, region, puppet.world.data(), pose.deforms.data(), floatsOf(vertices));
    return std::span<const Vec2>(vertices).first(count);
  };
  const auto placeFrame = [&](const Frame& frame) {
    return place(kBlockVertices, {}, std::array{RegionJob{frame.corners.data(), world, 0}});
  };
  if (puppet.rare && !puppet.rare->looks.empty() && puppet.rare->looks[slot].image)
    return placeFrame(*puppet.rare->looks[slot].image);
  if (pose.attachments[slot] == kNone) return {};
  const Attachment& attachment = rig.attachments[pose.attachments[slot]];
  if (attachment.kind == AttachmentKind::Region) return placeFrame(rig.frameOf(attachment, pose.frameOf(slot)));
  if (attachment.shape == kNone) return {};
  const Shape& shape = rig.shapes[attachment.shape];
  return place(shape.vertexCount, std::array{MeshJob{&shape, world, 0, rig.slots[slot].deform}}, {});
}

}  // namespace butai::rig

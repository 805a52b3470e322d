#include "rig/draw/clipped_parts.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "rig/pose/puppet_state.hpp"

namespace butai::rig {
namespace {

/// Appends a draw mesh's parts to a list, some cut and the rest as they are.
class PartCutter {
 public:
  PartCutter(const Lane& lane, const TriangleList& whole, Clipper& clipper, TriangleList& list, Pooled<Vec2>& positions)
      : lane_(lane), rig_(*lane.puppet->data), whole_(whole), clipper_(clipper), list_(list), positions_(positions) {}

  void cutFrom(std::size_t first) {
    list_.truncate(first);
    // What is written may overtake what is still to be read.
    firstMoved_ = whole_.parts[first].firstVertex;
    growTo(clipper_.movedScratch, whole_.vertexCount - firstMoved_ + Clipper::kPadding);
    std::copy(positions_.begin() + firstMoved_, positions_.begin() + whole_.vertexCount, clipper_.movedScratch.begin());
    std::int32_t opened = kNone;
    for (std::size_t part = first, end = first + 1; part < whole_.parts.size(); part = end++) {
      const std::int32_t clipSlot = whole_.sources[part].clipSlot;
      if (clipSlot != kNone) {
        if (std::exchange(opened, clipSlot) != clipSlot) openClip(lane_, clipSlot, clipper_);
        cut(part);
        continue;
      }
      while (end < whole_.parts.size() && whole_.sources[end].clipSlot == kNone &&
             whole_.parts[end].batch == whole_.parts[part].batch)
        ++end;
      copy(part, end);
    }
  }

 private:
  [[nodiscard]] const Vec2* placed(std::size_t vertex) const { return &clipper_.movedScratch[vertex - firstMoved_]; }
  [[nodiscard]] bool hasDark(const DrawPart& part) const { return rig_.slots[part.slot].darkValue != kNone; }

  std::uint16_t extend(const DrawPart& part, bool dark, std::uint32_t vertices, std::uint32_t indices) {
    const DrawBatch& batch = whole_.batches[part.batch];
    const std::uint16_t base = list_.extend(batch.page, batch.blend, dark, vertices, indices);
    growTo(positions_, roomFor(list_.vertexCount));
    return base;
  }

  /// Some parts of one batch.
  void copy(std::size_t first, std::size_t end) {
    const std::span<const DrawPart> parts = std::span(whole_.parts).subspan(first, end - first);
    const std::uint32_t from = parts.front().firstVertex,
                        vertices = parts.back().firstVertex + parts.back().vertexCount - from;
    const std::uint32_t fromIndex = parts.front().firstIndex,
                        indices = parts.back().firstIndex + parts.back().indexCount - fromIndex;
    const std::uint32_t to = list_.vertexCount, toIndex = list_.indexCount;
    const bool dark =
        rig_.hasDark && std::ranges::any_of(parts, [this](const DrawPart& part) { return hasDark(part); });
    const auto shift = static_cast<std::uint16_t>(extend(parts.front(), dark, vertices, indices) -
                                                  (from - whole_.batches[parts.front().batch].firstVertex));
    std::copy_n(placed(from), vertices, positions_.begin() + to);
    std::copy_n(whole_.uvs.begin() + from, vertices, list_.uvs.begin() + to);
    std::ranges::transform(std::span(whole_.indices).subspan(fromIndex, indices), list_.indices.begin() + toIndex,
                           [shift](std::uint16_t index) { return static_cast<std::uint16_t>(index + shift); });
    const std::span<const PartSource> sources = std::span(whole_.sources).subspan(first, parts.size());
    list_.sources.insert(list_.sources.end(), sources.begin(), sources.end());
    const auto batch = static_cast<std::uint32_t>(list_.batches.size() - 1);
    for (auto part = list_.parts.insert(list_.parts.end(), parts.begin(), parts.end()); part != list_.parts.end();
         ++part) {
      part->batch = batch;
      part->firstVertex += to - from;
      part->firstIndex += toIndex - fromIndex;
    }
  }

  void cut(std::size_t index) {
    const DrawPart& part = whole_.parts[index];
    const std::int32_t attachment = whole_.sources[index].attachment;
    const std::int32_t shape = attachment == kNone ? kNone : rig_.attachments[attachment].shape;
    const std::span<const Vec2> positions(placed(part.firstVertex), part.vertexCount);
    const Vec2* const uvs = whole_.uvs.data() + part.firstVertex;
    shape == kNone ? clipper_.clipRegion(positions.data(), uvs)
                   : clipper_.clip(positions, uvs, rig_.shapes[shape].triangles);
    std::span<const Clipper::Vertex> vertices = clipper_.vertices();
    for (std::span<const std::uint32_t> sizes = clipper_.sizes(); !sizes.empty();) {
      std::uint32_t polygons = 0, count = 0;
      while (polygons < sizes.size() && (polygons == 0 || count + sizes[polygons] <= kMostBatchVertices))
        count += sizes[polygons++];
      if (count <= kMostBatchVertices) addPolygons(index, vertices.first(count), sizes.first(polygons));
      vertices = vertices.subspan(count);
      sizes = sizes.subspan(polygons);
    }
  }

  void addPolygons(std::size_t index, std::span<const Clipper::Vertex> vertices, std::span<const std::uint32_t> sizes) {
    const DrawPart& whole = whole_.parts[index];
    const std::uint32_t firstVertex = list_.vertexCount, firstIndex = list_.indexCount;
    const auto count = static_cast<std::uint32_t>(vertices.size()),
               indices = static_cast<std::uint32_t>(3 * (count - (2 * sizes.size())));
    std::uint32_t hub = extend(whole, hasDark(whole), count, indices);
    list_.sources.push_back(whole_.sources[index]);
    list_.parts.push_back({whole.attachment, whole.slot, whole.order,
                           static_cast<std::uint32_t>(list_.batches.size() - 1), firstVertex, count, firstIndex,
                           indices, true});
    Vec2 *position = &positions_[firstVertex], *uv = &list_.uvs[firstVertex];
    for (const Clipper::Vertex& vertex : vertices) {
      *position++ = {vertex.x, vertex.y};
      *uv++ = {vertex.z, vertex.w};
    }
    std::uint16_t* next = &list_.indices[firstIndex];
    for (const std::uint32_t size : sizes) {
      for (std::uint32_t corner = hub + 2; corner < hub + size; ++corner) {
        *next++ = static_cast<std::uint16_t>(hub);
        *next++ = static_cast<std::uint16_t>(corner - 1);
        *next++ = static_cast<std::uint16_t>(corner);
      }
      hub += size;
    }
  }

  const Lane& lane_;
  const RigData& rig_;
  const TriangleList& whole_;
  Clipper& clipper_;
  TriangleList& list_;
  Pooled<Vec2>& positions_;
  std::uint32_t firstMoved_ = 0;
};

}  // namespace

void openClip(const Lane& lane, std::size_t slot, Clipper& clipper) {
  const RigData& rig = *lane.puppet->data;
  const Attachment& clip = rig.attachments[lane.puppet->shown().attachments[slot]];
  clipper.open(placeAttachment(lane, slot, clipper.positionScratch), clip.convex, clip.inverse,
               rig.compiled->setupPieces(clip.shape));
}

void cutClippedParts(const Lane& lane, const DrawMesh& drawMesh, Clipper& clipper, TriangleList& list,
                     Pooled<Vec2>& positions) {
  PartCutter(lane, drawMesh.triangles, clipper, list, positions).cutFrom(drawMesh.firstClipped);
}

}  // namespace butai::rig

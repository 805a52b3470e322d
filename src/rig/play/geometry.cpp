#include "rig/play/geometry.hpp"

#include <utility>

#include "rig/play/prefetch.hpp"

namespace butai::rig {

Geometry::Geometry(ArrayPool* pool)
    : regions(pool),
      meshes(pool),
      positions(pool),
      sources_(pool),
      faded_(pool),
      uvs_(pool),
      colors_(pool),
      darkColors_(pool),
      indices_(pool),
      batches_(pool),
      parts_(pool),
      befores_(pool) {}

void Geometry::reserve(const DrawSizes& sizes, bool dark) {
  if (roomFor(sizes.vertices) > positions.size()) {
    growTo(positions, roomFor(sizes.vertices));
    uvs_.resize(positions.size());
    colors_.resize(positions.size());
  }
  darkColors_.resize(dark ? positions.size() : 0);
  growTo(indices_, sizes.indices);
  regions.reserve(sizes.regions);
  meshes.reserve(sizes.meshes);
  if (sizes.parts <= parts_.capacity()) return;
  batches_.reserve(sizes.parts);
  parts_.reserve(sizes.parts);
  sources_.reserve(sizes.parts);
  befores_.reserve(sizes.parts);
  faded_.reserve(sizes.parts);
}

void Geometry::truncate(std::size_t parts) {
  if (parts == sources_.size()) return;
  ++revision_;
  if (befores_[parts].meshes != meshes.size()) meshesHash = 0;
  if (befores_[parts].regions != regions.size()) regionsHash = 0;
  const std::size_t oldVertices = std::exchange(vertexCount, parts_[parts].firstVertex);
  const std::size_t oldIndices = std::exchange(indexCount_, parts_[parts].firstIndex);
  log_.cut(vertexCount, indexCount_);
  // About as much is going to be written again.
  prefetch(regions);
  prefetch(meshes);
  prefetch(uvs_.data() + vertexCount, (oldVertices - vertexCount) * sizeof(Vec2));
  prefetch(colors_.data() + vertexCount, (oldVertices - vertexCount) * sizeof(Rgba8));
  prefetch(indices_.data() + indexCount_, (oldIndices - indexCount_) * sizeof(std::uint16_t));
  regions.resize(befores_[parts].regions);
  meshes.resize(befores_[parts].meshes);
  parts_.resize(parts);
  sources_.resize(parts);
  befores_.resize(parts);
  batches_.resize(parts == 0 ? 0 : parts_.back().batch + 1);
  if (parts == 0) return;
  DrawBatch& batch = batches_.back();
  batch.vertexCount = vertexCount - batch.firstVertex;
  batch.indexCount = indexCount_ - batch.firstIndex;
  batch.hasDark = befores_.back().batchHasDark;
}

void Geometry::findBones(const RigData& rig, const Pose& pose, const Needs& needs) {
  bones_ = {};
  for (std::size_t slot = 0; slot < pose.attachments.size(); ++slot) {
    if (pose.attachments[slot] == kNone) continue;
    const Attachment& shown = rig.attachments[pose.attachments[slot]];
    if (!shown.drawable() && shown.kind != AttachmentKind::Clipping) continue;
    if (shown.shape != kNone && rig.shapes[shown.shape].weighted()) {
      bones_ |= needs.bonesOfShapes[shown.shape];
    } else {
      bones_.add(rig.slots[slot].bone);
    }
  }
  bonesKnown_ = true;
}

void Geometry::prefetchFor(const Pose& pose) const {
  prefetch(sources_);
  prefetch(faded_);
  if (!pose.needsLayout()) return;
  prefetch(batches_);
  prefetch(befores_);
  prefetch(parts_);
}

DrawList Geometry::list() const {
  return {std::span(positions).first(vertexCount),
          std::span(uvs_).first(vertexCount),
          std::span(colors_).first(vertexCount),
          std::span(darkColors_).first(darkColors_.empty() ? 0 : vertexCount),
          std::span(indices_).first(indexCount_),
          batches_,
          parts_,
          revision_,
          log_.changes()};
}

}  // namespace butai::rig

#include "rig/draw/draw_mesh.hpp"

#include <utility>

#include "rig/pose/prefetch.hpp"

namespace butai::rig {

DrawMesh::DrawMesh(ArrayPool* pool)
    : regions(pool),
      meshes(pool),
      sources(pool),
      faded(pool),
      uvs(pool),
      colors(pool),
      darkColors(pool),
      indices(pool),
      batches(pool),
      parts(pool),
      partOffsets(pool) {}

void DrawMesh::reserve(const DrawSizes& sizes, bool dark) {
  makeRoom(sizes, dark);
  regions.reserve(sizes.regions);
  meshes.reserve(sizes.meshes);
  batches.reserve(sizes.parts);
  parts.reserve(sizes.parts);
  sources.reserve(sizes.parts);
  partOffsets.reserve(sizes.parts);
  faded.reserve(sizes.parts);
}

void DrawMesh::makeRoom(const DrawSizes& sizes, bool dark) {
  growTo(uvs, roomFor(sizes.vertices));
  colors.resize(uvs.size());
  darkColors.resize(dark ? uvs.size() : 0);
  growTo(indices, sizes.indices);
}

void DrawMesh::copyFrom(const DrawMesh& other) {
  regions = other.regions;
  meshes = other.meshes;
  meshesHash = other.meshesHash;
  regionsHash = other.regionsHash;
  vertexCount = other.vertexCount;
  indexCount = other.indexCount;
  followsPose = other.followsPose;
  bonesKnown = other.bonesKnown;
  bones = other.bones;
  sources = other.sources;
  faded = other.faded;
  std::copy_n(other.uvs.begin(), vertexCount, uvs.begin());
  std::copy_n(other.colors.begin(), vertexCount, colors.begin());
  if (!other.darkColors.empty()) std::copy_n(other.darkColors.begin(), vertexCount, darkColors.begin());
  std::copy_n(other.indices.begin(), indexCount, indices.begin());
  batches = other.batches;
  parts = other.parts;
  partOffsets = other.partOffsets;
}

void DrawMesh::truncate(std::size_t count, ChangeLog& log) {
  if (count == sources.size()) return;
  if (partOffsets[count].meshes != meshes.size()) meshesHash = 0;
  if (partOffsets[count].regions != regions.size()) regionsHash = 0;
  const std::size_t oldVertices = std::exchange(vertexCount, parts[count].firstVertex);
  const std::size_t oldIndices = std::exchange(indexCount, parts[count].firstIndex);
  log.cut(vertexCount, indexCount);
  // About as much is going to be written again.
  prefetch(regions);
  prefetch(meshes);
  prefetch(uvs.data() + vertexCount, (oldVertices - vertexCount) * sizeof(Vec2));
  prefetch(colors.data() + vertexCount, (oldVertices - vertexCount) * sizeof(Rgba8));
  prefetch(indices.data() + indexCount, (oldIndices - indexCount) * sizeof(std::uint16_t));
  regions.resize(partOffsets[count].regions);
  meshes.resize(partOffsets[count].meshes);
  parts.resize(count);
  sources.resize(count);
  partOffsets.resize(count);
  batches.resize(count == 0 ? 0 : parts.back().batch + 1);
  if (count == 0) return;
  DrawBatch& batch = batches.back();
  batch.vertexCount = vertexCount - batch.firstVertex;
  batch.indexCount = indexCount - batch.firstIndex;
  batch.hasDark = partOffsets.back().batchHasDark;
}

void DrawMesh::logChangesTo(const DrawMesh& next, const RigData& rig, ChangeLog& log) const {
  const auto keepsTriangles = [&](std::size_t part) {
    const std::int32_t old = sources[part].attachment, shown = next.sources[part].attachment;
    return old >= 0 && shown >= 0 && sources[part].slot == next.sources[part].slot &&
           rig.attachments[old].shape == rig.attachments[shown].shape &&
           batches[parts[part].batch].page == next.batches[next.parts[part].batch].page;
  };
  std::size_t part = 0;
  for (const std::size_t common = std::min(sources.size(), next.sources.size()); part < common; ++part) {
    const Source &old = sources[part], &shown = next.sources[part];
    const bool samePicture =
        old.attachment >= 0 && old.attachment == shown.attachment && old.slot == shown.slot && old.frame == shown.frame;
    if (!samePicture && !keepsTriangles(part)) break;
    if (!samePicture || old.color != shown.color || old.dark != shown.dark) {
      log.note({shown.firstVertex, shown.vertexCount});
    } else if (old.place != shown.place) {
      log.touch();
    }
  }
  if (part < parts.size()) {
    log.cut(parts[part].firstVertex, parts[part].firstIndex);
  } else if (part < next.parts.size()) {
    log.touch();
  }
}

void DrawMesh::findBones(const RigData& rig, const Pose& pose, const PruningTables& pruning) {
  bones = {};
  for (std::size_t slot = 0; slot < pose.attachments.size(); ++slot) {
    if (pose.attachments[slot] == kNone) continue;
    const Attachment& shown = rig.attachments[pose.attachments[slot]];
    if (!shown.drawable() && shown.kind != AttachmentKind::Clipping) continue;
    if (shown.shape != kNone && rig.shapes[shown.shape].weighted()) {
      bones |= pruning.bonesOfShapes[shown.shape];
    } else {
      bones.add(rig.slots[slot].bone);
    }
  }
  bonesKnown = true;
}

}  // namespace butai::rig

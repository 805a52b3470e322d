#include "rig/draw/triangle_list.hpp"

namespace butai::rig {

void TriangleList::reserve(const DrawSizes& sizes) {
  sources.reserve(sizes.parts);
  parts.reserve(sizes.parts);
  batches.reserve(sizes.parts);
  uvs.reserve(sizes.vertices + kBlockVertices);
  indices.reserve(sizes.indices);
}

void TriangleList::makeRoom() {
  growWithin(uvs, vertexCount + kBlockVertices);
  growWithin(indices, indexCount);
}

void TriangleList::copyFrom(const TriangleList& other) {
  vertexCount = other.vertexCount;
  indexCount = other.indexCount;
  sources = other.sources;
  parts = other.parts;
  batches = other.batches;
  makeRoom();
  std::copy_n(other.uvs.begin(), vertexCount, uvs.begin());
  std::copy_n(other.indices.begin(), indexCount, indices.begin());
}

void TriangleList::truncate(std::size_t count) {
  if (count == parts.size()) return;
  vertexCount = parts[count].firstVertex;
  indexCount = parts[count].firstIndex;
  const auto keep = [](auto& items, std::size_t size) {
    items.erase(items.begin() + static_cast<std::ptrdiff_t>(size), items.end());
  };
  keep(parts, count);
  keep(sources, count);
  keep(batches, count == 0 ? 0 : parts.back().batch + 1);
  if (count == 0) return;
  DrawBatch& batch = batches.back();
  batch.vertexCount = vertexCount - batch.firstVertex;
  batch.indexCount = indexCount - batch.firstIndex;
  batch.hasDark = sources.back().batchHasDark;
}

}  // namespace butai::rig

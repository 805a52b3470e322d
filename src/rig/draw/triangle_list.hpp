#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "butai/rig/draw_list.hpp"
#include "rig/compile/compiled.hpp"

namespace butai::rig {

inline constexpr std::uint32_t kMostBatchVertices = 65'535;

template <class Items>
void growTo(Items& items, std::size_t size) {
  if (items.size() < size) items.resize(std::max(size, items.size() * 2));
}

/// Whole cache lines of positions, with room for what a mesh writes past its end.
[[nodiscard]] inline std::size_t roomFor(std::size_t vertices) {
  constexpr std::size_t kInLine = kCacheLine / sizeof(Vec2);
  return (vertices + kBlockVertices - 1 + kInLine - 1) / kInLine * kInLine;
}

/// What a part was made from.
struct PartSource {
  std::int32_t attachment;  ///< kNone for a loose image.
  std::int32_t clipSlot;    ///< That of the clipping attachment which it is under, or kNone.
  std::uint16_t slot, place;
  std::int16_t frame;
  bool batchHasDark;  ///< With the part itself.
};

/// All of a draw list but its positions and colours.
struct TriangleList {
  explicit TriangleList(ArrayPool* pool) : sources(pool), parts(pool), batches(pool), uvs(pool), indices(pool) {}

  void reserve(const DrawSizes& sizes);
  void copyFrom(const TriangleList& other);
  /// Keeps so many parts.
  void truncate(std::size_t count);

  /// Makes room for more vertices and indices at the end of the last batch, or else in a new one. Returns the number of
  /// the first vertex within that batch.
  std::uint16_t extend(std::uint32_t page, Blend blend, bool hasDark, std::uint32_t moreVertices,
                       std::uint32_t moreIndices) {
    if (batches.empty() || batches.back().page != page || batches.back().blend != blend ||
        batches.back().vertexCount + moreVertices > kMostBatchVertices) {
      batches.push_back({.page = page, .blend = blend, .firstVertex = vertexCount, .firstIndex = indexCount});
    }
    DrawBatch& batch = batches.back();
    const auto base = static_cast<std::uint16_t>(batch.vertexCount);
    batch.hasDark = batch.hasDark || hasDark;
    batch.vertexCount += moreVertices;
    batch.indexCount += moreIndices;
    vertexCount += moreVertices;
    indexCount += moreIndices;
    if (vertexCount + kBlockVertices > uvs.size() || indexCount > indices.size()) makeRoom();
    return base;
  }

  std::uint32_t vertexCount = 0, indexCount = 0;
  Pooled<PartSource> sources;
  Pooled<DrawPart> parts;
  Pooled<DrawBatch> batches;
  // These two only ever grow, so that filling them clears nothing first.
  Pooled<Vec2> uvs;
  Pooled<std::uint16_t> indices;

 private:
  void makeRoom();
};

/// Lengthens an array to all of the room that it has, if that is enough.
template <class Items>
void growWithin(Items& items, std::size_t size) {
  if (items.size() < size) items.resize(size <= items.capacity() ? items.capacity() : 2 * size);
}

}  // namespace butai::rig

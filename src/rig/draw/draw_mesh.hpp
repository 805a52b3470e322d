#pragma once

#include <algorithm>
#include <cstdint>

#include "butai/rig/draw_list.hpp"
#include "rig/draw/change_log.hpp"
#include "rig/pose/pose.hpp"

namespace butai::rig {

template <class Items>
void growTo(Items& items, std::size_t size) {
  if (items.size() < size) items.resize(std::max(size, items.size() * 2));
}

/// Whole cache lines of positions, with room for what a mesh writes past its end.
[[nodiscard]] inline std::size_t roomFor(std::size_t vertices) {
  constexpr std::size_t kInLine = kCacheLine / sizeof(Vec2);
  return (vertices + kBlockVertices - 1 + kInLine - 1) / kInLine * kInLine;
}

/// Puts one region's corners in place. `world` and `output` count floats.
struct RegionJob {
  const float* corners;
  std::uint32_t world, output;
};

/// The same for a mesh. It may write up to three vertices past its end.
struct MeshJob {
  const Shape* shape;
  std::uint32_t world, output;
  std::int32_t deform;
};

/// All of a draw list but its positions, and the jobs that write those.
struct alignas(kCacheLine) DrawMesh {
  /// What a part was made from.
  struct Source {
    static constexpr std::int32_t kClipped = -2;

    std::int32_t attachment;  ///< kNone for a loose image.
    std::uint16_t slot, place;
    std::uint32_t color, dark;  ///< Each an Rgba8.
    std::int16_t frame;
    std::uint32_t firstVertex, vertexCount;
  };

  /// What came before a part.
  struct PartOffsets {
    std::uint32_t regions, meshes;
    bool batchHasDark;  ///< With the part itself.
  };

  explicit DrawMesh(ArrayPool* pool);

  void reserve(const DrawSizes& sizes, bool dark);
  /// Makes the arrays of vertices and indices at least this long.
  void makeRoom(const DrawSizes& sizes, bool dark);
  /// Needs room for the other's vertices and indices.
  void copyFrom(const DrawMesh& other);
  /// Keeps so many parts.
  void truncate(std::size_t count, ChangeLog& log);
  /// Tells a log how another draw mesh of the same rig differs from this one.
  void logChangesTo(const DrawMesh& next, const RigData& rig, ChangeLog& log) const;
  void findBones(const RigData& rig, const Pose& pose, const PruningTables& pruning);

  // An update in which no slot has changed touches only the first bytes.
  static constexpr std::size_t kHotBytes = 3 * kCacheLine;
  Pooled<RegionJob> regions;
  Pooled<MeshJob> meshes;
  std::uint64_t meshesHash = 0, regionsHash = 0;
  std::uint64_t key = 0;  ///< See DrawMeshCache. While it is not 0, nothing here changes.
  std::uint32_t vertexCount = 0, indexCount = 0;
  bool followsPose = false;  ///< It must be rebuilt in every update, as under a clip.
  bool bonesKnown = false;
  SmallSet bones;  ///< Those that its jobs and clips read.

  Pooled<Source> sources;
  Pooled<std::uint32_t> faded;  ///< The slots that show something whose alpha is 0.
  // The arrays of vertices and indices stay at their full size, so that filling them clears nothing first.
  Pooled<Vec2> uvs;
  Pooled<Rgba8> colors, darkColors;
  Pooled<std::uint16_t> indices;
  Pooled<DrawBatch> batches;
  Pooled<DrawPart> parts;
  Pooled<PartOffsets> partOffsets;
};

}  // namespace butai::rig

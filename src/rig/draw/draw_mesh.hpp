#pragma once

#include <cstddef>
#include <cstdint>

#include "rig/draw/triangle_list.hpp"

namespace butai::rig {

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
  bool skinsInLanes = false;  ///< See `PoseProgram::skinsInLanes`.
};

/// The triangles that some slots show, as if nothing were clipped, and the jobs that write their positions. It follows
/// from the slots alone, whatever the pose and the colours.
struct alignas(kCacheLine) DrawMesh {
  static constexpr std::uint32_t kNoPart = ~std::uint32_t{0};

  /// How many jobs came before a part.
  struct JobCounts {
    std::uint32_t regions, meshes;
  };

  explicit DrawMesh(ArrayPool* pool) : regions(pool), meshes(pool), triangles(pool), jobsBefore(pool) {}

  void reserve(const DrawSizes& sizes);
  void copyFrom(const DrawMesh& other);
  /// Keeps so many parts.
  void truncate(std::size_t count);

  [[nodiscard]] bool clips() const { return firstClipped != kNoPart; }

  // An update in which no slot has changed touches only the first bytes.
  static constexpr std::size_t kHotBytes = 3 * kCacheLine;
  Pooled<RegionJob> regions;
  Pooled<MeshJob> meshes;
  std::uint64_t meshesHash = 0, regionsHash = 0;
  std::uint64_t key = 0;  ///< See DrawMeshCache. While it is not 0, nothing here changes.
  std::uint32_t firstClipped = kNoPart;
  SmallSet bones;  ///< Those that its jobs and clips read, if its plan allows partial poses.

  TriangleList triangles;
  Pooled<JobCounts> jobsBefore;
};

}  // namespace butai::rig

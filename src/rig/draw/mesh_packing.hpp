#pragma once

#include <cstdint>
#include <vector>

#include "butai/rig/internal/packed_pose.hpp"
#include "rig/data/rig_data.hpp"

namespace butai::rig {

/// A rig's PackedMeshes, and where each attachment lies in them.
struct MeshPacking {
  /// Each of its frames has quads and vertices of its own, `stride` texels after those of the one before.
  struct Place {
    std::uint32_t first = 0, stride = 0;
    std::uint32_t quads = 0;  ///< 0 if it did not fit.
    std::uint32_t triangles = 0;
  };

  explicit MeshPacking(const RigData& rig);

  PackedMeshes meshes;
  std::vector<Place> places;                              ///< For each attachment.
  std::vector<std::vector<std::uint16_t>> bonesOfShapes;  ///< Empty for those that are not weighted.
};

}  // namespace butai::rig

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rig/data/attachment_data.hpp"

namespace butai::rig {

/// Arranges a shape's vertices into the blocks and terms that the skinning kernel reads.
void layOutForSkinning(Shape& shape, std::vector<std::uint64_t>& scratch);

/// Writes a run of a file's deform offsets, which begins at float `at`, to where skinning wants them.
void placeDeform(const Shape& shape, std::size_t at, std::span<const float> offsets, float* deform);

}  // namespace butai::rig

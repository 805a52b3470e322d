#pragma once

#include <cstdint>
#include <span>

#include "rig/data/attachment_data.hpp"

namespace butai::rig {

/// Arranges a shape's vertices into the blocks and terms that the skinning kernel reads.
/// `termOfBone` is working memory: kNone for each bone of the rig, before and after.
void layOutForSkinning(Shape& shape, std::span<std::int32_t> termOfBone);

/// Writes a run of a file's deform offsets, which begins at float `at`, to where skinning wants them.
void placeDeform(const Shape& shape, std::size_t at, std::span<const float> offsets, float* deform);

}  // namespace butai::rig

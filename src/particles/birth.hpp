#pragma once

#include "butai/core/affine3.hpp"
#include "particles/store.hpp"

namespace butai::particles {

/// Appends a newborn particle to a block with room. All that is random about it follows from `identity`.
/// `down` is -1 if `place` leads to a space whose y is up, and otherwise 1.
void addNewborn(Block& block, const ParticleEmitter& emitter, const Affine3& place, float down, std::uint64_t identity);

/// The length of a transform's x axis, which is what scales sizes and gravity.
[[nodiscard]] float scaleOf(const Affine3& transform);

}  // namespace butai::particles

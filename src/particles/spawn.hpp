#pragma once

#include "butai/core/affine3.hpp"
#include "particles/blocks.hpp"

namespace butai::particles {

/// Appends a new particle to a block with room. All that is random about it follows from `seed`.
/// `down` is -1 if `place` leads to a space whose y is up, and otherwise 1.
void spawnParticle(Block& block, const ParticleEmitter& emitter, const Affine3& place, float down, std::uint64_t seed);

/// The length of a transform's x axis, which is what scales sizes and gravity.
[[nodiscard]] float scaleOf(const Affine3& transform);

}  // namespace butai::particles

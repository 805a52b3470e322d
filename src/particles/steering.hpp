#pragma once

#include "particles/store.hpp"

namespace butai::particles {

/// Moves one particle of a settled block that has `extras`, with its orbit and the pull of its emitter.
void steer(Block& block, std::size_t index, const Forces& forces, const Motion& whole);

}  // namespace butai::particles

#pragma once

#include <cstdint>
#include <vector>

#include "rig/data/animation_data.hpp"
#include "rig/data/rules.hpp"

namespace butai::rig {

/// A straight part of a curve, which lasts until the next one starts.
struct Piece {
  float start = 0;
  double value = 0, slope = 0;
};

/// Appends one channel of a timeline from its first key on. Spine plays a Bézier curve as ten straight pieces, so this
/// is exact. A deform's channel is its progress from each key to the next.
void appendCurve(std::vector<Piece>& pieces, const Animation& animation, const Timeline& timeline,
                 std::uint32_t channel, const Rules& rules);

/// Appends the steps of the curve whose value is the number of the latest key.
void appendKeyNumbers(std::vector<Piece>& pieces, const Animation& animation, const Timeline& timeline);

}  // namespace butai::rig

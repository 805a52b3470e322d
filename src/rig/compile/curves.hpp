#pragma once

#include <cstdint>
#include <span>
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

/// Brings each piece of a curve in degrees to within a half turn of `centre`. The last key keeps its turns, since
/// mixing takes that one as it is.
void dropTurns(std::span<Piece> angles, double centre);
/// Whether an angle that starts at `centre` and follows a looping curve by the short way ever differs from the curve.
bool gainsTurns(std::span<const Piece> angles, double centre);

}  // namespace butai::rig

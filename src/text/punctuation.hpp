#pragma once

#include "text/shaper.hpp"

namespace butai::text {

/// How much of a full-width bracket, comma, full stop or middle dot is blank on one side. 0 for any other letter, and
/// for one whose font draws it elsewhere in its square.
[[nodiscard]] float blankBefore(const Shaper& shaped, const Letter& letter);
[[nodiscard]] float blankAfter(const Shaper& shaped, const Letter& letter);

/// Takes out the blank halves that JIS X 4051 does: where two marks meet, and at the ends of a wrapped line. Joins
/// double dashes.
void closeUpPunctuation(Shaper& shaped);

}  // namespace butai::text

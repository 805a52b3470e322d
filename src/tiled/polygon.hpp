#pragma once

#include <span>

#include "butai/core/math.hpp"

namespace butai::tiled {

/// The box around some points.
[[nodiscard]] Rect boundsOf(std::span<const Vec2> points);

}  // namespace butai::tiled

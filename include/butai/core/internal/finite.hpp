#pragma once

#include <cmath>

#include "butai/core/math.hpp"

namespace butai {

[[nodiscard]] inline bool isFinitePoint(Vec2 point) { return std::isfinite(point.x) && std::isfinite(point.y); }
[[nodiscard]] inline bool isFinitePoint(Vec3 point) { return isFinitePoint(Vec2(point)) && std::isfinite(point.z); }

}  // namespace butai

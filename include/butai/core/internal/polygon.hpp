#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "butai/core/math.hpp"

namespace butai {

/// Twice the signed area of a triangle.
inline float turnOf(Vec2 a, Vec2 b, Vec2 c) { return ((b.x - a.x) * (c.y - a.y)) - ((b.y - a.y) * (c.x - a.x)); }

/// 1 or -1, by the way that the points go round.
[[nodiscard]] float windingOf(std::span<const Vec2> points);

/// Ear clipping. An outline that crosses itself still gives triangles, though not its exact inside.
[[nodiscard]] std::vector<std::uint32_t> triangulated(std::span<const Vec2> points);

}  // namespace butai

#pragma once

#include <cstddef>
#include <span>

#include "butai/core/math.hpp"

/// Hit tests on the polygons of bounding boxes, which may be concave.
namespace butai::rig {

/// Positive if `point` lies to the left of the way from `from` to `to`.
[[nodiscard]] inline double sideOf(Vec2 from, Vec2 to, Vec2 point) {
  return ((double{to.x} - from.x) * (double{point.y} - from.y)) -
         ((double{to.y} - from.y) * (double{point.x} - from.x));
}

[[nodiscard]] inline bool polygonHolds(std::span<const Vec2> polygon, Vec2 point) {
  bool inside = false;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec2 a = polygon[i], b = polygon[(i + 1) % polygon.size()];
    if ((a.y < point.y) != (b.y < point.y) && (a.y < b.y ? sideOf(b, a, point) : sideOf(a, b, point)) > 0)
      inside = !inside;
  }
  return inside;
}

[[nodiscard]] inline bool outlineMeets(std::span<const Vec2> polygon, Vec2 from, Vec2 to) {
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec2 a = polygon[i], b = polygon[(i + 1) % polygon.size()];
    const double first = sideOf(from, to, a), second = sideOf(from, to, b);
    if (first != second && first * second <= 0 && sideOf(a, b, from) * sideOf(a, b, to) <= 0) return true;
  }
  return false;
}

/// Polygons that touch overlap. Neither may be empty.
[[nodiscard]] inline bool polygonsOverlap(std::span<const Vec2> one, std::span<const Vec2> other) {
  for (std::size_t i = 0; i < one.size(); ++i) {
    if (outlineMeets(other, one[i], one[(i + 1) % one.size()])) return true;
  }
  return polygonHolds(one, other.front()) || polygonHolds(other, one.front());
}

}  // namespace butai::rig

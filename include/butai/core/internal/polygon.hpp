#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "butai/core/math.hpp"

namespace butai {

/// Twice the signed area of a triangle: positive if the way from a over b to c turns left.
inline double turnOf(Vec2 a, Vec2 b, Vec2 c) {
  return ((double{b.x} - a.x) * (double{c.y} - a.y)) - ((double{b.y} - a.y) * (double{c.x} - a.x));
}

/// The same for a polygon.
inline double turnOf(std::span<const Vec2> points) {
  double area = 0;
  for (std::size_t i = 2; i < points.size(); ++i) area += turnOf(points[0], points[i - 1], points[i]);
  return area;
}

/// 1 or -1, by the way that the points go round.
inline float windingOf(std::span<const Vec2> points) { return turnOf(points) < 0 ? -1 : 1; }

/// The box around some points.
[[nodiscard]] Rect boundsOf(std::span<const Vec2> points);

/// Whether a triangle of this `winding` holds none of the points but its own corners.
[[nodiscard]] bool holdsNoPoint(Vec2 a, Vec2 b, Vec2 c, float winding, std::span<const Vec2> points);

/// The corner whose loss changes the area least.
[[nodiscard]] std::size_t slightestCorner(std::span<const Vec2> outline);

/// Removes corners until two are left, in a fan from one corner for as long as it has ears. Before each removal it
/// calls `cut(hub, corner, next, isEar)` with positions in `outline`, and `moved()` when a fan ends. What is cut and is
/// no ear is a flat corner, at once if `dropsFlatCorners`, or a part of an outline that crosses itself.
template <class Cut, class Moved>
void clipEars(std::vector<Vec2>& outline, float winding, bool dropsFlatCorners, Cut cut, Moved moved) {
  const auto after = [&](std::size_t i) { return i + 1 == outline.size() ? 0 : i + 1; };
  constexpr int kMostTangles = 64;  // Each search for an ear that fails takes quadratic time.
  int tangles = 0;
  for (std::size_t hub = 0, misses = 0; outline.size() >= 3;) {
    std::size_t corner = after(hub);
    const Vec2 a = outline[hub], b = outline[corner], c = outline[after(corner)];
    const double turn = turnOf(a, b, c) * winding;
    const bool isDropped = turn == 0 && dropsFlatCorners;
    const bool isEar = !isDropped && (tangles == kMostTangles || (turn > 0 && holdsNoPoint(a, b, c, winding, outline)));
    if (!isDropped && !isEar) {
      moved();
      hub = corner;
      if (++misses <= outline.size()) continue;
      ++tangles;
      corner = slightestCorner(outline);
      hub = (corner + outline.size() - 1) % outline.size();
    }
    cut(hub, corner, after(corner), isEar);
    outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(corner));
    if (corner < hub) --hub;
    misses = 0;
  }
}

/// Two triangles fewer than points. An outline that crosses itself still gives triangles, though not its exact inside.
[[nodiscard]] std::vector<std::uint32_t> triangulated(std::span<const Vec2> points);

}  // namespace butai

#include "butai/core/internal/polygon.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <glm/common.hpp>

namespace butai {

Rect boundsOf(std::span<const Vec2> points) {
  if (points.empty()) return {};
  Vec2 low = points.front();
  Vec2 high = low;
  for (const Vec2 point : points) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  return Rect::between(low, high);
}

bool holdsNoPoint(Vec2 a, Vec2 b, Vec2 c, float winding, std::span<const Vec2> points) {
  if (winding < 0) std::swap(a, c);
  const Vec2 low = glm::min(a, glm::min(b, c)), high = glm::max(a, glm::max(b, c));
  return std::ranges::none_of(points, [&](Vec2 point) {
    return point.x >= low.x && point.x <= high.x && point.y >= low.y && point.y <= high.y && point != a && point != b &&
           point != c && turnOf(c, a, point) >= 0 && turnOf(a, b, point) >= 0 && turnOf(b, c, point) >= 0;
  });
}

std::size_t slightestCorner(std::span<const Vec2> outline) {
  const std::size_t count = outline.size();
  const auto areaAt = [&](std::size_t i) {
    return std::abs(turnOf(outline[(i + count - 1) % count], outline[i], outline[(i + 1) % count]));
  };
  std::size_t slightest = 0;
  for (std::size_t i = 1; i < count; ++i) {
    if (areaAt(i) < areaAt(slightest)) slightest = i;
  }
  return slightest;
}

std::vector<std::uint32_t> triangulated(std::span<const Vec2> points) {
  if (points.empty()) return {};
  std::vector<Vec2> outline(points.begin(), points.end());
  std::vector<std::uint32_t> left(points.size()), triangles;
  std::iota(left.begin(), left.end(), 0U);
  // The first corner is the first to be tried as an ear.
  std::ranges::rotate(outline, outline.end() - 1);
  std::ranges::rotate(left, left.end() - 1);
  const auto cut = [&](std::size_t hub, std::size_t corner, std::size_t next, bool /*isEar*/) {
    triangles.insert(triangles.end(), {left[hub], left[corner], left[next]});
    left.erase(left.begin() + static_cast<std::ptrdiff_t>(corner));
  };
  // A flat corner stays, since a mesh's neighbouring face may use it.
  clipEars(outline, windingOf(points), false, cut, [] {});
  return triangles;
}

}  // namespace butai

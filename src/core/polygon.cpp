#include "butai/core/internal/polygon.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace butai {

float windingOf(std::span<const Vec2> points) {
  float area = 0;
  for (std::size_t i = 2; i < points.size(); ++i) area += turnOf(points[0], points[i - 1], points[i]);
  return area < 0 ? -1 : 1;
}

std::vector<std::uint32_t> triangulated(std::span<const Vec2> points) {
  std::vector<std::uint32_t> left(points.size());
  std::iota(left.begin(), left.end(), 0U);
  const float winding = windingOf(points);
  std::vector<std::uint32_t> triangles;
  for (std::size_t at = 0, misses = 0; left.size() >= 3;) {
    at %= left.size();
    const std::array<std::uint32_t, 3> ear = {left[(at + left.size() - 1) % left.size()], left[at],
                                              left[(at + 1) % left.size()]};
    const Vec2 a = points[ear[0]];
    const Vec2 b = points[ear[1]];
    const Vec2 c = points[ear[2]];
    const auto isInside = [&](std::uint32_t index) {
      const Vec2 p = points[index];
      return p != a && p != b && p != c && turnOf(a, b, p) * winding >= 0 && turnOf(b, c, p) * winding >= 0 &&
             turnOf(c, a, p) * winding >= 0;
    };
    if (misses++ < left.size() && (turnOf(a, b, c) * winding <= 0 || std::ranges::any_of(left, isInside))) {
      ++at;
      continue;
    }
    triangles.insert(triangles.end(), ear.begin(), ear.end());
    left.erase(left.begin() + static_cast<std::ptrdiff_t>(at));
    misses = 0;
  }
  return triangles;
}

}  // namespace butai

#include "butai/core/internal/polygon.hpp"

#include <algorithm>

#include <gmock/gmock.h>

namespace butai {
namespace {

TEST(Polygon, TrianglesCoverAConcaveOutlineEitherWayRound) {
  // An L with a flat corner on its long side.
  std::vector<Vec2> points = {{0, 0}, {1, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};
  for (const double winding : {1, -1}) {
    const std::vector<std::uint32_t> corners = triangulated(points);
    ASSERT_EQ(corners.size(), 15U);
    double doubleArea = 0;
    for (std::size_t i = 0; i < corners.size(); i += 3) {
      const double turn = turnOf(points[corners[i]], points[corners[i + 1]], points[corners[i + 2]]) * winding;
      EXPECT_GE(turn, 0);
      doubleArea += turn;
    }
    EXPECT_EQ(doubleArea, 6);
    std::ranges::reverse(points);
  }
}

TEST(Polygon, AnOutlineWithNoEarStillEnds) {
  EXPECT_EQ(triangulated(std::vector<Vec2>{{0, 0}, {1, 1}, {1, 0}, {0, 1}}).size(), 6U);
  EXPECT_EQ(triangulated(std::vector<Vec2>(200, Vec2(1, 1))).size(), 198U * 3);
  EXPECT_THAT(triangulated({}), testing::IsEmpty());
}

}  // namespace
}  // namespace butai

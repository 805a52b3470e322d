#include "rig/draw/clipper.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <random>

#include <gtest/gtest.h>

#include "rig/kernels/kernels.hpp"

namespace butai::rig {
namespace {

using Box = std::array<Vec2, 4 + Clipper::kPadding>;
constexpr std::array<std::uint16_t, 6> kHalves = {0, 1, 2, 2, 3, 0};

Box boxOf(float halfSide) {
  return {{{-halfSide, -halfSide}, {halfSide, -halfSide}, {halfSide, halfSide}, {-halfSide, halfSide}}};
}

double areaKept(const Clipper& clipper) {
  double area = 0;
  const Clipper::Vertex* polygon = clipper.vertices().data();
  for (const std::uint32_t size : clipper.sizes()) {
    for (std::uint32_t i = 2; i < size; ++i) {
      const Vec4 a = polygon[i - 1] - polygon[0], b = polygon[i] - polygon[0];
      area += std::abs((a.x * b.y) - (a.y * b.x)) / 2;
    }
    polygon += size;
  }
  return area;
}

double areaInside(const std::vector<Vec2>& outline, float halfSide) {
  Clipper clipper(rig::chooseKernels());
  clipper.open(outline, false, false);
  const Box box = boxOf(halfSide);
  clipper.clip(std::span(box).first(4), box.data(), kHalves);
  return areaKept(clipper);
}

TEST(Clipper, CutsARegionAsItDoesItsTwoTriangles) {
  const Box box = boxOf(50);
  for (int round = 0; round < 400; ++round) {
    const int corners = 3 + (round % 80);
    const bool star = round % 3 == 0;
    std::vector<Vec2> outline;
    for (int i = 0; i < corners; ++i) {
      const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(i) / static_cast<float>(corners);
      const auto radius = static_cast<float>((10 + (round % 7 * 8)) * (star && i % 2 == 0 ? 1 : 2));
      outline.push_back(Vec2(round % 11 * 9, round % 5 * 7) + (Vec2(std::cos(angle), std::sin(angle)) * radius));
    }
    const double inside = areaInside(outline, 50);
    for (const bool inverse : {false, !star}) {
      Clipper clipper(rig::chooseKernels());
      clipper.open(outline, false, inverse);
      clipper.clipRegion(box.data(), box.data());
      ASSERT_NEAR(areaKept(clipper), inverse ? 10'000 - inside : inside, 0.5) << round;
      for (const Clipper::Vertex& vertex : clipper.vertices())
        ASSERT_NEAR(std::hypot(vertex.x - vertex.z, vertex.y - vertex.w), 0, 0.01) << round;
    }
  }
}

TEST(Clipper, DoesNotTakeAnOutlineWithALoopForConvex) {
  EXPECT_NEAR(areaInside({{-200, -200}, {200, -200}, {200, 200}, {0, 201}, {-1, 199}, {1, 200}, {-200, 200}}, 50),
              10'000, 0.1);
}

TEST(Clipper, IsNotUpsetByAnEdgeThatDoublesBack) {
  EXPECT_NEAR(areaInside({{-200, -200}, {200, -200}, {200, 200}, {0, 200}, {20, 200}, {-200, 200}}, 50), 10'000, 0.1);
}

TEST(Clipper, LosesNoMoreThanTheTanglesOfAnOutline) {
  std::mt19937 random(15);
  const auto between = [&](float low, float high) {
    return low + ((high - low) * static_cast<float>(random() % 10'000) / 10'000);
  };
  for (int round = 0; round < 3000; ++round) {
    const int corners = 4 + (round % 9);
    std::vector<Vec2> clean, tangled;
    for (int i = 0; i < corners; ++i) {
      const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(i) / static_cast<float>(corners);
      clean.push_back(Vec2(std::cos(angle), std::sin(angle)) * (round % 2 == 0 ? 200 : between(80, 200)));
      tangled.push_back(clean.back());
      // As a few stray clicks on one spot would leave.
      for (auto extra = random() % 4 == 0 ? 1 + (random() % 3) : 0; extra > 0; --extra)
        tangled.push_back(clean.back() + Vec2(between(-0.5F, 0.5F), between(-0.5F, 0.5F)));
    }
    std::rotate(tangled.begin(), tangled.begin() + (round % std::ssize(tangled)), tangled.end());
    if (round % 3 == 0) std::ranges::reverse(tangled);
    const double wanted = areaInside(clean, 300);
    ASSERT_NEAR(areaInside(tangled, 300), wanted, wanted / 50) << round;
  }
}

}  // namespace
}  // namespace butai::rig

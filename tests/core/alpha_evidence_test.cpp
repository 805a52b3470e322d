#include <algorithm>
#include <vector>

#include <gtest/gtest.h>

#include "butai/core/pixels.hpp"

namespace butai {
namespace {

constexpr std::size_t kPageSide = 32;

/// An opaque square with a rim of one alpha, inside a clear one.
std::vector<Rgba8> rimmedSquare(std::uint8_t grey, std::uint8_t rimAlpha) {
  std::vector<Rgba8> pixels;
  for (std::size_t y = 0; y < kPageSide; ++y) {
    for (std::size_t x = 0; x < kPageSide; ++x) {
      const std::size_t depth = std::min({x, y, kPageSide - 1 - x, kPageSide - 1 - y});
      pixels.push_back(depth < 2 ? Rgba8{} : Rgba8{grey, grey, grey, depth < 6 ? rimAlpha : std::uint8_t{255}});
    }
  }
  return pixels;
}

TEST(AlphaEvidence, LiesInEdgesThatAreDarkerThanTheirAlpha) {
  for (const std::uint8_t grey : {20, 60, 120}) {
    std::vector<Rgba8> pixels = rimmedSquare(grey, 128);
    EXPECT_EQ(examineAlpha(pixels, kPageSide), AlphaEvidence::Straight) << +grey;
    EXPECT_FALSE(looksPremultiplied(pixels)) << +grey;
    premultiply(pixels);
    EXPECT_TRUE(looksPremultiplied(pixels)) << +grey;
    EXPECT_EQ(examineAlpha(pixels, kPageSide), grey > 20 ? AlphaEvidence::Premultiplied : AlphaEvidence::Either);
  }
}

TEST(AlphaEvidence, LiesInAGentleFadeDownTheColumns) {
  std::vector<Rgba8> pixels;
  for (int alpha = 255; alpha >= 70; --alpha) {
    pixels.insert(pixels.end(), 3, {70, 30, 10, static_cast<std::uint8_t>(alpha)});
    pixels.emplace_back();
  }
  EXPECT_EQ(examineAlpha(pixels, 4), AlphaEvidence::Straight);
  premultiply(pixels);
  EXPECT_EQ(examineAlpha(pixels, 4), AlphaEvidence::Premultiplied);
}

TEST(AlphaEvidence, IsUnclearOnlyWhereItWouldMatter) {
  EXPECT_EQ(examineAlpha(std::vector<Rgba8>(64, {60, 60, 60, 128}), 8), AlphaEvidence::Unclear);
  EXPECT_EQ(examineAlpha(rimmedSquare(0, 128), kPageSide), AlphaEvidence::Either);
  EXPECT_EQ(examineAlpha(rimmedSquare(200, 255), kPageSide), AlphaEvidence::Either);
  EXPECT_EQ(examineAlpha({}, 8), AlphaEvidence::Either);
}

}  // namespace
}  // namespace butai

#include <array>

#include <gtest/gtest.h>

#include "butai/core/color.hpp"
#include "butai/core/internal/base64.hpp"
#include "butai/core/internal/number.hpp"
#include "butai/core/internal/pool.hpp"
#include "butai/core/internal/scramble.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/math.hpp"
#include "butai/core/pixels.hpp"
#include "butai/core/time.hpp"

namespace butai {
namespace {

TEST(Numbers, ScramblingIsSplitMix64) {
  EXPECT_EQ(scrambled(0), 0xE220A8397B1DCDAFU);
  EXPECT_EQ(scrambled(kGoldenRatio), 0x6E789E6AA1B965F4U);
}

TEST(Numbers, OneInATextFileIsFinite) {
  EXPECT_EQ(parseFinite(" +2.5\n"), 2.5);
  for (const char* bad : {"nan", "inf", "1e999", "+"}) EXPECT_FALSE(parseFinite(bad)) << bad;
}

TEST(Numbers, TheWholeTextMustBeOneThatFits) {
  EXPECT_EQ(parseNumber<int>("-12"), -12);
  EXPECT_EQ(parseNumber<double>("1.5e2"), 150);
  EXPECT_EQ(parseNumber<std::uint8_t>("fF", 16), 255);
  for (const char* bad : {"", "1 ", "1.0", "256", "-1"}) EXPECT_FALSE(parseNumber<std::uint8_t>(bad)) << bad;
}

TEST(Pool, AnOldHandleNeverFindsANewElement) {
  Pool<int> pool;
  const Handle<int> old = pool.add(1);
  EXPECT_TRUE(pool.remove(old));
  const Handle<int> fresh = pool.add(2);
  EXPECT_EQ(fresh.index, old.index);
  EXPECT_EQ(pool.find(old), nullptr);
  EXPECT_EQ(pool.find({}), nullptr);
  EXPECT_FALSE(pool.remove(old));
  EXPECT_EQ(*pool.find(fresh), 2);
}

TEST(Affine, ComposesAndInverts) {
  const Affine transform = Affine::from({10, 20}, 90, {2, 3});
  const Vec2 moved = transform * Vec2(1, 1);
  EXPECT_NEAR(moved.x, 7, 1e-5);
  EXPECT_NEAR(moved.y, 22, 1e-5);
  EXPECT_NEAR((transform.inverse() * transform * Vec2(4, 5)).y, 5, 1e-5);
  EXPECT_NEAR((transform * Rect{0, 0, 1, 1}).width, 3, 1e-5);
  EXPECT_EQ(Affine::from({1, 1}, 0, {0, 1}).inverse() * Vec2(3, 3), Vec2(0, 0));
}

TEST(Color, ParsesHexAndRoundsToBytes) {
  EXPECT_EQ(Color::parse("#Ff800040")->bytes(), (Rgba8{255, 128, 0, 64}));
  EXPECT_EQ(Color::parse("000000")->a, 1);
  EXPECT_FALSE(Color::parse("12345g"));
  EXPECT_EQ((Color{-1, 2, 0.5F, 0.001F}.bytes()), (Rgba8{0, 255, 128, 0}));
}

TEST(Pixels, PremultiplyRoundsToNearest) {
  std::array<Rgba8, 2> pixels = {{{200, 100, 40, 128}, {9, 9, 9, 0}}};
  premultiply(pixels);
  EXPECT_EQ(pixels[0], (Rgba8{100, 50, 20, 128}));
  EXPECT_EQ(pixels[1], Rgba8{});
}

TEST(Pixels, TellPremultipliedFromStraight) {
  std::vector<Rgba8> pixels(1000, {250, 180, 20, 255});
  for (std::size_t i = 0; i < 200; ++i) pixels[i].a = static_cast<std::uint8_t>(i);
  EXPECT_FALSE(looksPremultiplied(pixels));
  premultiply(pixels);
  EXPECT_TRUE(looksPremultiplied(pixels));
  for (std::size_t i = 0; i < 200; i += 10) pixels[i].r += 30;  // As lossy compression might.
  EXPECT_TRUE(looksPremultiplied(pixels));
  for (std::size_t i = 1; i < 6; ++i) pixels[i].r = 255;
  EXPECT_FALSE(looksPremultiplied(pixels));
}

TEST(Seconds, AcceptsNumbersAndDurations) { EXPECT_EQ(Seconds(std::chrono::milliseconds(250)), Seconds(0.25)); }

TEST(Seconds, Accumulate) {
  Seconds timer = 1;
  timer += std::chrono::milliseconds(500);
  EXPECT_EQ(timer -= 0.25, 1.25);
}

TEST(Base64, ReadsBothAlphabetsAndRefusesOtherText) {
  EXPECT_EQ(fromBase64("+/8A\r\n\t QQ=="), (Bytes{0xFB, 0xFF, 0, 'A'}));
  EXPECT_EQ(fromBase64("-_8AQQ"), (Bytes{0xFB, 0xFF, 0, 'A'}));
  EXPECT_FALSE(fromBase64("QQ,="));
}

TEST(Names, AnUnknownOneSuggestsTheNearest) {
  const std::array<std::string_view, 3> names = {"idle", "walk", "moves/jump"};
  EXPECT_EQ(unknownName("animation", "Wlak", names).message(), R"(no animation named "Wlak" (did you mean "walk"?))");
  EXPECT_EQ(nearestName("jump", names), "moves/jump");
}

}  // namespace
}  // namespace butai

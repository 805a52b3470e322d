// What each built-in effect does to the pixels.

#include <cmath>
#include <numbers>

#include "support/cards.hpp"
#include "support/small_app.hpp"

namespace butai::test {
namespace {

struct BuiltInEffect : SmallApp {
  /// White, left of x = 100 and beyond the screen's other edges.
  Ref<Sprite> addWhiteHalf() {
    Ref<Sprite> half = addSquare(kWhite, {0, 50});
    half->setScale(10);
    return half;
  }
};

TEST_F(BuiltInEffect, BlurIsAGaussianAtEveryRadiusAndDensityAndKeepsTheScreensEdges) {
  const Ref<Sprite> half = addWhiteHalf();
  for (const IVec2 window : {IVec2(200, 100), IVec2(400, 333)}) {
    app.setWindowSize(window);
    for (const float radius : {1.5F, 3.9F, 4.1F, 8.1F, 20.0F}) {
      half->setEffect(Blur{radius});
      const Image image = app.screenshot();
      const float density = static_cast<float>(image.width) / 200;
      for (int x = 0; x < image.width; ++x) {
        const double inRadii = ((x + 0.5) / density - 100) / radius;
        for (const int y : {0, image.height - 1})
          ASSERT_NEAR(image.at(x, y).r, 127.5 * std::erfc(inRadii / std::numbers::sqrt2), 4) << radius << " at " << x;
      }
    }
  }
}

TEST_F(BuiltInEffect, BlurSpreadsOverACharactersPartsAndLeavesNoDarkRimOrTrail) {
  app.setBackground({1, 0, 0});
  for (const gfx::Skinning skinning : {gfx::Skinning::Device, gfx::Skinning::Processor}) {
    app.renderer().setSkinning(skinning);
    const Ref<Character> cards = addCharacter(stage(), cardsFile());
    cards->setEffect(Blur{5});
    app.step();
    EXPECT_GT(app.pixel({52, 50}).g, 20);  // The green card begins at 55.
    EXPECT_GT(app.pixel({60, 38}).g, 5);
    for (const Rgba8 pixel : app.screenshot().pixels) ASSERT_NEAR(pixel.r + pixel.g, 255, 4);
    cards->setPosition({150, 50});
    EXPECT_EQ(app.pixel({60, 50}), kRed);
    cards->remove();
  }
}

TEST_F(BuiltInEffect, BloomLightsTheSurroundingsOfWhatIsBrightOnly) {
  const Ref<Node> world = stage().add();
  addSquare(kGreen)->setParent(*world);
  addSquare({120, 0, 0, 255}, {150, 50})->setParent(*world);
  app.setBackground({0, 0, 1});
  world->setEffect(Bloom{.radius = 6});
  const Rgba8 beside = app.pixel({62, 50});
  EXPECT_NEAR(beside.g, 78, 6);
  EXPECT_EQ(beside.b, 255);  // Light hides nothing.
  EXPECT_EQ(app.pixel({50, 50}), kGreen);
  EXPECT_EQ(app.pixel({162, 50}), kBlue);
  EXPECT_EQ(app.pixel({150, 50}), (Rgba8{120, 0, 0, 255}));
}

TEST_F(BuiltInEffect, FlashKeepsTheShapeOfANodeAndFillsTheScreenOnARoot) {
  const Ref<Sprite> glass = addSquare({255, 0, 0, 128});
  glass->setEffect(Flash{0.5F, {0, 1, 0}});
  EXPECT_TRUE(looksLike(app.pixel({50, 50}), {64, 64, 0, 255}));
  EXPECT_EQ(inked(), (Rect{40, 40, 20, 20}));
  stage().root().setEffect(Flash{});
  EXPECT_EQ(boxOf(kWhite), (Rect{0, 0, 200, 100}));
}

TEST_F(BuiltInEffect, AdditivePartsStillAddToWhatIsBehindThem) {
  app.setBackground({0, 0, 1});
  const Ref<Sprite> light = addSquare({200, 0, 0, 255});
  light->setBlend(Blend::Additive);
  light->setEffect(Blur{2});
  EXPECT_TRUE(looksLike(app.pixel({50, 50}), {200, 0, 255, 255}));
  light->setEffect(ColorGrade{.hue = 120});
  EXPECT_TRUE(looksLike(app.pixel({50, 50}), {0, 200, 255, 255}));
  light->setEffect(Flash{1, {0, 1, 0}});
  EXPECT_TRUE(looksLike(app.pixel({50, 50}), {0, 200, 255, 255}));
}

TEST_F(BuiltInEffect, ColorGradeWorksOnStraightColour) {
  const Ref<Sprite> square = addSquare({200, 100, 0, 128});
  const auto graded = [&](const ColorGrade& grade) {
    square->setEffect(grade);
    return app.pixel({50, 50});
  };
  EXPECT_TRUE(looksLike(graded({.brightness = 2}), {128, 100, 0, 255}));
  EXPECT_TRUE(looksLike(graded({.contrast = 0}), {64, 64, 64, 255}));
  EXPECT_TRUE(looksLike(graded({.saturation = 0}), {57, 57, 57, 255}));
  EXPECT_TRUE(looksLike(graded({.tint = {0, 1, 1}, .amount = 0.5F}), {50, 50, 0, 255}));
  EXPECT_EQ(graded({.contrast = 0}).a, 255);
  EXPECT_EQ(app.pixel({39, 50}), kBlack);
}

TEST_F(BuiltInEffect, ColorGradeReadsATableAndReportsOneOfAnotherShapeOnce) {
  Image swapsRedAndBlue = Image::filled({16, 4});
  const auto level = [](int step) { return static_cast<std::uint8_t>(85 * step); };
  for (int y = 0; y < 4; ++y) {
    for (int x = 0; x < 16; ++x) swapsRedAndBlue.at(x, y) = {level(x / 4), level(y), level(x % 4), 255};
  }
  save("table.png", swapsRedAndBlue);
  addSquare({255, 100, 30, 255})->setEffect(ColorGrade{.table = "table.png"});
  EXPECT_TRUE(looksLike(app.pixel({50, 50}), {30, 100, 255, 255}));
  save("table.png", Image::filled({10, 10}, kGreen));
  app.step(2);
  EXPECT_TRUE(looksLike(app.pixel({50, 50}), {255, 100, 30, 255}));
  EXPECT_TRUE(warnedOf("table.png") && warnedOf("10 x 10 is no colour lookup table"));
}

TEST_F(BuiltInEffect, VignetteDarkensTheCornersOfTheScreenOrOfItsClip) {
  app.setBackground({});
  const Ref<Node> empty = stage().add();
  empty->setEffect(Vignette{.strength = 1});
  EXPECT_EQ(app.pixel({100, 50}), kWhite);
  EXPECT_TRUE(looksLike(app.pixel({0, 0}), kBlack));
  EXPECT_TRUE(looksLike(app.pixel({0, 50}), app.pixel({100, 0}), 4));
  empty->setClipRect(Rect{100, 0, 100, 100});
  EXPECT_EQ(app.pixel({0, 0}), kWhite);
  EXPECT_EQ(app.pixel({150, 50}), kWhite);
  EXPECT_TRUE(looksLike(app.pixel({100, 99}), kBlack));
}

}  // namespace
}  // namespace butai::test

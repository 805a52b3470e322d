// Crossfades and wipes.

#include "support/allocations.hpp"
#include "support/small_app.hpp"

namespace butai::test {
namespace {

class Painted : public Stage {
 public:
  explicit Painted(Rgba8 color) : color_(color) {}

 private:
  void create() override { add<Sprite>(solid(color_))->setScale(100); }

  Rgba8 color_;
};

struct Crossfade : SmallApp {
  Crossfade() {
    Image ramp = Image::filled({200, 1});
    for (int x = 0; x < 200; ++x) {
      const auto grey = static_cast<std::uint8_t>(x * 255 / 199);
      ramp.at(x, 0) = {grey, grey, grey, 255};
    }
    save("ramp.png", ramp);
    app.change<Painted>({}, kRed);
    app.step();
  }
};

TEST_F(Crossfade, BlendsTheLastPictureIntoTheRunningStageWithoutAllocating) {
  addSquare(kGreen, {20, 20});
  app.change<Painted>({.crossfade = 1s}, kBlue);
  app.step();
  EXPECT_EQ(boxOf(kGreen), (Rect{10, 10, 20, 20}));
  app.step(1, 0.125);
  const std::size_t before = allocations().calls;
  app.step(1, 0.125);
  EXPECT_EQ(allocations().calls, before);
  EXPECT_TRUE(looksLike(app.pixel({100, 50}), {191, 0, 64, 255}));
  EXPECT_GT(stage().scene().time(), 0.25);
  app.setWindowSize({400, 400});
  EXPECT_TRUE(looksLike(app.pixel({20, 20}), {0, 191, 64, 255}));
  app.step(1, 0.75);
  EXPECT_EQ(boxOf(kBlue), (Rect{0, 0, 400, 200}));
}

TEST_F(Crossfade, ATransitionLastsUntilItHasClearedAndAStagesOwnPictureHasNone) {
  const Stage& below = stage();
  EXPECT_FALSE(app.transitioning());
  app.push<Painted>({.fade = 1s}, kBlue);
  EXPECT_TRUE(app.transitioning());
  app.step(2, 0.25);
  EXPECT_TRUE(app.transitioning());
  EXPECT_EQ(app.screenshot(below).at(5, 5), kRed);
  EXPECT_EQ(app.screenshot(stage()).at(5, 5), kBlue);
  EXPECT_EQ(app.pixel({5, 5}), kBlack);
  app.step(2, 0.25);
  EXPECT_FALSE(app.transitioning());
}

TEST_F(Crossfade, ASecondGoesOnFromTheMiddleOfTheFirstAndOverlaysHaveThemToo) {
  app.push<Painted>({.crossfade = 1s}, kBlue);
  app.step(2, 0.5);
  app.pop({.crossfade = 1s});
  app.step(1, 0);
  EXPECT_TRUE(looksLike(app.pixel({100, 50}), {128, 0, 128, 255}));
  stage().setTimeScale(0);
  app.step(1, 0.5);
  EXPECT_TRUE(looksLike(app.pixel({100, 50}), {191, 0, 64, 255}));
}

TEST_F(Crossfade, DoesNotApplyTheScreensEffectTwice) {
  app.setEffect(ColorGrade{.hue = 120});
  app.change<Painted>({.crossfade = 1s}, kRed);
  app.step(2, 0.5);
  EXPECT_TRUE(looksLike(app.pixel({100, 50}), kGreen));
}

TEST_F(Crossfade, ARuleWipesFromItsBlackToItsWhite) {
  for (const float softness : {0.0F, 0.5F}) {
    app.change<Painted>({}, kRed);
    app.step();
    app.change<Painted>({.crossfade = 1s, .rule = "ramp.png", .softness = softness}, kBlue);
    app.step();
    EXPECT_EQ(std::ranges::count(app.screenshot().pixels, kRed), 200 * 100);
    app.step(1, 0.5);
    EXPECT_NEAR(boxOf(kBlue).high().x, 100 - (softness * 100), 2);
    EXPECT_NEAR(boxOf(kRed).x, 100 + (softness * 100), 2);
    app.step(1, 0.5);
    EXPECT_EQ(std::ranges::count(app.screenshot().pixels, kBlue), 200 * 100);
  }
  EXPECT_EQ(warnings, Log{});
}

TEST_F(Crossfade, ARuleShapesAFadeThroughAColour) {
  app.change<Painted>({.fade = 2s, .color = {0, 1, 0}, .rule = "ramp.png", .softness = 0}, kBlue);
  app.step(1, 0.25);
  EXPECT_NEAR(boxOf(kGreen).high().x, 50, 2);
  EXPECT_NEAR(boxOf(kRed).x, 50, 2);
  app.step(1, 0.75);
  app.step(1, 0.25);
  EXPECT_NEAR(boxOf(kBlue).x, 150, 2);
}

TEST_F(Crossfade, AMissingRuleIsReportedOnceAndLeavesAPlainOne) {
  for (int frame = 0; frame < 2; ++frame) {
    app.change<Painted>({.delay = 1s, .crossfade = 1s, .rule = "lost.png"}, kBlue);
    app.step(1, 0.5);
  }
  app.step(1, 0.5);
  EXPECT_TRUE(looksLike(app.pixel({10, 50}), {128, 0, 128, 255}));
  EXPECT_TRUE(warnedOf("lost.png"));
}

TEST_F(Crossfade, ARuleWithNoTimeIsReported) {
  app.change<Painted>({.rule = "ramp.png"}, kBlue);
  app.step();
  EXPECT_EQ(app.pixel({10, 50}), kBlue);
  EXPECT_TRUE(warnedOf("give it a crossfade or a fade"));
}

}  // namespace
}  // namespace butai::test

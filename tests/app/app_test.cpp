#include "app/viewport.hpp"
#include "support/game.hpp"
#include "support/scoped_variable.hpp"

namespace butai::test {
namespace {

TEST(ScriptedApp, AStepPastItsLastFrameIsAWarning) {
  const ScopedVariable frames("BUTAI_FRAMES", "3");
  Log warnings;
  App app({.output = Output::None,
           .assets = {.onWarning = [&](const Error& warning) { warnings.push_back(warning.message()); }}});
  EXPECT_TRUE(app.step(2));
  EXPECT_EQ(app.run(), 0);
  EXPECT_FALSE(app.runFrame());
  EXPECT_EQ(app.stats().frames, 3U);
  EXPECT_EQ(warnings, Log{});
  app.step();
  app.step();
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(mentions(warnings[0], "BUTAI_FRAMES"));
}

using Stages = Game;

class LoggingStage : public Stage {
 public:
  LoggingStage(Log& log, std::string name) : log_(&log), name_(std::move(name)) {}

 private:
  void create() override { log_->push_back(name_ + " create"); }
  void update(Seconds /*elapsed*/) override { log_->push_back(name_ + " update"); }
  void destroy() override { log_->push_back(name_ + " destroy"); }

  Log* log_;
  std::string name_;
};

TEST_F(Stages, ChangeBetweenFrames) {
  app.change<LoggingStage>({}, log, "a");
  EXPECT_EQ(log, Log{});
  app.step();
  app.change<LoggingStage>({}, log, "b");
  app.step();
  EXPECT_EQ(log, (Log{"a create", "a update", "a destroy", "b create", "b update"}));
}

TEST_F(Stages, AnOverlayPausesWhatIsBelow) {
  app.change<LoggingStage>({}, log, "game");
  app.step();
  log.clear();
  app.push<LoggingStage>({}, log, "menu");
  app.step();
  app.pop();
  app.pop();  // The last stage stays.
  app.step();
  EXPECT_EQ(log, (Log{"menu create", "menu update", "menu destroy", "game update"}));
}

TEST_F(Stages, ADelayedChangeComesOnTimeEvenIfAskedForInEachFrame) {
  stage().onUpdate([&](Seconds) { app.change<LoggingStage>({.delay = 500ms}, log, "next"); });
  app.step(30);
  EXPECT_EQ(log, Log{});
  app.step();
  EXPECT_EQ(log, (Log{"next create", "next update"}));
}

TEST_F(Stages, HaveTheirOwnSpeedOfTime) {
  stage().setTimeScale(0.5);
  app.step(4, 0.25);
  EXPECT_EQ(stage().scene().time(), 0.5);
}

TEST_F(Stages, QuitEndsTheRunWithItsStatus) {
  stage().onUpdate([&](Seconds) {
    if (app.stats().frames == 3) app.quit(7);
  });
  EXPECT_EQ(app.run(), 7);
  EXPECT_EQ(app.stats().frames, 3U);
}

TEST(Stage, SaysSoWhenItIsUsedBeforeItBegins) { EXPECT_THROW(Stage().add(), std::logic_error); }

TEST(App, AFixedStepGivesUpdatesOfJustThatLength) {
  App app({.output = Output::None, .fixedStep = 0.005});
  std::vector<double> lengths;
  app.stage().onUpdate([&](Seconds elapsed) {
    lengths.push_back(elapsed);
    if (lengths.size() == 10) app.quit();
  });
  EXPECT_EQ(app.run(), 0);
  EXPECT_EQ(lengths, std::vector(10, 0.005));
}

TEST(Viewport, FitsTheLogicalScreenInEachWay) {
  const Viewport fit = Viewport::fit({320, 180}, Scaling::Fit, {800, 800}, 1);
  EXPECT_EQ(fit.area, (Rect{0, 175, 800, 450}));
  EXPECT_EQ(fit.targetSize, IVec2(800, 450));
  EXPECT_EQ(fit.toLogical({400, 175}), Vec2(160, 0));
  const Viewport pixels = Viewport::fit({320, 180}, Scaling::Pixels, {800, 800}, 1);
  EXPECT_EQ(pixels.area, (Rect{80, 220, 640, 360}));
  EXPECT_EQ(pixels.targetSize, IVec2(320, 180));
  EXPECT_EQ(Viewport::fit({320, 180}, Scaling::Expand, {800, 800}, 1).logicalSize, Vec2(320, 320));
  const Viewport dense = Viewport::fit({320, 180}, Scaling::None, {800, 800}, 2);
  EXPECT_EQ(dense.logicalSize, Vec2(400, 400));
  EXPECT_EQ(dense.targetSize, IVec2(800, 800));
}

TEST(Viewport, AWindowFollowsTheSystemsScaleAndStaysOnTheDisplay) {
  const IVec2 laptop{1366, 720};
  EXPECT_EQ(windowSizeFor({1920, 1080}, 1, laptop), IVec2(1152, 648));
  EXPECT_EQ(windowSizeFor({1920, 1080}, 1.5F, laptop), IVec2(1152, 648));
  EXPECT_EQ(windowSizeFor({1280, 720}, 1.5F, laptop), IVec2(1280, 720));
  EXPECT_EQ(windowSizeFor({640, 360}, 1.5F, laptop), IVec2(960, 540));
  EXPECT_EQ(windowSizeFor({640, 360}, 2, laptop), IVec2(1152, 648));
  EXPECT_EQ(windowSizeFor({0, 5000}, 0, std::nullopt), IVec2(1, 5000));
}

}  // namespace
}  // namespace butai::test

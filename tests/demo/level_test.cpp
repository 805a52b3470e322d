#include <algorithm>
#include <cmath>

#include <gmock/gmock.h>

#include "demo/cub.hpp"
#include "demo/goods.hpp"
#include "demo/menus.hpp"
#include "demo/options.hpp"
#include "headless.hpp"
#include "support/examples.hpp"

namespace demo::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

/// The loudest sample of the next frames.
float listen(Player& player, int frames) {
  float peak = 0;
  for (int i = 0; i < frames; ++i) {
    player.step();
    for (const float sample : player.app.mixedSamples()) peak = std::max(peak, std::abs(sample));
  }
  return peak;
}

TEST(Level, OneFingerRunsWhileAnotherJumpsAndAttacks) {
  Player player(InputDevice::Keyboard, headless());
  begin<Level>(player);
  Input& input = player.app.input();
  const Vec2 start = player.fox()->position();
  player.app.input().touch(9, {640, 200});  // Any touch brings the buttons.
  player.step(2);
  input.touch(1, {300, 610});
  input.touch(2, {1170, 610});
  player.step(18);
  EXPECT_GT(player.fox()->position().x, start.x + 40);
  EXPECT_LT(player.fox()->position().y, start.y - 100);
  input.touch(1, {110, 610});
  input.touch(2, {980, 610});
  player.step(5);
  EXPECT_EQ(player.fox()->current(1).animation(), "attack");
  player.step(30);
  EXPECT_LT(player.fox()->position().x, start.x);
}

TEST(Level, IsLostByStandingStillAndStartsAfresh) {
  Player player(InputDevice::Keyboard, headless());
  begin<Level>(player);
  player.lose();
  EXPECT_TRUE(player.label("lost")->visible());
  player.press("again");
  player.arriveAt<Level>();
  EXPECT_EQ(player.fox()->hearts(), 5);
  player.lose();
  player.press("home");
  player.arriveAt<Village>();
  player.step(60);
  EXPECT_TRUE(player.isAt<Village>());
  EXPECT_FALSE(player.find<ui::MessageBox>("box")->talking());
  EXPECT_THAT(player.warnings, IsEmpty());
}

TEST(Level, AHurtStopsTimeAndASnackMendsIt) {
  Player player(InputDevice::Keyboard, headless());
  const SharedStory story = begin<Level>(player);
  player.run(900, {}, false);
  player.waitFor("a hurt", [&] { return player.fox()->hearts() < 5; });
  const Ref<Node> chaser = player.find("chaser");
  const Vec2 struck = chaser->worldPosition();
  player.step(5);
  EXPECT_EQ(chaser->worldPosition(), struck);
  player.step(5);
  EXPECT_NE(chaser->worldPosition(), struck);

  player.pause();
  player.arriveAt<Pause>();
  EXPECT_FALSE(player.label("save")->enabled());
  player.press("bag");
  player.arriveAt<Bag>();
  for (int i = 0; i < 2; ++i) player.pressRow("items", 0);
  EXPECT_EQ(story->hearts, 5);
  EXPECT_EQ(story->count("persimmon"), 1);
}

TEST(Level, TheGateWantsEveryCub) {
  Player player(InputDevice::Keyboard, headless());
  begin<Level>(player);
  player.run(5470, {1020, 2440, 2880, 3140, 3560});
  player.step(2);
  ASSERT_TRUE(player.isAt<Level>());
  EXPECT_TRUE(player.label("missing")->visible());
}

TEST(Level, AFallCostsAHeartAndPutsTheFoxBack) {
  Player player(InputDevice::Keyboard, headless());
  begin<Level>(player);
  player.run(2400, {1020});
  const int hearts = player.fox()->hearts();
  player.run(2530, {});
  player.step(60);
  EXPECT_EQ(player.fox()->hearts(), hearts - 1);
  EXPECT_TRUE(player.fox()->grounded());
  EXPECT_LT(player.fox()->position().x, 2496);
}

TEST(Level, ATapRescuesACubOnce) {
  Player player(InputDevice::Keyboard, headless());
  begin<Level>(player);
  const Ref<Cub> cub = player.app.stage().find<Cub>("cub");
  for (int i = 0; i < 2; ++i) {
    player.app.input().click(cub->screenBounds().center());
    player.step(2);
    EXPECT_EQ(player.label("cubs")->text(), "1 / 5");
  }
  player.step(60);
  EXPECT_FALSE(cub);
}

TEST(Level, AnAttackPlaysOverTheRun) {
  Player player(InputDevice::Keyboard, headless());
  begin<Level>(player);
  player.app.input().press(Key::Right);
  player.step(10);
  player.tap(Key::X);
  EXPECT_EQ(player.fox()->current(0).animation(), "run");
  EXPECT_EQ(player.fox()->current(1).animation(), "attack");
  player.step(40);
  EXPECT_FALSE(player.fox()->current(1));
}

TEST(Level, PausingStopsTheLevelAndOptionsReachIt) {
  Player player(InputDevice::Keyboard, headless());
  begin<Level>(player);
  const Ref<Fox> fox = player.fox();
  const Ref<ui::Text> hint = player.label("homeward");
  EXPECT_GT(listen(player, 30), 0.05F);
  player.tap(Key::Space);
  player.pause();
  ASSERT_TRUE(player.isAt<Pause>());
  const Vec2 inTheAir = fox->position();

  player.press("options");
  player.arriveAt<Options>();
  player.slideToLowest("music");
  player.reach("language");
  player.tap(Key::Right);
  EXPECT_EQ(player.label("back")->text(), "もどる");
  EXPECT_THAT(hint->text(), HasSubstr("鳥居"));
  player.tap(Key::Escape);
  EXPECT_EQ(player.label("resume")->text(), "つづける");
  EXPECT_EQ(fox->position(), inTheAir);

  player.tap(Key::Escape);
  player.step(40);
  EXPECT_TRUE(fox->grounded());
  EXPECT_THAT(player.find<Text>("sign.attack")->text(), HasSubstr("X  きつね火"));
  // With the music off, a running fox's footsteps are all that there is to hear.
  EXPECT_EQ(listen(player, 30), 0);
  player.app.input().press(Key::Right);
  EXPECT_GT(listen(player, 30), 0.05F);
  EXPECT_THAT(player.warnings, IsEmpty());
}

TEST(Program, ItBeginsInTheSystemsLanguageAndPausesWhenThePlayerLeaves) {
  Player player(InputDevice::Keyboard, headless());
  player.app.strings().setSystemLanguages({"fr-FR", "ja-JP"});
  player.arriveAt<Title>();
  EXPECT_EQ(player.label("start")->text(), "はじめから");
  player.press("language");
  EXPECT_EQ(player.label("start")->text(), "New game");
  begin<Level>(player);
  player.app.input().setWindowFocused(false);
  player.step(2);
  EXPECT_TRUE(player.isAt<Pause>());
  EXPECT_THAT(player.warnings, IsEmpty());
}

TEST(Program, AWaitingScreenRunsUntilTheFilesHaveLoaded) {
  Player player(InputDevice::Keyboard, headless());
  player.step();
  EXPECT_FALSE(player.isAt<Title>());
  EXPECT_GT(player.app.stats().drawing.triangles, 20U);
  player.arriveAt<Title>();
}

TEST(Program, TheBareCommandWithNoDisplayDrawsTheTitleAndSaysWhere) {
  if (!butai::test::kCanLackDisplay) GTEST_SKIP() << "this system always has a display";
  const butai::test::TempFolder folder;
  const auto run =
      butai::test::runProgram({butai::test::programPath("butai")}, butai::test::withNoDisplay(folder.path()));
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(run.err.find("butai:"), std::string::npos) << run.err;
  EXPECT_THAT(run.out, HasSubstr(folder.path("butai-demo.png")));
  const Image picture = Image::load(folder.path("butai-demo.png")).value();
  const auto isFur = [](Rgba8 c) { return c.r > 230 && c.g > 110 && c.g < 165 && c.b < 90; };
  EXPECT_GT(std::ranges::count_if(picture.pixels, isFur), 15'000);
}

}  // namespace
}  // namespace demo::test

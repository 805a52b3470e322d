#include <algorithm>
#include <cmath>

#include <gmock/gmock.h>

#include "demo/cub.hpp"
#include "demo/level.hpp"
#include "demo/menus.hpp"
#include "player.hpp"
#include "support/examples.hpp"

namespace demo::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

void startLevel(Player& player) {
  player.settle();
  ASSERT_TRUE(player.isAt<Title>());
  player.choose();
  ASSERT_TRUE(player.isAt<Level>());
}

/// The loudest sample of the next frames.
float listen(Player& player, int frames) {
  float peak = 0;
  for (int i = 0; i < frames; ++i) {
    player.step();
    for (const float sample : player.app.mixedSamples()) peak = std::max(peak, std::abs(sample));
  }
  return peak;
}

TEST(Playthrough, OneFingerRunsWhileAnotherJumpsAndAttacks) {
  Player player;
  startLevel(player);
  Input& input = player.app.input();
  const Vec2 start = player.fox()->position();
  input.touch(1, {300, 610});
  input.touch(2, {1170, 610});
  player.step(15);
  EXPECT_GT(player.fox()->position().x, start.x + 40);
  EXPECT_LT(player.fox()->position().y, start.y - 100);
  input.touch(1, {110, 610});
  input.touch(2, {980, 610});
  player.step(5);
  EXPECT_EQ(player.fox()->current(1).animation(), "attack");
  player.step(30);
  EXPECT_LT(player.fox()->position().x, start.x);
}

TEST(Playthrough, IsWonWithTheKeyboardAndWithAGamepad) {
  for (const Hands& hands : {kKeyboard, kGamepad}) {
    Player player(hands);
    startLevel(player);
    const Ref<ui::Text> count = player.label("cubs");
    EXPECT_EQ(count->text(), "0 / 5");
    player.win();
    EXPECT_EQ(count->text(), "5 / 5");
    ASSERT_TRUE(player.isAt<Ending>());
    EXPECT_TRUE(player.label("won")->visible());
    EXPECT_FALSE(player.label("lost")->visible());
    player.choose(1);
    EXPECT_TRUE(player.isAt<Title>());
    player.choose(3);
    EXPECT_FALSE(player.app.step());
    EXPECT_THAT(player.warnings, IsEmpty());
  }
}

TEST(Playthrough, IsLostByStandingStillAndStartsAfresh) {
  Player player;
  startLevel(player);
  player.lose();
  ASSERT_TRUE(player.isAt<Ending>());
  EXPECT_TRUE(player.label("lost")->visible());
  player.choose();
  ASSERT_TRUE(player.isAt<Level>());
  EXPECT_EQ(player.fox()->hearts(), 5);
  EXPECT_THAT(player.warnings, IsEmpty());
}

TEST(Playthrough, TheGateWantsEveryCub) {
  Player player;
  startLevel(player);
  player.run(5470, {1020, 2440, 2880, 3140, 3560});
  player.step(2);
  ASSERT_TRUE(player.isAt<Level>());
  EXPECT_TRUE(player.label("missing")->visible());
}

TEST(Playthrough, AFallCostsAHeartAndPutsTheFoxBack) {
  Player player;
  startLevel(player);
  player.run(2400, {1020});
  const int hearts = player.fox()->hearts();
  player.run(2530, {});
  player.step(60);
  EXPECT_EQ(player.fox()->hearts(), hearts - 1);
  EXPECT_TRUE(player.fox()->grounded());
  EXPECT_LT(player.fox()->position().x, 2496);
}

TEST(Playthrough, ATapRescuesACubOnce) {
  Player player;
  startLevel(player);
  const Ref<Cub> cub = player.app.stage().find<Cub>("cub");
  for (int i = 0; i < 2; ++i) {
    player.app.input().click(cub->screenBounds().center());
    player.step(2);
    EXPECT_EQ(player.label("cubs")->text(), "1 / 5");
  }
  player.step(60);
  EXPECT_FALSE(cub);
}

TEST(Playthrough, AnAttackPlaysOverTheRun) {
  Player player;
  startLevel(player);
  player.app.input().press(Key::Right);
  player.step(10);
  player.tap(Key::X);
  EXPECT_EQ(player.fox()->current(0).animation(), "run");
  EXPECT_EQ(player.fox()->current(1).animation(), "attack");
  player.step(40);
  EXPECT_FALSE(player.fox()->current(1));
}

TEST(Playthrough, PausingStopsTheLevelAndOptionsReachIt) {
  Player player;
  startLevel(player);
  const Ref<Fox> fox = player.fox();
  const Ref<ui::Text> hint = player.label("homeward");
  EXPECT_GT(listen(player, 30), 0.05F);
  player.tap(Key::Space);
  player.pause();
  ASSERT_TRUE(player.isAt<Pause>());
  const Vec2 inTheAir = fox->position();

  player.choose(1);
  ASSERT_TRUE(player.isAt<Options>());
  player.click("language");
  EXPECT_EQ(player.label("back")->text(), "もどる");
  EXPECT_THAT(hint->text(), HasSubstr("鳥居"));
  for (int i = 0; i < 7; ++i) player.click("musicDown");
  player.pause();
  EXPECT_EQ(player.label("resume")->text(), "つづける");
  EXPECT_EQ(fox->position(), inTheAir);

  player.click("resume");
  EXPECT_TRUE(fox->grounded());
  // With the music off, a running fox's footsteps are all that there is to hear.
  EXPECT_EQ(listen(player, 30), 0);
  player.app.input().press(Key::Right);
  EXPECT_GT(listen(player, 30), 0.05F);
  EXPECT_THAT(player.warnings, IsEmpty());
}

TEST(Playthrough, ItBeginsInTheSystemsLanguageAndPausesWhenThePlayerLeaves) {
  Player player;
  player.app.strings().setSystemLanguages({"fr-FR", "ja-JP"});
  player.settle();
  EXPECT_EQ(player.label("start")->text(), "はじめる");
  player.click("language");
  EXPECT_EQ(player.label("start")->text(), "Start");
  player.click("start");
  player.app.input().setWindowFocused(false);
  player.step(2);
  EXPECT_TRUE(player.isAt<Pause>());
  EXPECT_THAT(player.warnings, IsEmpty());
}

TEST(Playthrough, AWaitingScreenRunsUntilTheFilesHaveLoaded) {
  Player player;
  player.step();
  EXPECT_FALSE(player.isAt<Title>());
  EXPECT_GT(player.app.stats().drawing.triangles, 20U);
  player.settle();
  EXPECT_TRUE(player.isAt<Title>());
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

// Not a check: it saves the frames from which art/demo/film.sh makes the README's animation.
TEST(Film, DISABLED_SavesEveryFourthFrame) {
  Player player(kKeyboard, Output::Offscreen);
  int frame = 0;
  player.app.setWindowSize({64, 36});
  player.afterFrame = [&] {
    if (frame++ % 4 != 0) return;
    player.app.setWindowSize({640, 360});
    ASSERT_TRUE(savePng(std::to_string(1000 + (frame / 4)) + ".png", player.app.screenshot()));
    player.app.setWindowSize({64, 36});
  };
  startLevel(player);
  player.win();
  player.step(20);
}

}  // namespace
}  // namespace demo::test

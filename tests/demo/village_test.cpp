#include <tuple>

#include <gmock/gmock.h>
#include <butai/butai.hpp>

#include "demo/menus.hpp"
#include "demo/slots.hpp"
#include "headless.hpp"
#include "story.hpp"

namespace demo::test {
namespace {

class WholeStory : public testing::TestWithParam<std::tuple<InputDevice, bool>> {};

TEST_P(WholeStory, IsPlayedToItsEndWithASaveAndARestart) {
  const auto [device, japanese] = GetParam();
  const std::shared_ptr<SaveStorage> saves = SaveStorage::inMemory();
  for (const auto play : {playToSave, playToEnd}) {
    Player player(device, headless(saves));
    EXPECT_NO_THROW(play(player, japanese));
  }
}

std::string nameOfPlay(const testing::TestParamInfo<WholeStory::ParamType>& play) {
  const auto [device, japanese] = play.param;
  constexpr std::array kDevices = {"Keyboard", "Mouse", "Gamepad", "Touch"};
  return kDevices.at(static_cast<std::size_t>(device)) + std::string(japanese ? "InJapanese" : "InEnglish");
}

INSTANTIATE_TEST_SUITE_P(By, WholeStory,
                         testing::Combine(testing::Values(InputDevice::Keyboard, InputDevice::Mouse,
                                                          InputDevice::Gamepad, InputDevice::Touch),
                                          testing::Bool()),
                         nameOfPlay);

TEST(Village, VillagersReachEachOfTheirStopsAndPassThroughNothing) {
  Player player(InputDevice::Keyboard, headless());
  begin<Village>(player, "start");
  const Ref<TileMap> map = player.find<TileMap>("map");
  std::set<std::string> visited;
  for (int frame = 0; frame < 1500; ++frame) {
    player.app.step(1, 0.1);
    for (const char* name : {"mother", "carpenter", "child"}) {
      const Vec2 place = player.find(name)->position();
      ASSERT_LT(glm::distance(map->slide(place, {0, 0}, 1s, {.box = Villager::kFeet}).position, place), 0.1F) << name;
      for (const tiled::Object* stop : map->map().objectsOfClass("Stop")) {
        if (glm::distance(stop->position, place) < 1) visited.insert(stop->name);
      }
    }
  }
  for (const tiled::Object* stop : map->map().objectsOfClass("Stop"))
    EXPECT_THAT(visited, testing::Contains(stop->name));
}

TEST(Village, TheOpeningEndsAlikeWhetherItIsWatchedOrSkipped) {
  const auto stateAfter = [](bool skips) {
    Player player(InputDevice::Gamepad, headless());
    player.arriveAt<Title>();
    player.app.change<Village>({}, std::make_shared<Story>(), "start");
    player.arriveAt<Village>();
    if (skips) player.pause("skip");
    const Ref<ui::MessageBox> box = player.find<ui::MessageBox>("box");
    while (box->label()->text().find("Will you go?") == std::string::npos) player.read();
    return std::tuple(box->backlog().size(), player.find("map")->color(), static_cast<bool>(player.find("cub")));
  };
  EXPECT_EQ(stateAfter(true), stateAfter(false));
}

TEST(Village, TheHintFollowsWhatIsInReachAndItsKey) {
  Player player(InputDevice::Keyboard, headless());
  begin<Village>(player, "start");
  const auto hintAt = [&player](const Ref<Node>& target) {
    player.find("hero")->setPosition(target->position() + Vec2(0, 40));
    player.step();
    return player.label("hint")->text();
  };
  EXPECT_EQ(hintAt(player.find("elder")), "Space: Talk");
  player.app.input().rebind("jump", Key::K);
  EXPECT_EQ(hintAt(player.find<TileMap>("map")->objectNode("shrine")), "K: Save");
}

TEST(Village, OverwritingASlotAsksFirst) {
  Player player(InputDevice::Touch, headless());
  const SharedStory story = begin<Village>(player, "start");
  player.pause();
  player.press("save");
  player.arriveAt<SaveSlots>();
  for (std::size_t slot = 0; slot < 3; ++slot) player.pressRow("slots", slot);
  story->coins = 7;
  for (const std::string answer : {"no", "yes"}) {
    player.pressRow("slots", 2);
    player.arriveAt<Question>();
    player.press(answer);
    player.arriveAt<SaveSlots>();
    EXPECT_EQ(player.app.store("slot3").get<Story>("story").coins, answer == "yes" ? 7 : 0);
  }
  EXPECT_EQ(player.app.saves().list("slot").size(), 3U);
}

// Not a check: it saves a picture of each sight, from which art/demo/film.sh makes the README's.
TEST(Film, DISABLED_SavesEachSight) {
  for (const bool japanese : {false, true}) {
    const std::shared_ptr<SaveStorage> saves = SaveStorage::inMemory();
    for (const auto play : {playToSave, playToEnd}) {
      Player player(japanese ? InputDevice::Touch : InputDevice::Gamepad, headless(saves, Output::Offscreen));
      player.app.setWindowSize({128, 72});
      player.onSight = [&](std::string_view sight) {
        player.app.setWindowSize({1280, 720});
        ASSERT_TRUE(savePng(std::string(sight) + (japanese ? "-ja.png" : ".png"), player.app.screenshot()));
        player.app.setWindowSize({128, 72});
      };
      play(player, japanese);
    }
  }
}

}  // namespace
}  // namespace demo::test

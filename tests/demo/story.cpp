#include "story.hpp"

#include <algorithm>

#include <butai/butai.hpp>

#include "demo/goods.hpp"
#include "demo/level.hpp"
#include "demo/menus.hpp"
#include "demo/options.hpp"
#include "demo/slots.hpp"
#include "demo/title.hpp"
#include "demo/village.hpp"

namespace demo::test {
namespace {

void expectIn(const std::string& text, const std::string& part) {
  expect(text.find(part) != std::string::npos, '"' + part + "\" in \"" + text + '"');
}

/// A keyboard types what looks like markup. The other devices have the keyboard on the screen.
std::string nameFor(const Player& player, bool japanese) {
  if (player.device() == InputDevice::Keyboard) return japanese ? "[b]狐{火}" : "[b]{Kit}";
  if (player.device() == InputDevice::Mouse) return japanese ? "コン" : "Kon";
  return japanese ? "ああ" : "AA";
}

Control newJump(const Player& player) {
  return player.device() == InputDevice::Gamepad ? Control(Gamepad::West) : Key::X;
}

void changeOptions(Player& player) {
  player.press("options");
  player.arriveAt<Options>();
  player.slideToLowest("music");
  player.reach("fullscreen");
  player.pressRow("controls", 4);
  player.arriveAt<ControlPrompt>();
  player.onSight("rebinding");
  // This one throws fire, so the two swap.
  player.points() ? player.press("cancel") : player.tap(newJump(player));
  player.arriveAt<Options>();
  player.onSight("options");
  player.points() ? player.press("back") : player.tapBinding("ui.cancel");
  player.arriveAt<Title>();
}

void expectOptionsKept(Player& player) {
  expect(player.app.mixer().volume(Bus::Music) == 0, "no music");
  if (player.points()) return;
  expect(player.app.input().bindingsOf(newJump(player)).front() == "jump", "the new control to jump");
  const Control oldJump = player.device() == InputDevice::Gamepad ? Control(Gamepad::South) : Key::Space;
  expect(player.app.input().bindingsOf(oldJump).front() == "attack", "the old one to throw fire");
}

void enterName(Player& player, const std::string& name) {
  player.arriveAt<Naming>();
  if (player.device() == InputDevice::Mouse) return player.press("accept");
  if (player.device() == InputDevice::Keyboard) {
    player.app.input().type(name);
    player.step();
    return player.tap(Key::Enter);
  }
  player.press("field");
  const auto pressKey = [&player](const std::string& cap) {
    if (!player.points()) return player.tap(cap == "OK" ? Gamepad::Start : Gamepad::South);
    for (const Ref<Node>& key : player.find("screenKeyboard")->children()) {
      if (key.as<Text>()->text() == cap) return player.pointAt(Vec2(key->worldPosition()));
    }
  };
  for (int i = 0; i < 2; ++i) pressKey(name.substr(0, name.size() / 2));
  player.onSight("name");
  pressKey("OK");
}

void watchOpening(Player& player, const std::string& name, bool japanese) {
  player.arriveAt<Village>();
  const Ref<ui::MessageBox> box = player.find<ui::MessageBox>("box");
  player.waitFor("the first line", [&] { return box->talking() && box->label()->typing() == Typing::Finished; });
  expectIn(stripMarkup(box->label()->text()), name);
  player.onSight("opening");
  player.pause("skip");
  expectIn(player.read(), japanese ? "きつね火だけが" : "only your foxfire");
  expect(!player.find("cub"), "the cubs to have fled, as if it had been watched");
  player.step(20);
  player.onSight("choice");
  player.choose(1);
  player.step(20);
  if (player.points()) {
    player.pointAt(box->localToScreen(Vec2(box->size().x - 40, -20)));
  } else {
    player.tapBinding("message.backlog");
  }
  expect(box->showsBacklog() && box->backlog().size() == 6, "a backlog with the lines that were skipped");
  player.onSight("backlog");
  player.points() ? player.pointAt(Vec2(10, 710)) : player.tapBinding("ui.cancel");
  expectIn(player.read(), japanese ? "勇気" : "courage");
  expect(player.label("coins")->text() == "60", "pocket money");
}

void goShopping(Player& player, bool japanese) {
  player.walkTo("shop-door");
  player.waitFor("the tea house", [&] { return player.find("keeper") && !player.app.transitioning(); });
  player.talkTo("keeper");
  player.read();
  player.onSight("tea-house");
  player.choose(0);
  player.arriveAt<Shop>();
  for (const std::size_t item : {0U, 0U, 2U, 3U, 4U, 6U}) player.pressRow("items", item);
  expect(player.label("coins")->text() == "10", "to pay for one hat and two snacks, and for nothing dearer");
  player.onSight("shop");
  player.points() ? player.press("back") : player.tapBinding("ui.cancel");
  player.arriveAt<Village>();
  expectIn(player.read(), japanese ? "まいど" : "Thank you!");
  player.walkTo("exit");
  player.waitFor("the square", [&] { return player.find("elder") && !player.app.transitioning(); });
}

void wearTheHat(Player& player, bool japanese) {
  player.pause();
  player.arriveAt<Pause>();
  player.onSight("pause");
  player.press("bag");
  player.arriveAt<Bag>();
  player.pressRow("items", 0);
  const Ref<ui::List> items = player.find<ui::List>("items");
  expect(items->row(0)->find<ui::Text>("amount")->text() == (japanese ? "そうび中" : "Worn"), "to wear the hat");
  player.onSight("bag");
  player.pressRow("items", items->count() - 1);
  expect(items->count() == 8 && items->scroll().y > 0, "eight kinds of thing, in a bag that scrolls");
  player.points() ? player.press("back") : player.tapBinding("ui.cancel");
  player.arriveAt<Pause>();
  player.press("resume");
  player.arriveAt<Village>();
}

void expectNoWarning(const Player& player) {
  expect(player.warnings.empty(), "no warning, but: " + (player.warnings.empty() ? "" : player.warnings.front()));
}

}  // namespace

void playToSave(Player& player, bool japanese) {
  player.arriveAt<Title>();
  expect(!player.label("load")->enabled(), "nothing to continue");
  if (japanese) player.press("language");
  changeOptions(player);
  expectOptionsKept(player);
  player.press("start");
  const std::string name = nameFor(player, japanese);
  enterName(player, name);
  watchOpening(player, name, japanese);
  goShopping(player, japanese);
  player.talkTo("child");
  expectIn(player.read(), japanese ? "どんぐりを もらった" : "You got: Acorn");
  wearTheHat(player, japanese);
  player.step(30);
  player.onSight("village");

  player.talkTo("shrine");
  player.arriveAt<SaveSlots>();
  player.pressRow("slots", 1);
  expect(player.label("note")->text() == (japanese ? "セーブしました。" : "Saved."), "a save");
  player.onSight("slots");
  expectNoWarning(player);
}

void playToEnd(Player& player, bool japanese) {
  player.arriveAt<Title>();
  expect(player.label("start")->text() == (japanese ? "はじめから" : "New game"), "the language of the last run");
  expectOptionsKept(player);
  player.app.assets().finish();
  player.step(70);
  player.onSight("title");
  player.press("load");
  player.arriveAt<LoadSlots>();
  const std::string name = nameFor(player, japanese);
  expectIn(player.find<ui::List>("slots")->row(1)->find<ui::Text>("title")->text(), name);
  player.pressRow("slots", 1);
  player.arriveAt<Village>();
  expect(player.label("coins")->text() == "10", "the coins that were left");
  expect(glm::distance(player.find("hero")->position(), player.find<TileMap>("map")->objectNode("shrine")->position()) <
             110,
         "to stand where the game was saved");
  player.talkTo("child");
  expectIn(player.read(), japanese ? "すげがさ" : "Straw hat");

  player.walkTo("gate");
  player.arriveAt<Level>();
  expect(static_cast<bool>(player.fox()->find("hat")), "the hat in the level");
  player.win();
  expect(player.label("won")->visible(), "to have found every cub");
  player.onSight("outcome");
  player.press("home");
  player.arriveAt<Village>();
  expectIn(player.read(), name);
  player.arriveAt<Ending>();
  expectIn(player.label("thanks")->text(), name);
  player.step(50);
  player.onSight("ending");
  player.press("leave");
  player.arriveAt<Title>();
  expectNoWarning(player);
}

}  // namespace demo::test

// Naming, comparing, detecting and binding controls.

#include <set>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "butai/input/input.hpp"

namespace butai::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> namesOf(std::span<const Control> controls) {
  std::vector<std::string> names;
  for (const Control control : controls) names.push_back(control.name());
  return names;
}

TEST(Control, HasANameThatLasts) {
  const std::vector<Control> some = {Key::Backslash,
                                     Key::Menu,
                                     Key::F24,
                                     Key::Muhenkan,
                                     Key::Eisu,
                                     Key::RightSystem,
                                     Mouse::WheelRight,
                                     Gamepad::RightStickDown,
                                     {Gamepad::South, 1},
                                     static_cast<Key>(128)};
  EXPECT_THAT(namesOf(some),
              ElementsAre("Key.Backslash", "Key.Menu", "Key.F24", "Key.Muhenkan", "Key.Eisu", "Key.RightSystem",
                          "Mouse.WheelRight", "Gamepad.RightStickDown", "Gamepad1.South", "Key.#128"));
}

TEST(Control, EveryNameIsParsedBack) {
  std::set<Control> all;
  for (int code = 0; code < 256; ++code) all.insert(static_cast<Key>(code));
  for (int code = 0; code <= static_cast<int>(Mouse::WheelRight); ++code) all.insert(static_cast<Mouse>(code));
  for (int code = 0; code <= static_cast<int>(Gamepad::RightStickDown); ++code) {
    all.insert({Control(static_cast<Gamepad>(code)), Control(static_cast<Gamepad>(code), 7)});
  }
  EXPECT_EQ(all.size(), 256U + 9 + 50);
  for (const Control control : all) EXPECT_TRUE(Control::parse(control.name()) == control) << control.name();
}

TEST(Control, ParsingForgivesSpellingAndNamesTheNearest) {
  EXPECT_TRUE(Control::parse(" space ") == Control(Key::Space));
  EXPECT_TRUE(Control::parse("KEY.hankakuzenkaku") == Control(Key::Grave));
  EXPECT_THAT(Control::parse("Gamepad.Suoth").error().message(), HasSubstr("\"Gamepad.South\"?"));
  for (const char* bad : {"", ".", "Key.", "Mouse.#3", "Gamepad8.South", "Gamepad-1.South", "Key.#99999", "Pen.Left"}) {
    EXPECT_FALSE(Control::parse(bad)) << bad;
  }
}

TEST(Control, HasALabelForPlayers) {
  const Input input;
  EXPECT_EQ(input.label(Key::Digit1), "1");
  EXPECT_EQ(input.label(Key::F10), "F10");
  EXPECT_EQ(input.label(Key::LeftShift), "Left Shift");
  EXPECT_EQ(input.label(Key::Henkan), "変換");
  EXPECT_EQ(input.label(Mouse::WheelUp), "Mouse Wheel Up");
  EXPECT_EQ(input.label(Gamepad::Left), "D-pad Left");
}

TEST(Control, APressIsDetectedAndTakesItsDevicesPlaceInABinding) {
  Input input;
  input.bind("jump", {Key::Space, Key::Yen, Gamepad::South});
  input.bind("fire", {{Gamepad::West, 1}});
  input.bindDefault("jump", {Key::J});
  EXPECT_FALSE(input.pressedControl());

  input.tap(Key::Yen);
  input.press({Gamepad::West, 2});
  input.rebind("jump", input.pressedControl().value());
  input.consume(Key::Yen);
  input.rebind("jump", input.pressedControl().value());
  EXPECT_THAT(namesOf(input.controlsOf("jump")), ElementsAre("Key.Yen", "Gamepad.West"));
  EXPECT_THAT(input.bindingsOf(Gamepad::West), ElementsAre("jump", "fire"));
  EXPECT_THAT(input.bindingsOf({Gamepad::West, 0}), ElementsAre("jump"));
  EXPECT_EQ(input.lastDevice(), InputDevice::Gamepad);

  input.unbind(input.bindings().front().name);
  ASSERT_EQ(input.bindings().size(), 1U);
  EXPECT_EQ(input.bindings().front().name, "fire");
  EXPECT_THAT(input.controlsOf("jump"), IsEmpty());
}

TEST(Bindings, RebindingSwapsWithTheBindingsThatAreNamed) {
  Input input;
  input.bind("jump", {Key::Space, Gamepad::South});
  input.bind("attack", {Key::X, Gamepad::West});
  input.bind("confirm", {Key::X});
  input.bind("map", {Key::M});
  const std::vector<std::string_view> actions = {"jump", "attack", "map", "unbound"};
  input.rebind("jump", Key::X, actions);
  input.rebind("jump", Key::X, actions);
  input.rebind("map", Gamepad::West, actions);
  EXPECT_THAT(namesOf(input.controlsOf("jump")), ElementsAre("Key.X", "Gamepad.South"));
  EXPECT_THAT(namesOf(input.controlsOf("attack")), ElementsAre("Key.Space"));
  EXPECT_THAT(namesOf(input.controlsOf("map")), ElementsAre("Key.M", "Gamepad.West"));
  EXPECT_THAT(namesOf(input.controlsOf("confirm")), ElementsAre("Key.X"));
}

TEST(Bindings, AreLabelledForTheDeviceInUse) {
  Input input;
  input.bind("jump", {Gamepad::South, Key::Z, Key::Space});
  input.bind("map", {Key::M});
  EXPECT_EQ(input.label("jump"), "Z");
  input.tap(Gamepad::Start);
  EXPECT_EQ(input.label("jump"), input.label(Gamepad::South));
  EXPECT_EQ(input.label("jump", InputDevice::Mouse), "Z");
  EXPECT_EQ(input.label("map"), "");
}

TEST(Bindings, FingersHoldThemInTheirTouchAreas) {
  Input input;
  input.bind("left", {Key::Left});
  input.bind("right", {Key::Right});
  const auto showButtons = [&input] {
    input.bindTouchArea("left", {0, 0, 10, 10});
    input.bindTouchArea("right", {10, 0, 10, 10});
    input.endFrame();
  };
  showButtons();
  input.touch(1, {5, 5});
  EXPECT_TRUE(input.pressed("left"));
  showButtons();
  input.touch(1, {15, 5});
  EXPECT_TRUE(input.released("left"));
  EXPECT_EQ(input.axis("left", "right"), 1);

  // A tap between two frames counts, and one that a widget takes does not.
  showButtons();
  input.touch(2, {5, 5});
  input.lift(2);
  EXPECT_TRUE(input.pressed("left") && input.released("left") && input.held("right"));
  showButtons();
  input.touch(2, {5, 5});
  input.consumePointer(2);
  EXPECT_FALSE(input.pressed("left") || input.held("left"));

  showButtons();
  input.endFrame();
  EXPECT_TRUE(input.released("right"));
  showButtons();
  input.consume("right");
  EXPECT_FALSE(input.held("right"));
  EXPECT_TRUE(input.state("right").held);
}

}  // namespace
}  // namespace butai::test

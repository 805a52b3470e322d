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

}  // namespace
}  // namespace butai::test

#include "butai/input/input.hpp"

#include <string>
#include <vector>

#include <gtest/gtest.h>

namespace butai::test {
namespace {

using Log = std::vector<std::string>;

std::string stateOf(const Input& input, std::string_view binding) {
  return std::string(input.pressed(binding) ? "P" : "") + (input.held(binding) ? "H" : "") +
         (input.released(binding) ? "R" : "");
}

TEST(Input, ABindingIsHeldWhileAnyOfItsControlsIs) {
  Input input;
  input.bind("jump", {Key::Space, Gamepad::South});
  Log states;
  const auto frame = [&] {
    states.push_back(stateOf(input, "jump"));
    input.endFrame();
  };
  input.press(Key::Space);
  frame();
  input.press({Gamepad::South, 2});
  frame();
  input.release(Key::Space);
  frame();
  input.setGamepadConnected(2, false);
  frame();
  frame();
  input.tap(Key::Space);
  frame();
  EXPECT_EQ(states, (Log{"PH", "H", "H", "R", "", "PR"}));
  EXPECT_EQ(stateOf(input, "unknown"), "");
}

TEST(Input, AStickGivesAnAxisAndDoesNotTremble) {
  Input input;
  input.bind("left", {Gamepad::LeftStickLeft, Key::Left});
  input.bind("right", {Gamepad::LeftStickRight, Key::Right});
  input.setStrength(Gamepad::LeftStickLeft, 0.5F);
  input.endFrame();
  input.setStrength(Gamepad::LeftStickLeft, 0.45F);
  EXPECT_EQ(stateOf(input, "left"), "H");
  EXPECT_EQ(input.axis("left", "right"), -0.45F);
}

TEST(Input, AHeldControlRepeatsAlikeAtAnyFrameRate) {
  for (const int fps : {20, 60, 240}) {
    Input input;
    input.bind("down", {Key::Down, Gamepad::Down});
    int repeats = 0;
    input.press(Key::Down);
    input.press(Gamepad::Down);
    for (int frame = 0; frame <= fps; ++frame) {
      input.beginFrame(1.0 / fps);
      input.beginFrame(1.0 / fps);  // As a second scene would.
      repeats += input.repeated("down") ? 1 : 0;
      input.endFrame();
    }
    EXPECT_EQ(repeats, 8) << fps;  // At 0, and from 0.4 to 1.
  }
}

TEST(Input, RumbleIsScaledAndRunsOut) {
  Input input;
  input.setGamepadConnected(0, true);
  input.setGamepadConnected(1, true);
  input.setRumbleScale(0.5F);
  input.rumble({.low = 1, .high = 0.5F, .duration = 0.3}, 1);
  input.beginFrame(0.2);
  EXPECT_EQ(input.rumbling(0).low, 0);
  EXPECT_EQ(input.rumbling(1).high, 0.25F);
  input.endFrame();
  input.beginFrame(0.2);
  EXPECT_EQ(input.rumbling(1).high, 0);
}

TEST(Input, ARequestedCursorLastsAFrameAndNeverShowsAHiddenOne) {
  Input input;
  input.setCursor(CursorShape::Crosshair);
  input.requestCursor(CursorShape::Text);
  input.endFrame();
  EXPECT_EQ(input.cursor(), CursorShape::Text);
  input.endFrame();
  EXPECT_EQ(input.cursor(), CursorShape::Crosshair);
  input.setCursor(CursorShape::Hidden);
  input.requestCursor(CursorShape::Text);
  EXPECT_EQ(input.cursor(), CursorShape::Hidden);
}

}  // namespace
}  // namespace butai::test

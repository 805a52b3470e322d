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

}  // namespace
}  // namespace butai::test

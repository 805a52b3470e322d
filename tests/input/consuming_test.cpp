#include <string>

#include <gtest/gtest.h>

#include "butai/input/input.hpp"

namespace butai::test {
namespace {

struct Consuming : testing::Test {
  Consuming() { input.bind("jump", {Key::Space, Gamepad::South}); }

  /// What the game sees of this frame, which it then ends.
  std::string seen() {
    std::string state = input.pressed("jump") ? "P" : "";
    state.append(input.held("jump") ? "H" : "").append(input.released("jump") ? "R" : "");
    input.endFrame();
    return state;
  }

  Input input;
};

TEST_F(Consuming, HidesAPressUntilItEndsAndNoLonger) {
  input.press({Gamepad::South, 3});
  input.consume(Gamepad::South);
  EXPECT_TRUE(input.state("jump").pressed);
  EXPECT_EQ(input.strength("jump"), 0);
  EXPECT_EQ(seen(), "");
  EXPECT_TRUE(input.state("jump").held);
  EXPECT_EQ(seen(), "");
  input.release({Gamepad::South, 3});
  EXPECT_TRUE(input.state("jump").released);
  EXPECT_EQ(seen(), "");
  input.consume("jump");  // Nothing is down, so the next press is not touched.
  input.tap({Gamepad::South, 3});
  EXPECT_EQ(seen(), "PR");
}

TEST_F(Consuming, ReleasesOnceWhatTheGameSawHeld) {
  input.press(Key::Space);
  EXPECT_EQ(seen(), "PH");
  input.consume("jump");
  input.consume("jump");
  EXPECT_EQ(seen(), "");
  input.consume("jump");
  EXPECT_EQ(seen(), "R");
  input.release(Key::Space);
  EXPECT_EQ(seen(), "");
}

TEST_F(Consuming, LeavesLaterRepeatsToWhoeverAsksFirst) {
  int taken = 0;
  input.press(Key::Space);
  for (int frame = 0; frame <= 10; ++frame) {
    input.beginFrame(0.05);
    if (input.repeated("jump")) {
      input.consume("jump");
      ++taken;
    }
    EXPECT_FALSE(input.repeated("jump"));
    EXPECT_EQ(seen(), "");
  }
  EXPECT_EQ(taken, 3);
}

TEST_F(Consuming, HidesAFingerAndMarksItsChanges) {
  input.touch(1, {5, 5});
  input.touch(2, {9, 9});
  input.consumePointer(1);
  input.touch(1, {6, 6});
  ASSERT_EQ(input.touches().size(), 1U);
  EXPECT_EQ(input.touches()[0].id, 2);
  EXPECT_TRUE(input.pointerDown(1));
  input.lift(1);
  EXPECT_FALSE(input.pointerDown(1));
  ASSERT_EQ(input.pointerChanges().size(), 4U);
  for (const PointerChange& change : input.pointerChanges()) EXPECT_EQ(change.consumed, change.pointer == 1);
}

TEST_F(Consuming, TakesTurnsOutOfTheWheelWhoseNotchesAreTaps) {
  input.turnWheel({0, 0.6F});
  EXPECT_FALSE(input.pressed(Mouse::WheelUp));
  input.moveMouse({30, 40});
  input.turnWheel({0, 0.5F});
  EXPECT_TRUE(input.pressed(Mouse::WheelUp));
  ASSERT_EQ(input.wheelTurns().size(), 2U);
  EXPECT_EQ(input.wheelTurns()[1].position, Vec2(30, 40));
  input.consumeWheel(0);
  EXPECT_EQ(input.wheel(), Vec2(0, 0.5F));
  EXPECT_FALSE(input.pressed(Mouse::WheelUp));
}

}  // namespace
}  // namespace butai::test

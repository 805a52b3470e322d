#include <string>

#include <gtest/gtest.h>

#include "butai/input/input.hpp"

namespace butai::test {
namespace {

std::string eventsOf(const Input& input) {
  std::string all;
  for (const TypingEvent& event : input.typingEvents()) {
    all.append(event.modifiers.control ? "^" : "").append(event.key ? input.label(*event.key) : event.text) += ',';
  }
  return all;
}

TEST(Typing, AnEditorGetsKeysAndTextInOrderAndTheGameGetsTheRest) {
  Input input;
  input.captureText({});
  input.type("あ");
  input.tap(Key::Left);
  input.press(Key::LeftControl);
  input.tap(Key::V);
  input.release(Key::LeftControl);
  input.press(Key::RightShift);
  input.tap(Key::Tab);
  input.release(Key::RightShift);
  EXPECT_EQ(eventsOf(input), "あ,Left,Left Control,^V,Right Shift,");
  EXPECT_EQ(input.text(), "あ");
  EXPECT_FALSE(input.pressed(Key::Left) || input.state(Key::V).pressed || input.released(Key::RightShift));
  EXPECT_TRUE(input.pressedControl() == Key::Tab);
  EXPECT_TRUE(input.modifiers().shift);
}

TEST(Typing, CaptureLapsesAndAKeyThatItTookStaysTaken) {
  Input input;
  input.captureText({1, 2, 3, 4});
  input.press(Key::Enter);
  input.compose({"か"});
  input.endFrame();
  EXPECT_EQ(input.textCaret(), Rect(1, 2, 3, 4));
  input.endFrame();
  EXPECT_FALSE(input.textCaret());
  EXPECT_EQ(input.composition().text, "");
  input.press(Key::Enter);  // As the system repeats it.
  input.release(Key::Enter);
  EXPECT_FALSE(input.pressed(Key::Enter) || input.released(Key::Enter));
  input.tap(Key::Enter);
  EXPECT_TRUE(input.pressed(Key::Enter));
}

TEST(Typing, EveryKeyIsTheInputMethodsWhileItComposesAndSoIsTheOneThatEndsIt) {
  Input input;
  input.captureText({});
  input.compose({"日本語", 4, 99});
  EXPECT_EQ(input.composition().clauseStart, 3U);
  EXPECT_EQ(input.composition().clauseEnd, 9U);
  for (const Key key : {Key::Down, Key::Tab, Key::Escape, Key::Backspace}) input.tap(key);
  input.type("日本語");
  input.tap(Key::Enter);
  EXPECT_EQ(input.composition().text, "");
  EXPECT_FALSE(input.pressedControl());
  EXPECT_EQ(eventsOf(input), "日本語,");
}

}  // namespace
}  // namespace butai::test

// A TextField under the mouse, a finger and a gamepad, and what it looks like.

#include "support/allocations.hpp"
#include "text_field_fixture.hpp"

namespace butai::test {
namespace {

struct FieldDevices : FieldGame {
  using FieldGame::FieldGame;

  /// The middle of a key of the keyboard on the screen.
  [[nodiscard]] Vec2 placeOfKey(std::string_view label) const {
    for (const Ref<Node>& cap : screen->find("screenKeyboard")->children()) {
      if (cap.as<Text>()->text() == label) return cap->worldPosition();
    }
    ADD_FAILURE() << "no key " << label;
    return {0, 0};
  }
};

TEST_F(FieldDevices, TheMousePlacesTheCaretAndSelectsByDragWordAndLine) {
  open(property("text", "red fox"));
  input.moveMouse({2, 10});
  input.press(Mouse::Left);
  app.step();
  EXPECT_EQ(field->caret(), 0U);
  EXPECT_EQ(input.cursor(), CursorShape::Text);
  input.moveMouse({190, 90});
  input.release(Mouse::Left);
  app.step();
  EXPECT_EQ(field->selection(), "red fox");
  for (const char* selected : {"", "red", "red fox"}) {
    input.click({12, 10});
    app.step();
    EXPECT_EQ(field->selection(), selected);
  }
  EXPECT_FALSE(field->keyboardShown());
}

TEST_F(FieldDevices, AMovingMouseNeitherEndsNorStartsEditingButAClickDoes) {
  open();
  const auto hover = [this](Vec2 point) {
    input.moveMouse(point + 1.0F);
    input.moveMouse(point);
    app.step();
  };
  hover({20, 90});
  EXPECT_TRUE(field->editing());
  input.click({20, 90});
  app.step();
  EXPECT_FALSE(field->editing() || field->focused());
  hover({20, 10});
  EXPECT_TRUE(field->focused());
  EXPECT_FALSE(field->editing());
}

TEST_F(FieldDevices, AGamepadAloneEntersKanaAndLatin) {
  using enum Gamepad;
  open(property("maxLength", "4", "int"));
  taps({South, Right, South, Left, Left, South});  // か, and round the edge to ゛.
  EXPECT_EQ(field->text(), "が");
  taps({RightShoulder, Right, Right, Right, Right, Right, Right, South, Left, Left, Left, Left, Left, Left, Down,
        South});
  taps({RightShoulder, South, South, South});
  EXPECT_EQ(field->text(), "がパZZ");
  taps({RightStickLeft, RightStickLeft, West, Up, Up, South});
  EXPECT_EQ(log, Log{"がZZ"});
  EXPECT_FALSE(field->keyboardShown());
  taps({South, East, Down});
  EXPECT_TRUE(screen->find<ui::Button>("Button2")->focused());
}

TEST_F(FieldDevices, AFingerAloneEntersAName) {
  open(property("keyboard", "Kana"));
  touch({50, 10});
  for (const char* key : {"は", "゜", "゛", "゛", "ABC", "q", "OK"}) touch(placeOfKey(key));
  EXPECT_EQ(log, Log{"はq"});
  touch({50, 10});
  ASSERT_TRUE(field->keyboardShown());
  const Ref<Node> keyboard = screen->find("screenKeyboard");
  field->remove();
  app.step();
  EXPECT_FALSE(keyboard);
}

TEST_F(FieldDevices, ASteadyFrameAllocatesNothing) {
  open(property("text", "abc"));
  field->setKeyboardShown(true);
  input.compose({"de", 0, 1});
  app.step(3);
  const std::size_t before = allocations().calls;
  app.step(3);
  EXPECT_EQ(allocations().calls, before);
}

struct FieldLook : FieldDevices {
  FieldLook() : FieldDevices(Output::Offscreen) {}

  /// The selection or the clause: light blue over black.
  [[nodiscard]] Rect marked() {
    return test::boxOf(app.screenshot(),
                       [](Rgba8 pixel) { return static_cast<bool>(looksLike(pixel, {40, 73, 115, 255})); });
  }
  /// Of the letters, underlines and caret, in red.
  [[nodiscard]] Rect red() {
    return test::boxOf(app.screenshot(), [](Rgba8 pixel) { return pixel.r > 90 && pixel.g < 30; });
  }

  std::string inRed = property("textColor", "#ffff0000", "color");
};

TEST_F(FieldLook, TheCaretBlinksAndThePlaceholderGoesWithTheFirstLetter) {
  open(inRed + property("placeholder", "WWWW"));
  EXPECT_EQ(boxOf(kRed).width, 1);
  EXPECT_GT(red().width, 25);
  app.step(1, 0.6);
  EXPECT_TRUE(boxOf(kRed).empty());
  type(" ");
  EXPECT_EQ(red().width, 1);
  EXPECT_GT(red().x, 6);
}

TEST_F(FieldLook, ACompositionIsUnderlinedInPlaceWithItsClauseAndTheCandidatesThere) {
  open(inRed + property("text", "aaaa"));
  field->select(2, 2);
  app.step();
  const float caret = input.textCaret()->x;
  input.compose({"bbcc", 2, 4});
  app.step();
  const Rect clause = marked();
  EXPECT_NEAR(input.textCaret()->x, clause.x, 1);
  EXPECT_GT(clause.x, caret + 8);
  const float line = red().high().y - 1.5F;
  EXPECT_EQ(app.pixel({caret + 2, line}), kRed);
  EXPECT_NE(app.pixel({caret + 2, line + 1}), kRed);
  EXPECT_EQ(app.pixel({clause.x + 2, line + 1}), kRed);
  EXPECT_NE(app.pixel({clause.high().x + 3, line}), kRed);
}

TEST_F(FieldLook, ALongLineScrollsToTheCaretAndIsClipped) {
  open(inRed);
  type(std::string(40, 'W'));
  EXPECT_NEAR(input.textCaret()->x, 95, 1);
  EXPECT_LE(red().high().x, 98);
  EXPECT_GE(red().x, 2);
  taps({Key::Home});
  EXPECT_NEAR(input.textCaret()->x, 5, 1);
  field->setText("W");
  app.step();
  EXPECT_LT(red().high().x, 25);
}

TEST_F(FieldLook, APasswordLooksTheSameWhateverItIs) {
  open(property("password", "true", "bool"));
  type("WWW");
  const Image wide = app.screenshot();
  field->setText("iあ👍");
  EXPECT_TRUE(app.screenshot().pixels == wide.pixels);
}

}  // namespace
}  // namespace butai::test

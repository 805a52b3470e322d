#include "squares_app.hpp"

namespace butai::test {
namespace {

using TextLetters = SquaresApp;

TEST(Letters, AreWhatAReaderSeesAsOne) {
  for (const std::string one :
       {"か\u3099", "ｶﾞ", "葛\U000E0100", "🇯🇵", "👩🏽\u200D🚀", "한", "a\u200B", "\uFEFFa", "\xFF"}) {
    const std::string text = (one + "x").append(one);
    EXPECT_EQ(countLetters(text + "\r\n"), 3) << one;
    EXPECT_EQ(nextLetter(text, 0), one.size()) << one;
    EXPECT_EQ(previousLetter(text, one.size()), 0U) << one;
  }
  EXPECT_EQ(nextLetter("a\r\nb", 1), 3U);
  EXPECT_EQ(nextLetter("舞台", 1), 3U);
  EXPECT_EQ(nextLetter("a", 9), 1U);
  EXPECT_EQ(previousLetter("", 0), 0U);
}

TEST_F(TextLetters, HaveBoxesAndBytes) {
  const Ref<Text> text = marked(
      "舞[b][/b]台\n\\[", {.width = 100, .height = 116, .align = Align::Right, .verticalAlign = VerticalAlign::Bottom});
  const TextLetter second = text->letter(1);
  EXPECT_EQ(second.box, (Rect{60, 20, 40, 48}));
  EXPECT_EQ(text->text().substr(second.begin, second.end - second.begin), "台");
  EXPECT_EQ(text->letter(2).end - text->letter(2).begin, 2U);
  EXPECT_EQ(text->letterAt({61, 21}), 1);
  EXPECT_FALSE(text->letterAt({5, 21}));
  EXPECT_EQ(text->lettersBefore(second.end), 2);
  EXPECT_TRUE(text->letter(3).box.empty());
}

TEST_F(TextLetters, EachCaretLeadsBackToItsOffset) {
  for (const bool vertical : {false, true}) {
    const std::string words = "舞台舞 か\u3099\r\n\nAB  ";
    const Ref<Text> text = squares(words, {.width = 130, .height = 130, .vertical = vertical});
    for (std::size_t offset = 0; offset < words.size(); offset = nextLetter(words, offset)) {
      EXPECT_EQ(text->offsetAt(text->caretBox(offset).center()), offset) << vertical;
    }
  }
}

TEST_F(TextLetters, ACaretFollowsSpacesAndStandsInAnEmptyText) {
  EXPECT_EQ(squares("", {.width = 100, .align = Align::Center})->caretBox(0), (Rect{50, 0, 0, 48}));
  EXPECT_EQ(squares("")->offsetAt({5, 5}), 0U);
  EXPECT_EQ(squares("舞　　", {.width = 50, .wrap = false})->caretBox(9).x, 120);
  EXPECT_EQ(squares("舞　　", {.width = 50})->caretBox(9).x, 50);
  EXPECT_EQ(squares("舞\n")->caretBox(4).low(), Vec2(0, 48));
  EXPECT_EQ(squares("舞台")->caretBox(4).x, 40);
  EXPECT_EQ(squares("舞台")->offsetAt({999, 999}), 6U);
}

TEST_F(TextLetters, ALigatureIsRevealedALetterAtATime) {
  const Result<Font> font = Font::installed("DejaVu Sans");
  if (!font) GTEST_SKIP() << "needs fonts-dejavu-core";
  const Ref<Text> text = stage().add<Text>("fi", {.font = *font, .size = 60, .anchor = {0, 0}});
  EXPECT_GT(inked().high().x, text->letter(1).box.center().x);
  text->setRevealed(1);
  EXPECT_NEAR(inked().high().x, text->letter(1).box.x, 1);
}

}  // namespace
}  // namespace butai::test

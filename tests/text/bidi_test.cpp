#include <gmock/gmock.h>

#include "laid_out.hpp"

namespace butai::text {
namespace {

class Bidi : public testing::Test {
 protected:
  void SetUp() override {
    if (laidOut("א").shaped.lacksBidi) GTEST_SKIP() << "built with BUTAI_WITH_SHEENBIDI off";
    const Result<Font> found = Font::installed("DejaVu Sans");
    if (!found) GTEST_SKIP() << "needs fonts-dejavu-core";
    font = *found;
  }

  /// The letters' indices from left to right, with a bar between lines.
  std::string orderOf(std::string_view markup, LayoutStyle style = {.size = 10}) {
    const LaidOut layout = laidOut(markup, style, font);
    std::vector<Letter> letters = layout.shaped.letters;
    std::ranges::sort(letters, {}, [](const Letter& letter) { return std::pair(letter.line, letter.from); });
    std::string order;
    for (std::size_t i = 0; i < letters.size(); ++i) {
      if (i > 0 && letters[i].line != letters[i - 1].line) order += '|';
      order += std::to_string(layout.shaped.lettersBefore(letters[i].begin));
    }
    return order;
  }

  std::vector<std::uint32_t> glyphsOf(std::string_view markup) {
    const LaidOut layout = laidOut(markup, {.size = 10}, font);
    std::vector<std::uint32_t> ids;
    ids.reserve(layout.shaped.glyphs.size());
    for (const Glyph& glyph : layout.shaped.glyphs) ids.push_back(glyph.id);
    return ids;
  }

  Font font;
};

TEST_F(Bidi, RunsAreOrderedByTheParagraphsFirstLetter) {
  EXPECT_EQ(orderOf("a אב b"), "013245");
  EXPECT_EQ(orderOf("אב cd 12!"), "834567210");
  EXPECT_EQ(orderOf("אב 12 ג"), "6534210");
  EXPECT_EQ(orderOf("אב!\nab!"), "210|345");
  EXPECT_EQ(orderOf("ab!", {.size = 10, .direction = TextDirection::RightToLeft}), "201");
  EXPECT_EQ(orderOf("אב!", {.size = 10, .direction = TextDirection::LeftToRight}), "102");
}

TEST_F(Bidi, LinesAreBrokenInReadingOrderAndStartAtTheRight) {
  EXPECT_EQ(orderOf("אב גד", {.size = 10, .width = 20}), "210|43");
  const LaidOut layout = laidOut("אב גד", {.size = 10, .width = 20}, font);
  EXPECT_FLOAT_EQ(layout.shaped.letters[0].to, 20);
  EXPECT_FLOAT_EQ(layout.caretBox(0).x, 20);
  EXPECT_EQ(layout.caretBox(9).x, layout.shaped.letters[4].from);
  EXPECT_EQ(layout.offsetAt({0, 20}, layout.pages[0]), 9U);
  for (const Align align : {Align::Left, Align::End}) {
    EXPECT_EQ(laidOut("אב", {.size = 10, .width = 20, .align = align}, font).shaped.letters[1].from, 0);
  }
}

TEST_F(Bidi, BracketsAreMirrored) { EXPECT_EQ(glyphsOf("א(ב)")[1], glyphsOf(")")[0]); }

TEST_F(Bidi, ArabicJoinsAcrossStyles) {
  EXPECT_NE(glyphsOf("ببب")[1], glyphsOf("ب")[0]);
  EXPECT_EQ(glyphsOf("ب[color=red]ب[/color]ب"), glyphsOf("ببب"));
  EXPECT_EQ(glyphsOf("ب[size=20]ب[/size]ب"), glyphsOf("ببب"));
}

TEST_F(Bidi, ALigatureIsStillItsLettersAndNeverSpansTwoStyles) {
  EXPECT_EQ(glyphsOf("fi").size(), 1U);
  EXPECT_EQ(orderOf("fi"), "01");
  EXPECT_EQ(orderOf("لا"), "10");
  EXPECT_EQ(glyphsOf("f[color=red]i").size(), 2U);
}

}  // namespace
}  // namespace butai::text

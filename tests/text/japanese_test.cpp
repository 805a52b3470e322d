#include <gmock/gmock.h>

#include "laid_out.hpp"

namespace butai::text {
namespace {

using testing::ElementsAre;

std::vector<float> startsOf(std::string_view markup, const LayoutStyle& style = {.size = 10}) {
  return startsOf(laidOut(markup, style));
}

/// Where each letter of ruby begins, in horizontal text of size 10.
std::vector<float> rubyOf(std::string_view markup, std::optional<float> width = {}) {
  const LaidOut layout = laidOut(markup, {.size = 10, .width = width});
  std::vector<float> starts;
  for (const Glyph& glyph : layout.shaped.glyphs) {
    if (glyph.annotates) starts.push_back(toHundredths(glyph.pen.x));
  }
  return starts;
}

TEST(Punctuation, TwoMarksShareOneBlankHalf) {
  for (const bool vertical : {false, true}) {
    const LayoutStyle style{.size = 10, .vertical = vertical};
    EXPECT_THAT(startsOf("猫。」犬", style), ElementsAre(0, 10, 15, 25));
    EXPECT_THAT(startsOf("」[color=red]「『猫", style), ElementsAre(0, 5, 10, 20));
    EXPECT_THAT(startsOf("」・「猫", style), ElementsAre(0, 5, 10, 20));
  }
  EXPECT_THAT(startsOf("猫。」犬", {.size = 10, .kerning = false}), ElementsAre(0, 10, 20, 30));
}

TEST(Punctuation, AWrappedLineDropsTheBlankHalfAtEitherEnd) {
  EXPECT_THAT(startsOf("「猫と「犬」", {.size = 10, .width = 30}), ElementsAre(0, 10, 20, -5, 5, 15));
  EXPECT_THAT(linesOf("猫です。犬", 35), ElementsAre(U"猫です。", U"犬"));
}

TEST(Punctuation, ADoubleDashIsOneLine) {
  const LaidOut layout = laidOut("――");
  const auto inkOf = [](const Glyph& glyph) {
    const Rect ink = glyph.face->inkOf(glyph.id);
    return glyph.pen.x + (Vec2(ink.x, ink.high().x) * glyph.size * glyph.squeeze);
  };
  EXPECT_GE(inkOf(layout.shaped.glyphs.at(0)).y, inkOf(layout.shaped.glyphs.at(1)).x);
}

TEST(Wrapping, KinsokuAndKerningHoldAcrossStyles) {
  EXPECT_THAT(linesOf("猫です[b][color=red]。[/][/]名前", 30), ElementsAre(U"猫で", U"す。", U"名前"));
  EXPECT_THAT(linesOf("猫と[nobr]子犬[/nobr]", 30), ElementsAre(U"猫と", U"子犬"));
  EXPECT_FLOAT_EQ(laidOut("A[color=red]B", {.size = 10}, Font::load(squaresPath()).value()).size.x, 18);
}

TEST(Ruby, AShortReadingIsCentredOrSpreadOneTwoOne) {
  EXPECT_THAT(rubyOf("{木|き}"), ElementsAre(2.5));
  EXPECT_THAT(rubyOf("{土産|みやげ}"), ElementsAre(0.83F, 7.5, 14.17F));
  EXPECT_THAT(rubyOf("{漢字|かん|じ}"), ElementsAre(0, 5, 12.5));
  EXPECT_THAT(rubyOf("{絶対零度砲|ゼロ}"), ElementsAre(5, 40));  // No more than one of its letters at each end.
}

TEST(Ruby, ALongReadingOverhangsKanaAndNeverKanji) {
  EXPECT_THAT(startsOf("の{志|こころざし}を"), ElementsAre(0, 12.5, 25));
  EXPECT_THAT(startsOf("の{桜|さくら}が"), ElementsAre(0, 10, 20));
  EXPECT_THAT(rubyOf("の{桜|さくら}が"), ElementsAre(7.5, 12.5, 17.5));
  EXPECT_THAT(startsOf("夜{桜|さくら}色"), ElementsAre(0, 12.5, 25));
  EXPECT_THAT(startsOf("夜{桜|さくら}、"), ElementsAre(0, 12.5, 22.5));
}

TEST(Ruby, TheLettersUnderALongGroupAreSpread) {
  EXPECT_THAT(startsOf("新{境界|インターフェース}面"), ElementsAre(0, 15, 35, 50));
  EXPECT_THAT(linesOf("あの{今日|きょう}", 30), ElementsAre(U"あの", U"今日"));
}

TEST(Ruby, AWordKeepsItsKanjiTogetherAndMayBeBroken) {
  EXPECT_THAT(startsOf("{流儀|りゅう|ぎ}"), ElementsAre(0, 10));
  EXPECT_THAT(rubyOf("{流儀|りゅう|ぎ}"), ElementsAre(0, 5, 10, 15));
  EXPECT_THAT(startsOf("{東京|とう|きょう}へ"), ElementsAre(0, 10, 20));
  EXPECT_THAT(rubyOf("{東京|とう|きょう}へ"), ElementsAre(0, 5, 10, 15, 20));
  EXPECT_THAT(linesOf("あの{漢字|かん|じ}", 30), ElementsAre(U"あの漢", U"字"));
  EXPECT_THAT(startsOf("{漢字|かん|じ}のみ", {.size = 10, .width = 36, .align = Align::Justify}),
              ElementsAre(0, 10, 26, 0));
}

TEST(Ruby, StaysInsideTheLineAtBothEnds) {
  EXPECT_THAT(rubyOf("あいの{桜|さくら}が", 30), ElementsAre(0, 5, 10));
  EXPECT_THAT(linesOf("あの{桜|さくら}が", 30), ElementsAre(U"あの", U"桜が"));
  EXPECT_THAT(linesOf("あの{桜|さくら}が", 32.5F), ElementsAre(U"あの桜", U"が"));
}

TEST(Ruby, LinesStayEvenlySpacedWithItInsideTheBox) {
  const LaidOut layout = laidOut("一\n{二|に}\n三");
  EXPECT_FLOAT_EQ(layout.lines[0].baseline, 13.8F);
  EXPECT_FLOAT_EQ(layout.lines[1].baseline - layout.lines[0].baseline, 17);
  EXPECT_FLOAT_EQ(layout.lines[2].baseline - layout.lines[1].baseline, 17);
  EXPECT_EQ(laidOut("一\n二\n三", {.size = 10, .rubyRoom = true}).size, layout.size);
}

TEST(Dots, StandOnEachLetterButPunctuation) { EXPECT_EQ(rubyOf("[dots]猫、「犬」 と[/dots]鳥").size(), 3U); }

TEST(VerticalWriting, UsesTheFontsVerticalForms) {
  for (const char* mark : {"「", "。", "ー", "っ"}) {
    const Glyph turned = laidOut(mark, {.size = 10, .vertical = true}).shaped.glyphs.at(0);
    EXPECT_NE(turned.id, laidOut(mark).shaped.glyphs.at(0).id) << mark;
    EXPECT_FALSE(turned.sideways) << mark;
  }
}

TEST(VerticalWriting, ShortNumbersStandUprightAndWordsLieSideways) {
  const auto sideways = [](std::string_view markup, int digits = 2) {
    const LaidOut layout = laidOut(markup, {.size = 10, .vertical = true, .uprightDigits = digits});
    return std::ranges::count_if(layout.shaped.glyphs, &Glyph::sideways);
  };
  for (const char* upright : {"第1話", "第12話", "え!?", "A級", "[upright]100[/upright]円"}) {
    EXPECT_EQ(sideways(upright), 0) << upright;
  }
  EXPECT_EQ(sideways("第123話"), 3);
  EXPECT_EQ(sideways("第123話", 3), 0);
  EXPECT_EQ(sideways("第12話", 0), 2);
  EXPECT_EQ(sideways("約3.5倍"), 3);
  EXPECT_EQ(sideways("え!? 12日"), 1);
  EXPECT_EQ(sideways("をLv 5に"), 4);
  EXPECT_THAT(startsOf("第12話", {.size = 10, .vertical = true}), ElementsAre(0, 10, 15, 20));
  EXPECT_THAT(startsOf("第12話", {.size = 10, .height = 16, .vertical = true}), ElementsAre(0, 0, 5, 0));
}

}  // namespace
}  // namespace butai::text

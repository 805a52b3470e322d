#include "squares_app.hpp"
#include "support/allocations.hpp"

namespace butai::test {
namespace {

using StyledTextNode = SquaresApp;

TEST_F(StyledTextNode, MarkupIsReadOnlyWhereItIsAskedFor) {
  EXPECT_EQ(squares("[b]{A|B}")->length(), 8);
  EXPECT_EQ(marked("[b]{A|B}")->length(), 1);
  EXPECT_TRUE(warnings.empty());
}

TEST_F(StyledTextNode, SpansHaveTheirOwnColourSizeAndOutlineOnOneBaseline) {
  marked("舞[color=#f00][size=50%]舞[/size][/color][outline=2 #00f]舞");
  EXPECT_EQ(boxOf(kRed).size(), Vec2(16));
  EXPECT_EQ(boxOf(kRed).high(), Vec2(68, boxOf(kWhite).high().y));
  EXPECT_EQ(boxOf(kBlue).size(), Vec2(36));
  EXPECT_EQ(boxOf(kBlue).x, 72);
  app.step();
  EXPECT_EQ(app.stats().drawing.drawCalls, 1U);
}

TEST_F(StyledTextNode, ALargeLetterMakesOnlyItsOwnLineTaller) {
  const Ref<Text> text = marked("舞[size=80]舞[/size]\n舞");
  EXPECT_FLOAT_EQ(text->letter(0).box.height, 96);
  EXPECT_FLOAT_EQ(text->size().y, 144);
}

TEST_F(StyledTextNode, AMistakeWarnsOnceAndShows) {
  const Ref<Text> text = marked("A[bold]");
  app.step(2);
  text->setOptions(text->options());
  EXPECT_EQ(text->length(), 7);
  EXPECT_TRUE(warnedOf("column 2"));
}

TEST_F(StyledTextNode, FontsAndIconsFollowTheirFiles) {
  save("heart.png", Image::filled({20, 10}, kRed));
  const Ref<Text> text = marked("[color=#0f0][icon=heart.png][font=late.ttf]I");
  EXPECT_EQ(boxOf(kRed).size(), Vec2(80, 40));
  EXPECT_EQ(text->length(), 2);
  EXPECT_TRUE(warnedOf("late.ttf"));
  save("heart.png", Image::filled({10, 10}, kBlue));
  save("late.ttf", readText(sourcePath("tests/text/data/nine_weights.ttf")));
  EXPECT_EQ(boxOf(kBlue).size(), Vec2(40));
  EXPECT_NEAR(text->size().x, 40 + 17.8, 0.01);
  text->setRevealed(0);
  EXPECT_TRUE(inked().empty());
}

TEST_F(StyledTextNode, AnIconMayBeARegionOfASheetAndObeysKinsoku) {
  save("ui.png", Image::filled({8, 8}, kBlue));
  save("ui.json", R"({"frames": {"coin": {"frame": {"x": 0, "y": 0, "w": 4, "h": 8}}}, "meta": {"image": "ui.png"}})");
  const Ref<Text> text = marked("舞[icon=ui.json#coin]。", {.width = 70});
  text->setPosition({0, 0});
  EXPECT_EQ(boxOf(kBlue).size(), Vec2(20, 40));
  EXPECT_EQ(text->letter(1).line, 1);
  EXPECT_TRUE(warnings.empty());
}

TEST_F(StyledTextNode, RubyStandsOnItsLettersAndIsRevealedWithThem) {
  const Ref<Text> text = marked("{[color=#f00]舞[/color][color=#00f]台[/color]|舞舞台台}");
  EXPECT_EQ(boxOf(kRed), Rect::between({12, 12}, {48, 65}));
  EXPECT_EQ(boxOf(kBlue), Rect::between({52, 12}, {88, 65}));
  text->setRevealed(1);
  EXPECT_EQ(inked(), boxOf(kRed));
}

TEST_F(StyledTextNode, VerticalLinesRunDownFromTheRightWithRubyOnTheirRight) {
  const Ref<Text> text = marked("[color=#f00]舞[color=#0f0]舞[color=#00f]舞", {.height = 85, .vertical = true});
  EXPECT_EQ(text->size(), Vec2(96, 85));
  EXPECT_EQ(boxOf(kRed).center().x, 82);
  EXPECT_EQ(boxOf(kGreen).x, boxOf(kRed).x);
  EXPECT_EQ(boxOf(kGreen).y, boxOf(kRed).y + 40);
  EXPECT_EQ(boxOf(kBlue).low() - boxOf(kRed).low(), Vec2(-48, 0));
  EXPECT_EQ(text->letter(2).box.low(), Vec2(0));
  marked("{舞|台}", {.vertical = true});
  EXPECT_EQ(inked().width, 32 + 4 + 2 + 16);
  EXPECT_EQ(app.pixel({inked().high().x - 1, inked().y + 1}), kBlack);
}

TEST_F(StyledTextNode, EffectsMoveOnlyTheirLettersAndAllocateNothing) {
  save("dot.png", Image::filled({4, 4}, kGreen));
  marked("舞[wave=2][color=#f00]舞[/][/][shake=2][color=#00f]舞[icon=dot.png]");
  const Rect still = boxOf(kWhite), waving = boxOf(kRed), shaking = boxOf(kBlue);
  app.step(20);
  EXPECT_EQ(boxOf(kWhite), still);
  EXPECT_EQ(boxOf(kRed).x, waving.x);
  EXPECT_NE(boxOf(kRed).y, waving.y);
  EXPECT_NE(boxOf(kBlue), shaking);
  app.step();
  const std::size_t before = allocations().calls;
  app.step(5);
  EXPECT_EQ(allocations().calls, before);
}

TEST_F(StyledTextNode, PagesFillTheBox) {
  const Ref<Text> text = marked("舞舞舞\n\n台[page]舞台", {.width = 80, .height = 60, .paged = true});
  ASSERT_EQ(text->pageCount(), 4);
  for (const auto& [page, width] : {std::pair(0, 72), {1, 32}, {2, 32}, {9, 72}}) {
    text->setPage(page);
    EXPECT_EQ(inked().size(), Vec2(width, 32)) << page;
    EXPECT_LT(inked().y, 20);
  }
  EXPECT_EQ(text->page(), 3);
  EXPECT_EQ(text->letter(3).page, 2);
  EXPECT_EQ(marked("\n\n舞[page]\n\n", {.height = 60, .paged = true})->pageCount(), 1);
  EXPECT_EQ(inked().size(), Vec2(32));
  EXPECT_EQ(marked("舞[page]台")->lineCount(), 2);
  EXPECT_EQ(marked("舞舞", {.width = 1, .height = 1, .paged = true})->pageCount(), 2);
}

TEST_F(StyledTextNode, ShrinksJustEnoughAndKeepsWordsWhole) {
  EXPECT_EQ(marked("舞舞", {.width = 80, .height = 48, .shrink = true})->fittedScale(), 1);
  EXPECT_NEAR(marked("舞舞舞舞", {.width = 80, .wrap = false, .shrink = true})->fittedScale(), 0.5, 0.012);
  EXPECT_LE(inked().high().x, 90);
  EXPECT_NEAR(marked("舞舞舞舞舞舞", {.width = 100, .height = 60, .shrink = true})->fittedScale(), 0.625, 0.012);
  EXPECT_EQ(marked("AAAA", {.width = 80, .shrink = true})->lineCount(), 1);
  const Ref<Text> least =
      marked("舞舞舞舞舞舞", {.width = 60, .height = 40, .paged = true, .shrink = true, .minScale = 0.75F});
  EXPECT_EQ(least->fittedScale(), 0.75F);
  EXPECT_EQ(least->pageCount(), 3);
}

TEST_F(StyledTextNode, APhraseFollowsTheLanguageAndItsValuesStayText) {
  save("lines.csv", "key,en,ja\nhello,[b]{name}[/b],{{name}|な}さん\n");
  stage().scene().strings().add("lines.csv");
  stage().scene().strings().setLanguage("en");
  const Ref<Text> text = marked("");
  text->setPhrase({"hello", {{"name", "[i]|}"}}});
  EXPECT_EQ(stripMarkup(text->text()), "[i]|}");
  stage().scene().strings().setLanguage("ja");
  EXPECT_EQ(text->length(), 7);
  text->setText("A");
  stage().scene().strings().setLanguage("en");
  EXPECT_EQ(text->text(), "A");
  EXPECT_TRUE(warnings.empty());
}

}  // namespace
}  // namespace butai::test

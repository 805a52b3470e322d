#include "squares_app.hpp"
#include "support/allocations.hpp"

namespace butai::test {
namespace {

using TextNode = SquaresApp;

TEST_F(TextNode, DrawsJapaneseFromAFontInAJapaneseFolder) {
  const Ref<Text> text = squares("舞台");
  const Rect ink = inked();
  EXPECT_EQ(ink.x, 14);
  EXPECT_EQ(ink.size(), Vec2(72, 32));
  EXPECT_EQ(boxOf(kWhite), ink);
  EXPECT_EQ(app.pixel({50, 30}), kBlack);
  EXPECT_EQ(text->size().x, 80);
  EXPECT_TRUE(warnings.empty());
}

TEST_F(TextNode, DrawsJapaneseWithNoSetUp) {
  const Ref<Text> text = app.stage().add<Text>("舞", {.size = 40});
  text->setPosition({100, 50});
  const Image first = app.screenshot();
  EXPECT_NEAR(inked().center().x, 100, 2);
  EXPECT_NEAR(inked().center().y, 50, 4);
  text->setText("台");
  EXPECT_NE(app.screenshot(), first);
  EXPECT_TRUE(warnings.empty());
}

TEST(GameFont, ServesTextThatNamesNoneAndLettersThatAnotherLacks) {
  const TempFolder folder;
  folder.write("latin.ttf", readText(sourcePath("tests/text/data/nine_weights.ttf")));
  std::vector<std::string> warnings;
  App app({.size = {100, 100},
           .background = {0, 0, 0, 1},
           .output = Output::Offscreen,
           .assets = {.folders = {folder.path()},
                      .onWarning = [&](const Error& each) { warnings.push_back(each.message()); }},
           .font = "字.ttf"});
  const Ref<Text> text = app.stage().add<Text>("舞", {.size = 40});
  text->setPosition({50, 50});
  const auto whitePixels = [&] { return std::ranges::count(app.screenshot().pixels, kWhite); };
  EXPECT_LT(whitePixels(), 600);
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(mentions(warnings[0], "字.ttf"));

  folder.write("字.ttf", readText(sourcePath("tests/text/data/squares.ttf")));
  app.assets().finish();
  EXPECT_EQ(whitePixels(), 32 * 32);
  for (const AssetArg<Font>& other : {AssetArg<Font>("latin.ttf"), AssetArg<Font>(Font())}) {
    text->setOptions({.font = other, .size = 40});
    EXPECT_GE(whitePixels(), 31 * 31);
  }
}

TEST_F(TextNode, StaysSharpOffThePixelGridAndWhenEnlarged) {
  const Ref<Text> text = squares("舞");
  text->setPosition({10.3F, 0.6F});
  EXPECT_EQ(boxOf(kWhite), inked());
  text->setScale(2);
  EXPECT_EQ(boxOf(kWhite), inked());
  EXPECT_EQ(inked().size(), Vec2(64));
  text->setScale(1.3F);
  EXPECT_NEAR(inked().width, 42.6, 1.5);
  text->setScale(1);
  app.setWindowSize({600, 300});
  EXPECT_EQ(boxOf(kWhite).size(), Vec2(96));
}

TEST_F(TextNode, AnOutlineSurroundsTheLettersAndCoversNone) {
  squares("舞台", {.color = {1, 0, 0}, .outline = {{0, 0, 1}, 10}});
  EXPECT_EQ(boxOf(kRed).size(), Vec2(72, 32));
  EXPECT_EQ(boxOf(kBlue).size(), Vec2(92, 52));
  EXPECT_EQ(app.pixel({45, 30}), kRed);
  app.step();
  EXPECT_EQ(app.stats().drawing.drawCalls, 1U);
}

TEST_F(TextNode, WrapsAndAlignsInItsBox) {
  const Ref<Text> text = squares("舞", {.width = 100, .height = 80});
  const Rect topLeft = inked();
  TextOptions options = text->options();
  options.align = Align::Right;
  options.verticalAlign = VerticalAlign::Bottom;
  text->setOptions(options);
  EXPECT_EQ(inked().low() - topLeft.low(), Vec2(60, 32));
  text->setText("舞台舞");
  EXPECT_EQ(text->lineCount(), 2);
  EXPECT_EQ(text->localBounds(), (Rect{0, 0, 100, 80}));
}

TEST_F(TextNode, RevealsCharactersInPlace) {
  const Ref<Text> text = squares("舞台舞", {.underline = true});
  EXPECT_EQ(text->length(), 3);
  EXPECT_EQ(inked().width, 120);
  text->setRevealed(2);
  EXPECT_EQ(inked().width, 80);
  text->setRevealed(0);
  EXPECT_TRUE(inked().empty());
}

TEST_F(TextNode, AMissingFontIsNamedAndTakenOnceItIsThere) {
  app.stage().add<Text>("舞", {.font = "late.ttf", .size = 40, .anchor = {0, 0}});
  EXPECT_TRUE(warnedOf("late.ttf"));
  EXPECT_FALSE(inked().empty());
  save("late.ttf", readText(folder.path("素材/字.ttf")));
  EXPECT_EQ(inked().size(), Vec2(32));
  save("late.ttf", "half a font");
  EXPECT_EQ(inked().size(), Vec2(32));
}

TEST_F(TextNode, ACharacterThatNoFontHasIsReportedOnce) {
  app.stage().add<Text>("\U0010FFF1");
  app.stage().add<Text>("a\U0010FFF1");
  app.step(2);
  EXPECT_TRUE(warnedOf("U+10FFF1"));
}

TEST_F(TextNode, ShiftJisIsReported) {
  app.stage().add<Text>("\x95\x91\x91\xE4");
  app.step();
  EXPECT_TRUE(warnedOf("not UTF-8"));
}

TEST_F(TextNode, OutlastsAFullGlyphCache) {
  squares("舞台");
  const Image before = app.screenshot();
  const Ref<Text> flood = app.stage().add<Text>("いろはにほへとちりぬるをわかよたれそ");
  for (int size = 236; size < 256; ++size) {
    flood->setOptions({.size = static_cast<float>(size), .outline = {.width = 4}, .anchor = {-1, 0}});
    app.step();
  }
  EXPECT_EQ(app.screenshot(), before);
}

TEST_F(TextNode, SurvivesSenselessOptions) {
  for (const float number : {0.0F, -5.0F, 1e30F, NAN, INFINITY}) {
    app.stage().add<Text>("a b", {.size = number, .anchor = {2, 2}});
    app.stage().add<Text>("a b", {.outline = {.width = number}, .width = number, .letterSpacing = number})->setScale(0);
  }
  EXPECT_TRUE(inked().empty());
}

TEST_F(TextNode, AChangingScoreAllocatesNothing) {
  const Ref<Text> score = app.stage().add<Text>();
  const auto count = [&] {
    for (int i = 10; i < 100; ++i) {
      score->setText(std::to_string(i));
      app.step();
    }
  };
  count();
  const std::size_t before = allocations().calls;
  count();
  EXPECT_EQ(allocations().calls, before);
}

}  // namespace
}  // namespace butai::test

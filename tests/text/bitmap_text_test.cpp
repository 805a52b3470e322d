#include "butai/text/bitmap_font.hpp"
#include "support/sheet_samples.hpp"
#include "support/small_app.hpp"

namespace butai::test {
namespace {

struct BitmapText : SmallApp {
  BitmapText() {
    for (const std::string name : {"text.fnt", "blocks_0.png", "blocks_1.png"}) save(name, readText(fontPath(name)));
  }

  Ref<Text> show(std::string_view words, TextOptions options = {.size = kOwnFontSize}, const Font* font = nullptr) {
    stage().root().removeChildren();
    options.font = font != nullptr ? AssetArg<Font>(*font) : AssetArg<Font>("text.fnt");
    options.anchor = {0, 0};
    const Ref<Text> text = stage().add<Text>(words, std::move(options));
    text->setPosition({10, 10});
    return text;
  }
};

TEST_F(BitmapText, LettersLieWhereTheFileSaysOnEachPage) {
  const Ref<Text> text = show("AV舞");
  EXPECT_EQ(boxOf(kWhite), (Rect{11, 12, 3, 6}));  // The kerned V covers its last column.
  EXPECT_EQ(boxOf(kRed), (Rect{14, 12, 4, 6}));
  EXPECT_EQ(boxOf(kGreen), (Rect{21, 10, 8, 8}));
  EXPECT_EQ(text->size(), Vec2(20, 11));
  EXPECT_EQ(show("AV舞", {.size = 10, .kerning = false})->size().x, 21);
  EXPECT_TRUE(warnings.empty());
}

TEST_F(BitmapText, SizeScalesItAndColourTintsIt) {
  show("A", {.size = 30, .color = {0, 0, 1}});
  EXPECT_EQ(boxOf(kBlue), (Rect{13, 16, 12, 18}));
  EXPECT_EQ(inked(), boxOf(kBlue));
  show("舞", {.size = 5});
  EXPECT_EQ(inked(), (Rect{10, 10, 5, 4}));
  EXPECT_TRUE(looksLike(app.pixel({10, 11}), {0, 128, 0, 255}));
}

TEST_F(BitmapText, ItWrapsAlignsAndIsRevealedAsOtherTextIs) {
  const Ref<Text> text = show("舞舞舞。", {.size = 10, .width = 35, .align = Align::Right});
  EXPECT_EQ(text->lineCount(), 2);
  EXPECT_EQ(app.pixel({27, 23}), kGreen);  // The third goes down with the full stop.
  EXPECT_EQ(inked(), Rect::between({26, 10}, {44, 29}));
  text->setRevealed(1);
  EXPECT_EQ(inked(), (Rect{26, 10, 8, 8}));
  EXPECT_EQ(show("AA AA", {.size = 10, .width = 20})->size().y, 22);
}

TEST_F(BitmapText, StylesAreMadeFromItsPixels) {
  show("A", {.size = 20, .outline = {{0, 0, 1}, 2}});
  EXPECT_EQ(boxOf(kWhite), (Rect{12, 14, 8, 12}));
  EXPECT_EQ(boxOf(kBlue), (Rect{10, 12, 12, 16}));
  EXPECT_EQ(show("A", {.size = 10, .bold = true})->size().x, 7);
  EXPECT_EQ(boxOf(kWhite).width, 5);
  show("A", {.size = 40, .italic = true});
  EXPECT_EQ(app.pixel({33, 19}), kWhite);
  EXPECT_EQ(app.pixel({15, 19}), kBlack);
}

TEST_F(BitmapText, InVerticalWritingKanjiStandAndWordsLieSideways) {
  show("舞舞AA", {.size = 10, .vertical = true});
  EXPECT_EQ(boxOf(kGreen).size(), Vec2(8, 18));
  EXPECT_EQ(boxOf(kWhite).size(), Vec2(6, 10));
  EXPECT_GT(boxOf(kWhite).y, boxOf(kGreen).high().y);
}

TEST_F(BitmapText, ItMixesWithOtherFontsInTheirOrder) {
  const Font blocks = Font::load(fontPath("binary.fnt")).value();
  const Font squares = Font::load(sourcePath("tests/text/data/squares.ttf")).value();
  const Font blocksFirst = blocks.withFallback(squares);
  show("舞台", {.size = 10}, &blocksFirst);
  EXPECT_EQ(boxOf(kGreen), (Rect{11, 10, 8, 8}));
  EXPECT_EQ(boxOf(kWhite), (Rect{21, 10, 8, 8}));
  const Font squaresFirst = squares.withFallback(blocks);
  show("舞", {.size = 10}, &squaresFirst);
  EXPECT_TRUE(boxOf(kGreen).empty());
}

TEST_F(BitmapText, GlyphsMayShareAPixelByItsChannels) {
  save("text.fnt",
       "common lineHeight=8 base=8 packed=1\npage id=0 file=\"blocks_0.png\"\n"
       "char id=65 x=0 y=0 width=8 height=6 xadvance=8 chnl=2\n");
  show("A");
  EXPECT_EQ(inked(), (Rect{10, 10, 4, 6}));
  EXPECT_EQ(boxOf(kWhite), inked());
}

TEST_F(BitmapText, ASavedPageOrFileShows) {
  const Ref<Text> text = show("舞");
  EXPECT_FALSE(boxOf(kGreen).empty());
  save("blocks_1.png", Image::filled({8, 8}, kBlue));
  EXPECT_EQ(boxOf(kBlue), (Rect{11, 10, 8, 8}));
  save("text.fnt", edited(readText(fontPath("text.fnt")), "lineHeight=11", "lineHeight=14"));
  EXPECT_EQ(text->size().y, 14);
}

}  // namespace
}  // namespace butai::test

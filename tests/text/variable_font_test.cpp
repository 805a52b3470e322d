#include <gmock/gmock.h>

#include "laid_out.hpp"

namespace butai::text {
namespace {

struct Widths {
  float ink, advance;
};

/// The width of an I, and the room that it takes, at 200 pixels to the em.
Widths letterOf(const Font& font, int weight, bool bold = false, const char* text = "I") {
  const LaidOut layout = laidOut(text, {.size = 200, .bold = bold, .weight = weight}, font);
  const Glyph& glyph = layout.shaped.glyphs.at(0);
  Image image = glyph.face->draw(glyph.id, {.size = 200, .bold = bold}).image;
  const int middle = image.size().y / 2;
  float ink = 0;
  for (int x = 0; x < image.size().x; ++x) ink += static_cast<float>(image.at(x, middle).a) / 255;
  return {ink, layout.size.x};
}

Font thinByDefault() { return Font::load(test::sourcePath("tests/text/data/thin_by_default.ttf")).value(); }

/// From weight 100 to 900, its I grows from 0.02 to 0.14 em, and the advance from 0.4 to 0.52.
Font nineWeights() { return Font::load(test::sourcePath("tests/text/data/nine_weights.ttf")).value(); }

TEST(VariableFont, IsRegularWhateverItsDefault) {
  EXPECT_NEAR(letterOf(thinByDefault(), LayoutStyle().weight).ink, 20, 0.1);
}

TEST(VariableFont, ShapingAndOutlinesFollowTheWeightInAnyOrder) {
  const Font font = nineWeights();
  for (const int weight : {900, 100, 400, 700, 100, 900}) {
    const double growth = 24.0 * (weight - 100) / 800;
    const Widths letter = letterOf(font, weight);
    EXPECT_NEAR(letter.ink, 4 + growth, 0.1) << weight;
    EXPECT_NEAR(letter.advance, 80 + growth, 0.1) << weight;
  }
  EXPECT_EQ(letterOf(font, 5000).ink, letterOf(font, 900).ink);
  EXPECT_EQ(letterOf(font, -1).ink, letterOf(font, 100).ink);
}

TEST(VariableFont, BoldUsesTheAxisAndIsNotThickenedToo) {
  const Font font = nineWeights();
  EXPECT_EQ(letterOf(font, 400, true).ink, letterOf(font, 700).ink);
  EXPECT_EQ(letterOf(font, 400, true).advance, letterOf(font, 700).advance);
  EXPECT_EQ(letterOf(font, 900, true).ink, letterOf(font, 900).ink);
}

TEST(VariableFont, MarkupSetsTheWeight) {
  EXPECT_THAT(startsOf(laidOut("[weight=100]I[weight=900]I[/][/]I", {.size = 200}, nineWeights())),
              testing::ElementsAre(0, 80, 184));
}

TEST(VariableFont, OneWithNoBoldWeightIsThickened) {
  EXPECT_NEAR(letterOf(thinByDefault(), 400, true).ink, 20 + (200 * kBoldGrowth), 0.1);
}

TEST(VariableFont, AsAFallbackItTakesTheWeightAndOtherFontsAreThickened) {
  const Font font = Font::load(test::sourcePath("tests/text/data/squares.ttf")).value().withFallback(nineWeights());
  EXPECT_EQ(letterOf(font, 900).ink, letterOf(nineWeights(), 900).ink);
  EXPECT_EQ(letterOf(font, 900, false, "A").ink, letterOf(font, 400, false, "A").ink);
  EXPECT_NEAR(letterOf(font, 400, true, "A").ink - letterOf(font, 400, false, "A").ink, 200 * kBoldGrowth, 0.1);
}

}  // namespace
}  // namespace butai::text

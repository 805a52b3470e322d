#include "support/small_app.hpp"

namespace butai::test {
namespace {

/// colors.ttf was made for these tests. Each emoji fills the square that a letter of squares.ttf does.
struct Emoji : SmallApp {
  Ref<Text> show(std::string_view words, TextOptions options = {}) {
    stage().root().removeChildren();
    options.font = Font::load(sourcePath("tests/text/data/colors.ttf")).value();
    options.size = 40;
    options.anchor = {0, 0};
    const Ref<Text> text = stage().add<Text>(words, std::move(options));
    text->setPosition({10, 10});
    return text;
  }

  /// At a share of the way across and down what is drawn.
  Rgba8 colorAt(Vec2 share) {
    const Rect ink = inked();
    return app.pixel(ink.low() + (ink.size() * share));
  }
};

TEST_F(Emoji, LayersKeepTheirOwnColoursAndTakeTheTextsAlpha) {
  show("😀", {.color = {0, 1, 0}});
  EXPECT_EQ(boxOf(kRed).size(), Vec2(16, 32));
  EXPECT_EQ(boxOf(kBlue).low() - boxOf(kRed).low(), Vec2(16, 0));
  show("😀", {.color = {0, 1, 0, 0.5F}});
  EXPECT_TRUE(looksLike(colorAt({0.2F, 0.5F}), {128, 0, 0, 255}));
  show("😀", {.outline = {{0, 1, 0}, 3}});
  EXPECT_EQ(boxOf(kGreen).size(), Vec2(38));
  EXPECT_EQ(boxOf(kRed).size(), Vec2(16, 32));
}

TEST_F(Emoji, APngIsScaledToTheText) {
  show("🗻", {.color = {0, 0, 1}});
  EXPECT_EQ(inked().size(), Vec2(32));
  EXPECT_EQ(colorAt({0.5F, 0.25F}), kRed);
  EXPECT_EQ(colorAt({0.5F, 0.75F}), kGreen);
}

TEST_F(Emoji, GradientsTransformsAndGroupsArePainted) {
  show("🌈");  // From red to blue, over the middle half.
  EXPECT_EQ(colorAt({0.1F, 0.5F}), kRed);
  EXPECT_TRUE(looksLike(colorAt({0.5F, 0.5F}), {120, 0, 135, 255}));
  EXPECT_EQ(colorAt({0.9F, 0.5F}), kBlue);
  show("🌞");  // The same outward from the top, inside a shape that was moved to the right half.
  EXPECT_EQ(inked().x, 30);
  EXPECT_EQ(colorAt({0.1F, 0.1F}), kRed);
  EXPECT_EQ(colorAt({0.5F, 0.9F}), kBlue);
}

TEST_F(Emoji, ASequenceIsOneLetterAndOnePicture) {
  EXPECT_EQ(show("😀\u200D❤\uFE0F🇯🇵")->length(), 2);
  EXPECT_EQ(boxOf({255, 255, 0, 255}).size(), Vec2(32));
  EXPECT_EQ(boxOf({0, 255, 255, 255}).x, 54);
}

TEST_F(Emoji, ASelectorPicksTheFontAndDigitsStayText) {
  show("❤\uFE0F");
  EXPECT_EQ(boxOf(kGreen).size(), Vec2(32));
  show("1");
  EXPECT_FALSE(boxOf(kWhite).empty());
  if (!Font::installed("DejaVu Sans")) GTEST_SKIP() << "needs fonts-dejavu-core";
  for (const char* plain : {"❤", "😀\uFE0E"}) {
    show(plain);
    EXPECT_FALSE(boxOf(kWhite).empty()) << plain;
  }
}

TEST_F(Emoji, StandsUprightInVerticalWriting) {
  show("😀", {.vertical = true});
  EXPECT_EQ(boxOf(kBlue).low() - boxOf(kRed).low(), Vec2(16, 0));
}

TEST_F(Emoji, TheSystemsColourFontServesWithNoSetUp) {
  if (!Font::installed("Noto Color Emoji")) GTEST_SKIP() << "needs fonts-noto-color-emoji";
  const Ref<Text> text =
      stage().add<Text>("👩🏽\u200D🚀🇯🇵1\uFE0F\u20E3🍎", {.size = 30, .color = {0, 1, 0}, .anchor = {0, 0}});
  ASSERT_EQ(text->length(), 4);
  for (int i = 1; i < 4; ++i) EXPECT_NEAR(text->letter(i).box.width, text->letter(0).box.width, 0.01);
  const Rgba8 apple = app.pixel(text->letter(3).box.center());
  EXPECT_GT(apple.r, 2 * apple.g);
  EXPECT_TRUE(warnings.empty());
}

}  // namespace
}  // namespace butai::test

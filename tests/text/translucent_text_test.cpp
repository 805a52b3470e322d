#include "support/small_app.hpp"

namespace butai::test {
namespace {

/// Two red squares, from x = 14 to 46 and from 54 to 86, whose blue outlines overlap each other and the other square.
struct TranslucentText : SmallApp {
  Ref<Text> show(float letterAlpha, float outlineAlpha) {
    stage().root().removeChildren();
    const Ref<Text> text = stage().add<Text>("舞台", {.font = sourcePath("tests/text/data/squares.ttf"),
                                                      .size = 40,
                                                      .color = {1, 0, 0, letterAlpha},
                                                      .outline = {{0, 0, 1, outlineAlpha}, 10},
                                                      .anchor = {0, 0}});
    text->setPosition({10, 10});
    return text;
  }

  void expectLevels(std::uint8_t letter, std::uint8_t outline) {
    for (const int x : {30, 45, 55}) EXPECT_TRUE(looksLike(app.pixel({x, 30}), {letter, 0, 0, 255})) << x;
    for (const int x : {8, 50}) EXPECT_TRUE(looksLike(app.pixel({x, 30}), {0, 0, outline, 255})) << x;
  }
};

TEST_F(TranslucentText, FadesAsOnePictureByItsOwnOrAParentsOpacity) {
  const Ref<Text> text = show(1, 1);
  text->setOpacity(0.5F);
  expectLevels(128, 128);
  const Ref<Node> parent = stage().add<Node>();
  text->setParent(*parent);
  parent->setColor({1, 1, 1, 0.5F});
  expectLevels(64, 64);
  parent->setFadesAsGroup(true);
  expectLevels(64, 64);
}

TEST_F(TranslucentText, EachColourHasItsOwnAlpha) {
  show(0.5F, 1);
  expectLevels(128, 255);
  show(1, 0.5F);
  expectLevels(255, 128);
  show(0, 1);
  expectLevels(0, 255);
  show(0.5F, 0.25F)->setOpacity(0.5F);
  expectLevels(64, 32);
}

TEST_F(TranslucentText, NoSeamOpensBetweenALetterAndItsOutline) {
  const Ref<Text> text = show(0.5F, 0.5F);
  text->setScale(1.07F);
  const Image picture = app.screenshot();
  for (int x = 8; x < 95; ++x) EXPECT_NEAR(picture.at(x, 30).r + picture.at(x, 30).b, 128, 2) << x;
}

TEST_F(TranslucentText, ALineThroughTheLettersIsNoBrighterAndLaterNodesBlendAsUsual) {
  const Ref<Text> text = show(0.5F, 1);
  TextOptions options = text->options();
  options.outline = {};
  options.strikeout = true;
  text->setOptions(options);
  addSquare(kGreen, {150, 50});
  const Image picture = app.screenshot();
  EXPECT_TRUE(test::boxOf(picture, [](Rgba8 pixel) { return pixel.r > 130; }).empty());
  EXPECT_EQ(picture.at(150, 50), kGreen);
}

}  // namespace
}  // namespace butai::test

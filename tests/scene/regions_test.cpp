#include <gmock/gmock.h>

#include "regions.hpp"
#include "support/sheet_samples.hpp"
#include "support/small_app.hpp"

namespace butai::test {
namespace {

struct SheetRegions : SmallApp {
  SheetRegions() {
    for (const std::string name : {"hash.json", "aseprite.json", "page.png"}) {
      save("sheets/" + name, readText(sheetPath(name)));
    }
  }

  /// Whether the flag, `zoom` times its size, has its untrimmed corner at a point.
  void expectFlag(Vec2 corner, float zoom) {
    const std::array<std::pair<Vec2, Rgba8>, 4> quarters = {
        {{{3, 3}, kRed}, {{7, 3}, kGreen}, {{3, 5}, kBlue}, {{7, 5}, kWhite}}};
    for (const auto& [point, color] : quarters) EXPECT_EQ(app.pixel(corner + (point * zoom)), color);
    EXPECT_EQ(app.pixel(corner + (Vec2(10, 8) * zoom)), kBlack);
  }
};

TEST_F(SheetRegions, TurnedAndTrimmedOnesAreDrawnAsTheyWereWithNothingFromAround) {
  for (const std::string name : {"hash.json", "array.json", "multipack.json", "cocos2.plist", "cocos3.plist"}) {
    for (const char* region : {"旗_2", "旗_10"}) {
      SCOPED_TRACE(name + region);
      stage().root().removeChildren();
      const Ref<Sprite> sprite = stage().add<Sprite>(SheetRegion{sheetPath(name), region}, {.anchor = {0, 0}});
      EXPECT_EQ(boxOf(kGreen), (Rect{5, 2, 4, 2}));
      sprite->setScale(8);
      expectFlag({0, 0}, 8);
      EXPECT_EQ(inked(), (Rect{8, 16, 64, 32}));
      EXPECT_EQ(app.pixel({8, 16}), kRed);
      EXPECT_EQ(app.pixel({71, 16}), kGreen);
    }
  }
  EXPECT_TRUE(warnings.empty());
}

TEST_F(SheetRegions, OneWithBlankAroundItIsOneQuad) {
  Image page = Image::load(sheetPath("page.png")).value();
  std::ranges::replace(page.pixels, Rgba8{255, 0, 255, 255}, Rgba8{});
  save("sheets/page.png", page);
  stage().add<Sprite>(SheetRegion{"sheets/hash.json", "旗_10"}, {.size = Vec2(96, 80), .anchor = {0, 0}});
  expectFlag({0, 0}, 8);
  app.step();
  EXPECT_EQ(app.stats().drawing.triangles, 2U);
}

TEST_F(SheetRegions, APolygonShowsNoMoreThanItsTriangles) {
  for (const std::string name : {"polygon.json", "cocos3.plist"}) {
    stage().root().removeChildren();
    stage().add<Sprite>(SheetRegion{sheetPath(name), "half"}, {.anchor = {0, 0}})->setScale(8);
    EXPECT_EQ(app.pixel({24, 24}), kRed) << name;
    EXPECT_EQ(app.pixel({46, 22}), kGreen) << name;
    EXPECT_EQ(app.pixel({56, 40}), kBlack) << name;
  }
}

TEST_F(SheetRegions, TheWholePictureIsPickedAndThePivotIsTheDefaultAnchor) {
  const Ref<Sprite> sprite = stage().add<Sprite>(SheetRegion{"sheets/hash.json", "旗_10"});
  EXPECT_EQ(sprite->localBounds(), (Rect{-6, -5, 12, 10}));
  EXPECT_TRUE(sprite->contains({5.5F, 4.5F}));
  EXPECT_FALSE(sprite->contains({0, 5.5F}));
  sprite->setSheetRegion("panel");
  EXPECT_EQ(sprite->localBounds(), (Rect{-2, -8, 8, 8}));
  EXPECT_EQ(stage().add<Sprite>(SheetRegion{"sheets/hash.json", "panel"}, {.anchor = {0.5, 0.5}})->anchor(),
            Vec2(0.5F));
  sprite->setTexture(solid(kRed));
  EXPECT_EQ(sprite->localBounds(), (Rect{-10, -10, 20, 20}));
}

TEST_F(SheetRegions, ANineSliceTakesItsBorderFromTheSheet) {
  for (const std::string name : {"hash.json", "gdx.atlas"}) {
    stage().root().removeChildren();
    stage().add<NineSlice>(SheetRegion{sheetPath(name), "panel"}, {.size = Vec2(60, 50), .anchor = {0, 0}});
    EXPECT_EQ(boxOf(kGreen), (Rect{1, 3, 57, 46})) << name;
    EXPECT_EQ(boxOf(kRed), (Rect{0, 0, 60, 50})) << name;
  }
}

TEST_F(SheetRegions, ANineSliceKeepsWhatWasTrimmedFromItsBorder) {
  stage().add<NineSlice>(SheetRegion{"sheets/hash.json", "旗_10"},
                         {.size = Vec2(60, 50), .border = Insets{5, 4, 6, 5}, .anchor = {0, 0}});
  EXPECT_EQ(boxOf(kRed), (Rect{1, 2, 4, 2}));
  EXPECT_EQ(boxOf(kWhite), Rect::between({5, 4}, {57, 46}));
}

TEST_F(SheetRegions, AnUnknownNameWarnsOnceAndASaveMendsIt) {
  const Ref<Sprite> sprite = stage().add<Sprite>(SheetRegion{"sheets/hash.json", "panels"}, {.anchor = {0, 0}});
  sprite->setSheetRegion("panels");
  EXPECT_TRUE(inked().empty());
  EXPECT_TRUE(warnedOf("hash.json: no region named \"panels\" (did you mean \"panel\"?)"));
  warnings.clear();
  const std::string text = readText(sheetPath("hash.json"));
  save("sheets/hash.json", edited(text, "panel.png", "panels.png"));
  EXPECT_EQ(inked(), (Rect{0, 0, 8, 8}));
  save("sheets/page.png", Image::filled({24, 10}, kBlue));
  EXPECT_EQ(boxOf(kBlue), (Rect{0, 0, 8, 8}));
  save("sheets/hash.json", text);
  EXPECT_TRUE(inked().empty());
  EXPECT_TRUE(inked().empty());
  EXPECT_TRUE(warnedOf("no region named \"panels\""));
}

TEST_F(SheetRegions, AFlipbookPlaysTagsByTheirDurationsAndRepeats) {
  const Ref<Flipbook> book = stage().add<Flipbook>("sheets/aseprite.json", {.clip = {.regions = "walk"}});
  book->setPosition({10, 10});
  EXPECT_EQ(boxOf(kRed), (Rect{10, 7, 4, 2}));
  const auto frames = [&](int count) {
    std::string seen;
    for (int i = 0; i < count; ++i, app.step(1, 0.1)) seen += std::to_string(book->frame());
    return seen;
  };
  EXPECT_EQ(frames(8), "01112201");
  book->play("bob");
  EXPECT_EQ(frames(11), "01112211101");
  book->play("hit");
  EXPECT_EQ(frames(8), "00122333");
  EXPECT_TRUE(book->finished());
  book->play({.regions = "hit", .fps = 10, .mode = FlipbookMode::Loop});
  EXPECT_EQ(frames(6), "012301");
  book->play("hti");
  EXPECT_TRUE(warnedOf("did you mean \"hit\""));
}

TEST_F(SheetRegions, ASavedSheetRetimesARunningFlipbook) {
  const Ref<Flipbook> book = stage().add<Flipbook>("sheets/aseprite.json");
  book->play("hit");
  save("sheets/aseprite.json", edited(readText(sheetPath("aseprite.json")), R"(, "repeat": "2")", ""));
  app.step(10, 0.1);
  EXPECT_NEAR(book->duration(), 0.3, 1e-9);
  EXPECT_FALSE(book->finished());
}

TEST_F(SheetRegions, AGeneratedLayoutShowsThem) {
  const auto screen = stage().add<Regions>();
  app.step();
  expectFlag({0, 0}, 4);
  EXPECT_EQ(app.pixel({61, 3}), kGreen);
  EXPECT_EQ(app.pixel({61, 2}), kRed);
  EXPECT_EQ(app.pixel({121, 3}), kGreen);
  screen->ok->setEnabled(false);
  expectFlag({120, 0}, 4);
  screen->window->setPicture(SheetRegion{"sheets/hash.json", "旗_2"});
  EXPECT_EQ(screen->window->picture().source().size(), Vec2(12, 10));
  EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST_F(SheetRegions, ALayoutFollowsASavedName) {
  const std::string layout = readText(sourcePath("tests/sheets/data/regions.tmx"));
  save("ui.tmx", layout);
  stage().add<ui::Screen>("ui.tmx");
  save("ui.tmx", edited(layout, "旗_10", "panel"));
  app.step();
  EXPECT_EQ(app.pixel({24, 30}), kGreen);
  save("ui.tmx", edited(layout, "旗_10", "penal"));
  app.step();
  EXPECT_TRUE(warnedOf("did you mean \"panel\""));
}

}  // namespace
}  // namespace butai::test

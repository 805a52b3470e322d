#include "support/cards.hpp"

namespace butai::test {
namespace {

/// A rig of one mesh that covers the screen, with UVs from 0 to `reach` over the region "all".
class Pages : public Game {
 protected:
  Pages() : Game(Output::Offscreen) {}

  void show(const std::string& atlas, const RigOptions& options = {}, const std::string& reach = "1") {
    const std::string uvs = "[0, 0, " + reach + ", 0, " + reach + ", " + reach + ", 0, " + reach + "]";
    save("素材/quad.json", R"({"skeleton": {"spine": "4.2.00"}, "bones": [{"name": "root"}],
        "slots": [{"name": "only", "bone": "root", "attachment": "all"}],
        "skins": [{"name": "default", "attachments": {"only": {"all": {"type": "mesh", "hull": 4,
          "vertices": [0, 0, 100, 0, 100, -100, 0, -100], "triangles": [0, 1, 2, 2, 3, 0], "uvs": )" +
                               uvs + "}}}}]}");
    save("素材/quad.atlas", atlas);
    stage().root().removeChildren();
    const std::string name = "quad " + std::to_string(++shown_);
    app.assets().define<TexturedRig>(name, "素材/quad.json", options);
    stage().add<Character>(name);
  }
  void savePage(const Image& image) const { save("素材/page.png", pngOf(image)); }

 private:
  int shown_ = 0;
};

/// An atlas in the layout of 3.x, which cannot say whether its page is premultiplied.
std::string oldAtlas(const std::string& filter = "Nearest,Nearest", const std::string& repeat = "none") {
  return "\npage.png\nsize: 2,2\nformat: RGBA8888\nfilter: " + filter + "\nrepeat: " + repeat +
         "\nall\n  rotate: false\n  xy: 0, 0\n  size: 2, 2\n  orig: 2, 2\n  offset: 0, 0\n  index: -1\n";
}

Image fourColours() { return {2, 2, {kRed, kGreen, kBlue, kWhite}}; }

TEST_F(Pages, MayBePngJpegOrWebpWithNoStatedSize) {
  for (const std::string file : {"rgb.png", "rgb.jpg", "rgb.webp"}) {
    save("素材/" + file, readText(sourcePath("tests/image/data/" + file)));
    show(file + "\nfilter:Linear,Linear\nall\nbounds:0,0,16,16\n");
    EXPECT_TRUE(looksLike(app.pixel({40, 40}), kRed, 3)) << file;
    EXPECT_TRUE(looksLike(app.pixel({60, 40}), kGreen, 3)) << file;
    EXPECT_TRUE(looksLike(app.pixel({40, 60}), kBlue, 3)) << file;
  }
  EXPECT_EQ(warnings, Log{});
}

TEST_F(Pages, TheStatedSizeWinsOverThatOfAResizedImage) {
  savePage(fourColours());
  show("page.png\nsize:64,64\nall\nbounds:32,0,32,64\n");
  EXPECT_EQ(app.pixel({5, 45}), kGreen);
  EXPECT_EQ(app.pixel({95, 55}), kWhite);
}

TEST_F(Pages, FilterAndRepeatAsTheAtlasSays) {
  savePage(fourColours());
  show(oldAtlas("Linear,Linear"));
  EXPECT_TRUE(looksLike(app.pixel({50, 5}), {125, 130, 0, 255}));
  show(oldAtlas("Nearest,Nearest", "x"), {}, "2");
  EXPECT_EQ(app.pixel({55, 5}), kRed);
  EXPECT_EQ(app.pixel({55, 55}), kBlue);
  show(oldAtlas("MipMapLinearLinear,Linear", "xy"), {}, "777");
  EXPECT_TRUE(looksLike(app.pixel({31, 17}), {128, 128, 128, 255}));
}

TEST_F(Pages, OfAnOldAtlasAreToldStraightOrPremultipliedByTheirPixels) {
  for (const Rgba8 halfRed : {Rgba8{255, 0, 0, 128}, Rgba8{128, 0, 0, 128}}) {
    savePage(Image::filled({2, 2}, halfRed));
    show(oldAtlas());
    EXPECT_TRUE(looksLike(app.pixel({50, 50}), {128, 0, 0, 255})) << +halfRed.r;
  }
}

TEST_F(Pages, DarkEdgesTellByWhetherTheyFadeAndAFlatPageIsWarnedOf) {
  for (const Rgba8 edge : {Rgba8{80, 80, 80, 128}, Rgba8{40, 40, 40, 128}}) {
    savePage({2, 2, {{80, 80, 80, 255}, {80, 80, 80, 255}, edge, edge}});
    show(oldAtlas());
    EXPECT_TRUE(looksLike(app.pixel({50, 75}), {40, 40, 40, 255})) << +edge.r;
  }
  EXPECT_EQ(warnings, Log{});
  savePage(Image::filled({2, 2}, {80, 80, 80, 128}));
  show(oldAtlas());
  ASSERT_EQ(app.pixel({50, 75}).r, 80);
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(mentions(warnings[0], "pma: false"));
}

TEST_F(Pages, TheOptionOverridesTheAtlasWhichOverridesThePixels) {
  savePage(Image::filled({2, 2}, {128, 0, 0, 128}));
  const std::string straightAtlas = "page.png\nsize:2,2\npma:false\nall\nbounds:0,0,2,2\n";
  show(oldAtlas(), {.premultiplied = false});
  EXPECT_TRUE(looksLike(app.pixel({50, 50}), {64, 0, 0, 255}));
  show(straightAtlas);
  EXPECT_TRUE(looksLike(app.pixel({50, 50}), {64, 0, 0, 255}));
  show(straightAtlas, {.premultiplied = true});
  EXPECT_TRUE(looksLike(app.pixel({50, 50}), {128, 0, 0, 255}));
}

TEST_F(Pages, ColourLeftUnderClearPixelsNeitherGlowsNorMisleads) {
  savePage({2, 2, {{128, 0, 0, 128}, {0, 255, 0, 0}, {0, 255, 0, 0}, {0, 255, 0, 0}}});
  show(oldAtlas());
  EXPECT_TRUE(looksLike(app.pixel({25, 25}), {128, 0, 0, 255}));
  EXPECT_EQ(app.pixel({75, 75}), kBlack);
}

TEST_F(Pages, AMissingPageOrRegionIsNamedAndMayShowAsChecks) {
  const auto check = [&](const std::string& atlas, std::string_view missing) {
    warnings.clear();
    show(atlas);
    EXPECT_EQ(app.pixel({20, 5}), kBlack);
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_TRUE(mentions(warnings[0], missing)) << warnings[0];
    show(atlas, {.allowMissingRegions = true});
    EXPECT_EQ(app.pixel({20, 5}), (Rgba8{255, 0, 255, 255}));
    EXPECT_EQ(app.pixel({5, 5}), (Rgba8{64, 0, 64, 255}));
  };
  check(oldAtlas(), "page.png");
  savePage(fourColours());
  check(replaced(oldAtlas(), "\nall\n", "\nother\n"), "all");
}

}  // namespace
}  // namespace butai::test

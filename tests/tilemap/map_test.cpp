#include <algorithm>
#include <array>
#include <cmath>

#include "support/process.hpp"
#include "support/screen_fixture.hpp"

namespace butai::test {
namespace {

using testing::HasSubstr;

constexpr Rgba8 kMagenta{255, 0, 255, 255};

/// Its tileset has a red, a green and a blue tile of 10 pixels, and a white one that turns red after 100 ms.
class MapNode : public DrawnGame {
 protected:
  MapNode() {
    save("tiles.png", stripOf({kRed, kGreen, kBlue, kWhite}, 10));
    saveTileset("");
  }

  void saveTileset(const std::string& attributes, const std::string& image = "tiles.png") const {
    save("tiles.tsx", "<tileset name='tiles' tilewidth='10' tileheight='10' " + attributes + "><image source='" +
                          image +
                          "'/><tile id='3'><animation><frame tileid='3' duration='100'/>"
                          "<frame tileid='0' duration='50'/></animation></tile></tileset>");
  }
  /// A layer of `side` x `side` cells of one tile.
  static std::string filled(int gid, int side = 4, const std::string& attributes = "id='1' name='ground'") {
    std::string cells = std::to_string(gid);
    for (int i = 1; i < side * side; ++i) cells += ',' + std::to_string(gid);
    return "<layer " + attributes + "><data encoding='csv'>" + cells + "</data></layer>";
  }
  void saveMap(const std::string& layers, int side = 4, const std::string& grid = "tilewidth='10' tileheight='10'") {
    save("a.tmx", "<map width='" + std::to_string(side) + "' height='" + std::to_string(side) + "' " + grid +
                      "><tileset firstgid='1' source='tiles.tsx'/>" + layers + "</map>");
  }
  /// Replaces the map on the stage.
  Ref<TileMap> show(const TileMapOptions& options = {}) {
    stage().root().removeChildren();
    app.assets().finish();
    return stage().add<TileMap>("a.tmx", options);
  }
  /// Fails unless the screen is all green at many zooms, turns and offsets around a point.
  void expectNoSeams(Vec2 middle) {
    for (const float zoom : {0.73F, 1.0F, 1.5F, 1.939F, 2.0F, 3.3F}) {
      for (const float offset : {0.0F, 0.125F, 0.25F, 0.31F, 0.5F, 0.77F}) {
        stage().camera().setZoom(zoom);
        stage().camera().setRotation(offset > 0.6F ? 17 : 0);
        stage().camera().setCenter(middle + Vec2(offset, offset * 2));
        ASSERT_EQ(std::ranges::count(app.screenshot().pixels, kGreen), 100 * 100) << zoom << " " << offset;
      }
    }
  }
};

TEST_F(MapNode, NoSeamShowsBetweenTilesAtAnyZoom) {
  Image sheet = Image::filled({12, 12}, kMagenta);
  for (int i = 0; i < 100; ++i) sheet.at(1 + (i % 10), 1 + (i / 10)) = kGreen;
  save("ringed.png", pngOf(sheet));
  save("tiles.tsx", "<tileset tilewidth='10' tileheight='10' margin='1'><image source='ringed.png'/></tileset>");
  saveMap(filled(1, 40), 40);
  for (const Filter filter : {Filter::Nearest, Filter::Linear}) {
    show({.filter = filter});
    expectNoSeams({200, 200});
  }
}

TEST_F(MapNode, NoPinholeShowsBetweenDiamonds) {
  Image diamond = Image::filled({16, 8});
  for (int y = 0; y < 8; ++y) {
    for (int x = 0; x < 16; ++x) {
      if (std::abs(x - 7.5) + (2 * std::abs(y - 3.5)) < 8) diamond.at(x, y) = kGreen;
    }
  }
  save("diamond.png", pngOf(diamond));
  save("tiles.tsx", "<tileset tilewidth='16' tileheight='8'><image source='diamond.png'/></tileset>");
  saveMap(filled(1, 60), 60, "orientation='isometric' tilewidth='16' tileheight='8'");
  expectNoSeams(show()->centerOf({30, 30}));
}

TEST_F(MapNode, ATallTileIsDrawnInEightOrientationsInCellsAndAsAnObject) {
  Image tall = Image::filled({16, 32}, kBlue);
  tall.at(3, 1) = kRed;
  save("tall.png", pngOf(tall));
  save("tiles.tsx", "<tileset tilewidth='16' tileheight='32'><image source='tall.png'/></tileset>");
  // By the bits for x, y and the diagonal, in a cell whose bottom left corner is (0, 40).
  const std::array<Vec2, 8> marks = {{{3, 9}, {1, 27}, {3, 38}, {1, 36}, {12, 9}, {30, 27}, {12, 38}, {30, 36}}};
  for (std::uint32_t bits = 0; bits < 8; ++bits) {
    const std::string gid = std::to_string((bits << 29) | 1U);
    const std::string layer = "<layer><data encoding='csv'>" + gid + "</data></layer>";
    const std::string objects = "<objectgroup><object gid='" + gid + "' x='50' y='40'/></objectgroup>";
    saveMap(layer + objects, 1, "tilewidth='40' tileheight='40'");
    show();
    EXPECT_EQ(app.pixel(marks[bits]), kRed) << bits;
    // Tiled cannot flip an object over its diagonal.
    EXPECT_TRUE(bits % 2 == 1 || app.pixel(marks[bits] + Vec2(50, 0)) == kRed) << bits;
  }
}

TEST_F(MapNode, TilesAnimateByTime) {
  saveMap(filled(4));
  show();
  EXPECT_EQ(app.pixel({5, 5}), kWhite);
  app.step(1, 0.12);
  EXPECT_EQ(app.pixel({5, 5}), kRed);
  app.step(4, 0.01);
  EXPECT_EQ(app.pixel({5, 5}), kWhite);
}

TEST_F(MapNode, ParallaxFollowsTheCameraThroughGroups) {
  saveMap("<group id='2' parallaxx='0.5'>" + filled(1, 1, "id='1' parallaxx='0.5'") + "</group>", 1);
  show();
  stage().camera().setCenter({40, 0});
  EXPECT_EQ(app.pixel({45, 55}), kRed);  // The middle of the screen, less a quarter of the camera's way.
  EXPECT_EQ(app.pixel({15, 55}), kBlack);
  show({.parallax = false});
  EXPECT_EQ(app.pixel({15, 55}), kRed);
}

TEST_F(MapNode, LayersAreTintedFadedAndBlended) {
  // 0.8, 0.4 and 0.2 over 0.6, 0.2 and 0.8, by the formulas of the W3C.
  const std::vector<std::pair<std::string, Rgba8>> modes = {
      {"normal", {204, 102, 51, 255}},    {"add", {255, 153, 255, 255}},        {"multiply", {122, 20, 41, 255}},
      {"screen", {235, 133, 214, 255}},   {"overlay", {214, 41, 173, 255}},     {"darken", {153, 51, 51, 255}},
      {"lighten", {204, 102, 204, 255}},  {"color-dodge", {255, 85, 255, 255}}, {"color-burn", {128, 0, 0, 255}},
      {"hard-light", {214, 41, 82, 255}}, {"soft-light", {180, 43, 180, 255}},  {"difference", {51, 51, 153, 255}},
      {"exclusion", {112, 112, 173, 255}}};
  for (const auto& [mode, expected] : modes) {
    saveMap(filled(4, 4, "id='1' tintcolor='#9933cc'") +
            filled(4, 4, "id='2' tintcolor='#cc6633' mode='" + mode + "'"));
    show();
    EXPECT_TRUE(looksLike(app.pixel({5, 5}), expected)) << mode;
  }
  saveMap("<group id='2' opacity='0.5' tintcolor='#ffff00'>" + filled(4, 4, "id='1' opacity='0.5'") + "</group>");
  show();
  EXPECT_TRUE(looksLike(app.pixel({5, 5}), {64, 64, 0, 255}));
}

TEST_F(MapNode, AFrameHoldsOnlyWhatIsInView) {
  const auto trianglesOf = [&](int side) {
    saveMap(filled(1, side) + "<objectgroup id='2'><object gid='2' x='900' y='900'/></objectgroup>", side);
    show();
    app.step();
    return app.stats().drawing.triangles;
  };
  const std::size_t few = trianglesOf(20);
  EXPECT_GE(few, 2 * 10 * 10);
  EXPECT_LE(few, 2 * 12 * 12);
  EXPECT_EQ(trianglesOf(300), few);
  EXPECT_EQ(app.stats().drawing.drawCalls, 1U);
}

TEST_F(MapNode, AGameChangesTilesAndKeepsThemOverAReload) {
  const std::string coin = "<objectgroup id='2'><object id='7' gid='4' x='60' y='10'/></objectgroup>";
  saveMap(filled(1) + coin);
  const Ref<TileMap> map = show();
  int reloads = 0;
  map->onReload([&] { ++reloads; });
  const tiled::PlacedTile blue{map->map().tile("tiles", 2)};
  ASSERT_TRUE(map->setTile("ground", map->cellAt({15, 25}), blue));
  EXPECT_EQ(map->tile("ground", {1, 2}), blue);
  EXPECT_EQ(map->asset()->map().layers[0].cells.at({1, 2})->id, 0);
  EXPECT_THAT(map->setTile("grund", {0, 0}, {}).error().message(), HasSubstr("\"ground\""));
  EXPECT_THAT(map->setTile("ground", {4, 0}, {}).error().message(), HasSubstr("outside the map"));
  EXPECT_EQ(app.pixel({65, 5}), kWhite);
  EXPECT_TRUE(map->setObjectVisible(7, false));
  const Ref<Node> guest = map->layerNode("ground")->add();

  saveMap(filled(2) + coin);
  reload();
  EXPECT_EQ(reloads, 1);
  EXPECT_EQ(app.pixel({5, 5}), kGreen);
  EXPECT_EQ(app.pixel({15, 25}), kBlue);
  EXPECT_EQ(app.pixel({65, 5}), kBlack);
  EXPECT_TRUE(guest);
  EXPECT_TRUE(map->setTile("ground", {0, 0}, blue));

  save("a.tmx", "<map");
  reload();
  EXPECT_EQ(app.pixel({35, 35}), kGreen);
  EXPECT_EQ(warnings.size(), 1U);
}

TEST_F(MapNode, ASaveOfOnlyTheTilesetIsSeen) {
  saveMap(filled(1));
  show();
  save("other.png", stripOf({kBlue, kBlue, kBlue, kBlue}, 10));
  saveTileset("", "other.png");
  reload();
  EXPECT_EQ(app.pixel({5, 5}), kBlue);
}

TEST_F(MapNode, RenderDrawsAMapAndWritesNothingForABadOne) {
  const auto render = [&](const char* output) {
    return runProgram({programPath("butai"), "render", folder.path("a.tmx"), "-o", folder.path(output)});
  };
  saveMap(filled(2));
  ASSERT_EQ(render("good.png").status, 0);
  EXPECT_EQ(*Image::load(folder.path("good.png")), Image::filled({40, 40}, kGreen));

  saveMap("\n<layer><data encoding='csv'>1,x99</data></layer>");
  const Finished refused = render("bad.png");
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.err, testing::AllOf(HasSubstr("a.tmx: line 2"), HasSubstr("99")));
  EXPECT_FALSE(diskFiles().exists(folder.path("bad.png")));
}

}  // namespace
}  // namespace butai::test

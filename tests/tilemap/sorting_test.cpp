#include <string>

#include "support/screen_fixture.hpp"

namespace butai::test {
namespace {

/// Tiles 1 to 3 are a green tree, from its crown down, in a sheet of 10 pixels. Tile 4 is a red post of 10 x 30.
class SortedLayer : public DrawnGame {
 protected:
  SortedLayer() {
    save("tree.png", pngOf(kGreen, {10, 30}));
    save("post.png", pngOf(kRed, {10, 30}));
  }

  static std::string column(const std::string& gids, const std::string& attributes = "name='things'") {
    return "<layer " + attributes + "><data encoding='csv'>" + gids + "</data></layer>";
  }
  void saveMap(const std::string& layers, const std::string& grid = "", const std::string& treeTiles = "") const {
    save("a.tmx", "<map width='1' height='5' tilewidth='10' tileheight='10' " + grid +
                      "><tileset firstgid='1' tilewidth='10' tileheight='10'><image source='tree.png'/>" + treeTiles +
                      "</tileset><tileset firstgid='4' tilewidth='10' tileheight='30'><image source='post.png'/>"
                      "</tileset>" +
                      layers + "</map>");
  }
  /// The hero is blue, and large enough to cover the screen.
  void addHeroTo(const Ref<Node>& layer) {
    layer->setSortsByY(true);
    hero = layer->add<Sprite>(solid(kBlue, {400, 400}));
  }
  Ref<TileMap> show() {
    stage().root().removeChildren();
    app.assets().finish();
    Ref<TileMap> map = stage().add<TileMap>("a.tmx");
    addHeroTo(map->layerNode("things"));
    return map;
  }
  /// Whether what is at a point hides a hero just above a line, and is hidden by one on it.
  testing::AssertionResult standsAt(float line, Vec2 point) {
    hero->setPosition({5, line - 0.5F});
    if (app.pixel(point) == kBlue) return testing::AssertionFailure() << "a hero behind it is in front";
    hero->setPosition({5, line});
    if (app.pixel(point) != kBlue) return testing::AssertionFailure() << "a hero in front of it is behind";
    return testing::AssertionSuccess();
  }

  Ref<Node> hero;
};

TEST_F(SortedLayer, ATreeOfSeveralTilesStandsAtItsFoot) {
  saveMap(column("1,2,3,1,0", "name='things' offsety='3'"));
  const Ref<TileMap> map = show();
  for (const float y : {8.0F, 18.0F, 28.0F}) EXPECT_TRUE(standsAt(33, {5, y})) << y;
  EXPECT_TRUE(standsAt(43, {5, 38}));

  saveMap(column("1,2,3,1,0"), "",
          "<tile id='1'><properties>" + property("sortOffset", "-4", "int") + "</properties></tile>");
  reload();
  EXPECT_TRUE(standsAt(16, {5, 5}));
  hero->setOrder(-1);
  EXPECT_EQ(app.pixel({5, 5}), kGreen);
  hero->setOrder(0);
  hero->setPosition({5, 0});
  map->layerNode("things")->setSortsByY(false);
  EXPECT_EQ(app.pixel({5, 5}), kBlue);
}

TEST_F(SortedLayer, ATallTileSortsOnEveryOrientation) {
  for (const std::string grid :
       {"orientation='orthogonal' renderorder='left-up'", "orientation='oblique' skewx='2'", "orientation='isometric'",
        "orientation='staggered' staggeraxis='x' staggerindex='even'",
        "orientation='hexagonal' staggeraxis='y' staggerindex='odd' hexsidelength='4'"}) {
    saveMap(column("0,0,0,4,0"), grid);
    const Vec2 middle = show()->centerOf({0, 3});
    EXPECT_TRUE(standsAt(middle.y + (mentions(grid, "='o") && !mentions(grid, "odd") ? 5 : 0), middle - Vec2(0, 8)))
        << grid;
  }
}

TEST_F(SortedLayer, ATileObjectSortsWithOrWithoutItsNode) {
  saveMap("<objectgroup name='things'><object id='1' gid='4' x='20' y='50'/></objectgroup>");
  const Ref<TileMap> map = show();
  EXPECT_TRUE(standsAt(50, {25, 30}));
  map->objectNode(1)->setPosition({20, 58});
  EXPECT_TRUE(standsAt(58, {25, 30}));
}

TEST_F(SortedLayer, AGroupSortsItsLayersTogetherAndTheirBlendingSparesNodes) {
  saveMap("<group name='things'><objectgroup><object gid='4' x='5' y='45'/></objectgroup>" +
          column("1,2,3,0,0", "mode='screen'") + "</group>");
  show();
  EXPECT_TRUE(standsAt(30, {2, 5}));
  EXPECT_TRUE(standsAt(45, {12, 25}));
  hero->setPosition({5, 35});
  EXPECT_EQ(app.pixel({7, 25}), kRed);
  EXPECT_EQ(app.pixel({2, 25}), kBlue);
}

TEST_F(SortedLayer, AWorldSortsTheLayerOfEachMap) {
  saveMap(column("1,2,3,0,0"));
  save("a.world", R"({"type": "world", "maps": [{"fileName": "a.tmx"}, {"fileName": "a.tmx", "x": 10, "y": 20}]})");
  const Ref<Node> layer = stage().add<TileWorld>("a.world")->layerNode("things");
  addHeroTo(layer);
  EXPECT_TRUE(standsAt(30, {5, 5}));
  EXPECT_TRUE(standsAt(50, {15, 25}));
  layer->setVisible(false);
  EXPECT_EQ(app.pixel({15, 25}), kGreen);
}

TEST_F(SortedLayer, AFrameHoldsOnlyWhatIsInView) {
  saveMap(column("0,0,0,0,0"), "infinite='1'");
  const Ref<TileMap> map = show();
  const tiled::PlacedTile post{map->map().tilesets[1]->tile(0)};
  for (int x = 0; x < 2000; ++x) ASSERT_TRUE(map->setTile("things", {x, 4}, post));
  app.step();
  EXPECT_GE(app.stats().drawing.triangles, 2 * 11);
  EXPECT_LE(app.stats().drawing.triangles, 2 * 13);
  EXPECT_EQ(app.stats().drawing.drawCalls, 1U);
}

}  // namespace
}  // namespace butai::test

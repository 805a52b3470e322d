#include <algorithm>

#include "support/process.hpp"
#include "support/screen_fixture.hpp"

namespace butai::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Its maps are 40 x 40. Each has a ground of one colour, and a white roof over its top left cell.
class WorldNode : public DrawnGame {
 protected:
  WorldNode() {
    save("tiles.png", stripOf({kRed, kGreen, kBlue, kWhite}, 20));
    save("tiles.tsx", "<tileset name='tiles' tilewidth='20' tileheight='20'><image source='tiles.png'/></tileset>");
    saveMap("red.tmx", 1);
    saveMap("green.tmx", 2);
    saveWorld(R"({"fileName": "red.tmx"}, {"fileName": "green.tmx", "x": 40})");
  }

  void saveMap(const std::string& name, int gid) const {
    const std::string tile = std::to_string(gid);
    save("maps/" + name,
         "<map width='2' height='2' tilewidth='20' tileheight='20'><tileset firstgid='1' source='../tiles.tsx'/>"
         "<group id='4'><layer id='1' name='ground'><data encoding='csv'>" +
             tile + ',' + tile + ',' + tile + ',' + tile +
             "</data></layer></group><layer id='2' name='roofs'><data encoding='csv'>4,0,0,0</data></layer>"
             "<objectgroup id='3' name='Collision'><object id='1' x='1' y='2' width='3' "
             "height='4'/></objectgroup></map>");
  }
  void saveWorld(const std::string& maps) const {
    save("maps/a.world", R"({"type": "world", "maps": [)" + maps + "]}");
  }
  /// Thirty maps in a row, from "0_0.tmx" on.
  void saveLongWorld() const {
    for (int i = 0; i < 30; ++i) saveMap(std::to_string(i) + "_0.tmx", 1 + (i % 3));
    save(
        "maps/a.world",
        R"j({"onlyShowAdjacentMaps": true, "patterns": [{"regexp": "(\\d+)_(\\d+)", "multiplierX": 40, "multiplierY": 40}]})j");
  }
  [[nodiscard]] Finished command(const char* name, const std::vector<std::string>& more = {}) const {
    std::vector<std::string> words = {programPath("butai"), name, folder.path("maps/a.world")};
    words.insert(words.end(), more.begin(), more.end());
    return runProgram(words);
  }
};

TEST_F(WorldNode, MapsLieWhereTheWorldSaysAndAreFoundByNameAndPlace) {
  const Ref<TileWorld> world = stage().add<TileWorld>("maps/a.world");
  EXPECT_EQ(app.pixel({30, 30}), kRed);
  EXPECT_EQ(app.pixel({70, 30}), kGreen);
  EXPECT_EQ(app.pixel({45, 5}), kWhite);
  EXPECT_EQ(world->localBounds(), (Rect{0, 0, 80, 40}));
  EXPECT_EQ(world->mapAt({40, 0})->position(), Vec2(40, 0));
  EXPECT_EQ(world->map("green.tmx"), world->mapAt({40, 0}));
  EXPECT_FALSE(world->mapAt({80, 0}));
  EXPECT_FALSE(world->map("blue.tmx"));

  const std::vector<tiled::CollisionShape> shapes = world->collisionShapes({.area = Rect{30, 0, 20, 20}});
  ASSERT_EQ(shapes.size(), 1U);
  EXPECT_EQ(shapes[0].bounds, (Rect{41, 2, 3, 4}));
  EXPECT_THAT(shapes[0].points, testing::Contains(Vec2(41, 2)));
  EXPECT_EQ(warnings, Log{});
}

TEST_F(WorldNode, AHeroOnTheBorderIsOverBothGroundsAndUnderBothRoofs) {
  const Ref<TileWorld> world = stage().add<TileWorld>("maps/a.world");
  world->layerNode("roofs")->add<Sprite>(solid(kBlack, {4, 4}))->setPosition({42, 15});
  world->layerNode("ground")->add<Sprite>(solid(kBlue, {60, 20}))->setPosition({40, 20});
  EXPECT_EQ(world->layerNode("ground"), world->layerNode("ground"));
  for (int frame = 0; frame < 2; ++frame) {
    EXPECT_EQ(app.pixel({35, 25}), kBlue);
    EXPECT_EQ(app.pixel({45, 25}), kBlue);
    EXPECT_EQ(app.pixel({15, 15}), kWhite);
    EXPECT_EQ(app.pixel({50, 15}), kWhite);
    EXPECT_EQ(app.pixel({42, 15}), kBlack);
    app.step();
  }
  world->map("green.tmx")->setOpacity(0.5F);
  EXPECT_TRUE(looksLike(app.pixel({75, 35}), {0, 128, 0, 255}));
}

TEST_F(WorldNode, ASaveMovesAddsAndRemovesMapsAndKeepsTheGamesChanges) {
  const Ref<TileWorld> world = stage().add<TileWorld>("maps/a.world");
  world->onMapAdded([&](TileMap& map) { log.push_back('+' + std::string(path::fileName(map.name()))); });
  world->onMapRemoved([&](TileMap& map) { log.push_back('-' + std::string(path::fileName(map.name()))); });
  const Ref<TileMap> red = world->map("red.tmx");
  ASSERT_TRUE(red->setTile("ground", {1, 1}, {red->map().tile("tiles", 2)}));

  saveWorld(R"({"fileName": "red.tmx", "y": 50}, {"fileName": "later.tmx", "x": 50})");
  reload();
  EXPECT_EQ(log, (Log{"+red.tmx", "+green.tmx", "-green.tmx", "+later.tmx"}));
  EXPECT_EQ(app.pixel({30, 80}), kBlue);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("later.tmx: no such file")));
  saveMap("later.tmx", 2);
  reload();
  EXPECT_EQ(app.pixel({80, 30}), kGreen);
  EXPECT_EQ(world->localBounds(), (Rect{0, 0, 90, 90}));

  save("tiles.png", stripOf({kBlue, kBlue, kBlue, kBlue}, 20));
  reload();
  EXPECT_EQ(app.pixel({80, 30}), kBlue);
  EXPECT_EQ(app.pixel({10, 80}), kBlue);
}

TEST_F(WorldNode, ALargeWorldKeepsOnlyTheMapsNearTheCamera) {
  saveLongWorld();
  const Ref<TileWorld> world = stage().add<TileWorld>("maps/a.world", {.margin = 20});
  int onStage = 0;
  world->onMapAdded([&](TileMap& /*map*/) { ++onStage; });
  world->onMapRemoved([&](TileMap& /*map*/) { --onStage; });
  EXPECT_EQ(world->localBounds(), (Rect{0, 0, 1200, 40}));
  const Ref<Node> hero = world->layerNode("ground")->add();
  stage().camera().follow(hero);
  // A walk, then a jump back.
  for (const int place : {0, 1, 2, 3, 4, 5, 6, 7, 8, 25, 2}) {
    hero->setPosition({(place * 40) + 30, 30});
    app.step();
    EXPECT_EQ(app.pixel({50, 50}), (std::array{kRed, kGreen, kBlue}[static_cast<std::size_t>(place % 3)])) << place;
    EXPECT_LE(onStage, 7);
    EXPECT_EQ(static_cast<int>(world->maps().size()), onStage);
  }
  EXPECT_EQ(world->map("20_0.tmx")->position(), Vec2(800, 0));
  world->onMapAdded([world](TileMap& /*map*/) { world->remove(); });
  app.step(2);
  EXPECT_FALSE(world->mapAt({1100, 0}));
}

TEST_F(WorldNode, ItsMapsShareOneTextureForATileset) {
  saveLongWorld();
  const Ref<TileWorld> world = stage().add<TileWorld>("maps/a.world", {.streams = false});
  EXPECT_EQ(world->maps().size(), 30U);
  world->setScale(0.05F);
  app.step();
  EXPECT_EQ(app.stats().drawing.triangles, 30U * 5 * 2);
  EXPECT_EQ(app.stats().drawing.drawCalls, 1U);
}

TEST_F(WorldNode, TheCommandsKnowWorlds) {
  saveMap("stale.tmx", 9);
  saveWorld(R"({"fileName": "red.tmx", "x": -40, "width": 5, "height": 5}, {"fileName": "stale.tmx", "y": 10},
               {"fileName": "gone.tmx"})");
  const Finished rendered = command("render", {"-o", folder.path("world.png")});
  ASSERT_EQ(rendered.status, 0);
  EXPECT_THAT(rendered.err, testing::AllOf(HasSubstr("gone.tmx: no such file"), HasSubstr("the gid 9")));
  const Image picture = Image::load(folder.path("world.png")).value();
  ASSERT_EQ(picture.size(), IVec2(80, 50));
  EXPECT_EQ(picture.at(39, 39), kRed);
  EXPECT_EQ(picture.at(40, 10), kWhite);
  EXPECT_EQ(picture.at(79, 49), Rgba8{});

  EXPECT_THAT(command("inspect").out, testing::AllOf(HasSubstr("a Tiled world, 3 maps in 80 x 50 pixels"),
                                                     HasSubstr("red.tmx\": 40 x 40 at -40, 0")));
  EXPECT_THAT(command("inspect", {"--json"}).out, HasSubstr("\"world\""));
  const Finished checked = command("check");
  EXPECT_EQ(checked.status, 1);
  EXPECT_THAT(checked.out, testing::ContainsRegex("error: .*a.world: .*gone.tmx: no such file\n"
                                                  "warning: .*stale.tmx: .*the gid 9.*\n.*1 error, 1 warning"));
  saveWorld("");
  EXPECT_THAT(command("render", {"-o", folder.path("none.png")}).err, HasSubstr("a.world: the world has no maps"));
}

}  // namespace
}  // namespace butai::test

// Maps that name what their tilesets and projects no longer have.

#include "butai/tiled/layout.hpp"
#include "tiled/maps.hpp"

namespace butai::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> warningsOf(const tiled::Map& map) {
  std::vector<std::string> messages;
  messages.reserve(map.warnings.size());
  for (const Error& warning : map.warnings) messages.push_back(warning.message());
  return messages;
}

std::vector<int> tileIdsOf(const tiled::Map& map) {
  std::vector<int> ids;
  for (int i = 0; i < map.size.x * map.size.y; ++i) {
    const tiled::PlacedTile placed = map.layers.at(0).cells.at({i % map.size.x, i / map.size.x});
    ids.push_back(placed ? placed->id : -1);
  }
  return ids;
}

TEST(TiledStale, ACellIsLeftEmptyWithOneWarningForItsLayer) {
  const tiled::Map sheeted = storedMap("stale/stale_gid.tmx");
  EXPECT_THAT(tileIdsOf(sheeted), ElementsAre(0, 1, 2, -1));
  EXPECT_THAT(warningsOf(sheeted), ElementsAre(HasSubstr(R"(stale_gid.tmx: line 3: cell (1, 1) of the layer "ground" )"
                                                         R"(has the gid 6, but the tileset "t1" has no tile 5)")));
  const tiled::Map collection = storedMap("stale/deleted_tile.tmx");
  EXPECT_THAT(tileIdsOf(collection), ElementsAre(0, -1));
  EXPECT_EQ(collection.warnings.size(), 1U);
  EXPECT_THAT(warningsOf(mapOf(tmx(csvLayer("1,2147483648,3,4")))),
              ElementsAre(HasSubstr("in no tileset; 3 such cells")));
  // The sheet has shrunk, and the tileset still describes the tile.
  EXPECT_THAT(warningsOf(mapOf(tmx(sheet(R"(<tile id="20" type="Wall"/>)") + csvLayer("1,21,0,0")))),
              ElementsAre(HasSubstr("no picture for tile 20")));
}

TEST(TiledStale, AnAnimationKeepsItsOtherFrames) {
  const tiled::Map none = storedMap("stale/stale_animation.tmx");
  EXPECT_EQ(none.tile("t1", 3)->frameAt(1).id, 3);
  EXPECT_THAT(warningsOf(none), ElementsAre(HasSubstr("the animation of tile 3 shows tile 9")));

  const tiled::Map some = mapOf(tmx(sheet(R"(<tile id="20"/><tile id="0"><animation><frame tileid="1" duration="100"/>
      <frame tileid="20" duration="100"/><frame tileid="-1" duration="100"/><frame tileid="2" duration="100"/>
      </animation></tile>)")));
  EXPECT_EQ(some.tile("s", 0)->animation.size(), 2U);
  EXPECT_EQ(some.tile("s", 0)->frameAt(0.15).id, 2);
  EXPECT_EQ(some.warnings.size(), 1U);
}

TEST(TiledStale, AnObjectStaysWhereItWasAndBlocksNothing) {
  EXPECT_THAT(warningsOf(storedMap("stale/stale_object_gid.tmx")), ElementsAre(HasSubstr("the object has the gid 6")));
  const tiled::Map map = mapOf({
      {"a.tmx", tmx(sheet() + R"(<objectgroup name="Collision">
          <object id="1" name="door" type="Button" gid="99" x="5" y="30" width="8" height="10"/>
          <object id="2" template="good.tx" gid="99"/><object id="3" template="stale.tx"/>
          <object id="4" template="stale.tx" gid="2"/></objectgroup>)")},
      {"good.tx", "<template>" + sheet() + R"(<object gid="1"/></template>)"},
      {"stale.tx", "<template>" + sheet() + R"(<object gid="50" width="4" height="4"/></template>)"},
  });
  EXPECT_EQ(map.object("door")->bounds(), (Rect{5, 20, 8, 10}));
  for (const int id : {1, 2, 3}) {
    EXPECT_TRUE(map.object(id)->lostTile && !map.object(id)->tile) << id;
    EXPECT_EQ(map.object(id)->shape, tiled::Shape::Rectangle);
  }
  EXPECT_FALSE(map.object(4)->lostTile);
  EXPECT_EQ(map.object(4)->tile->id, 1);
  EXPECT_TRUE(map.collisionShapes().empty());
  EXPECT_EQ(orThrow(tiled::Layout::fromMap(map)).widgets.back().box, (Rect{5, 20, 8, 10}));
  EXPECT_THAT(warningsOf(map),
              ElementsAre(HasSubstr("a.tmx: line 3"), HasSubstr("a.tmx: line 4"), HasSubstr("stale.tx")));
}

TEST(TiledStale, AMissingTilesetIsAnErrorOnlyIfItsTilesArePlaced) {
  const std::string tilesets = sheet() + R"(<tileset firstgid="9" source="gone.tsx"/>)";
  const tiled::Map map = mapOf(tmx(tilesets + csvLayer("1,2,0,8")));
  EXPECT_THAT(tileIdsOf(map), ElementsAre(0, 1, -1, 7));
  EXPECT_THAT(warningsOf(map), ElementsAre("a.tmx: line 2: gone.tsx: no such file"));
  EXPECT_EQ(tryMap({{"a.tmx", tmx(tilesets + csvLayer("1,2,0,9"))}}).error().message(),
            "a.tmx: line 2: gone.tsx: no such file");
}

TEST(TiledStale, AMemberWhoseTypeHasChangedGetsItsDefault) {
  const tiled::Map map = mapOf({{"a.tmj", R"({"width":1,"height":1,"tilewidth":1,"tileheight":1,"properties":[
          {"name":"boss","type":"class","propertytype":"Enemy","value":{"hp":"many","speed":"2"}}]})"},
                                {"p.tiled-project", R"({"propertyTypes":[{"type":"class","name":"Enemy","members":[
          {"name":"hp","type":"int","value":30},{"name":"speed","type":"int","value":1}]}]})"}});
  EXPECT_EQ(map.properties["boss"]["hp"].integer(), 30);
  EXPECT_EQ(map.properties["boss"]["speed"].integer(), 2);
  EXPECT_THAT(warningsOf(map), ElementsAre(HasSubstr("\"hp\" is not of the type int")));
}

TEST(TiledStale, ThousandsOfStaleObjectsGiveAShortList) {
  std::string objects;
  for (int i = 0; i < 5000; ++i) objects += "<object gid=\"7\"/>\n";
  const tiled::Map map = mapOf(tmx("<objectgroup>" + objects + "</objectgroup>"));
  EXPECT_EQ(map.layers[0].objects.size(), 5000U);
  ASSERT_EQ(map.warnings.size(), 101U);
  EXPECT_THAT(map.warnings.back().cause, HasSubstr("further"));
}

}  // namespace
}  // namespace butai::test

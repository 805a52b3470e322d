#include <algorithm>

#include "tiled/maps.hpp"

namespace butai::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Type = tiled::Value::Type;

std::string packedLayer(const std::string& compression, const std::string& base64) {
  return R"(<layer><data encoding="base64" compression=")" + compression + "\">\n " + base64 + "\n</data></layer>";
}

std::string tmj(const std::string& layer) {
  return R"({"width":2,"height":2,"tilewidth":16,"tileheight":16,"tilesets":[{"firstgid":1,"tilewidth":16,
    "tileheight":16,"image":"s.png","imagewidth":64,"imageheight":32}],
    "layers":[)" +
         layer + "]}";
}

std::string failureOf(NamedFiles files) {
  const Result<tiled::Map> map = tryMap(files);
  return map ? "no error" : map.error().message();
}

TEST(TiledReader, EveryEncodingGivesTheSameCells) {
  const std::string zstd = "KLUv/SAQgQAAAQAAAAAAAAADAACACAAAAA==";
  for (const std::string& text : {
           tmx(sheet() + csvLayer("\r\n1,0,\r\n2147483651,8\r\n")),
           tmx(sheet() +
               R"(<layer><data><tile gid="1"/><tile/><tile gid="2147483651"/><tile gid="8"/></data></layer>)"),
           tmx(sheet() + packedLayer("", "AQAAAAAAAAADAACACAAAAA==")),
           tmx(sheet() + packedLayer("zlib", "eJxjZIAAZgaGBg4gDQAC2ACN")),
           tmx(sheet() + packedLayer("gzip", "H4sIAAAAAAACA2NkgABmBoYGDiANAFpFDrgQAAAA")),
           tmx(sheet() + packedLayer("zstd", zstd)),
           "\xEF\xBB\xBF" + tmj(R"({"type":"tilelayer","data":[1,0,2147483651,8]})"),
           tmj(R"({"type":"tilelayer","encoding":"base64","compression":"zstd","data":")" + zstd + "\"}"),
       }) {
    SCOPED_TRACE(text);
    EXPECT_TRUE(tiled::Map::recognizes(asBytes(text)));
    const tiled::Map map = mapOf(text);
    const tiled::Cells& cells = map.layers.at(0).cells;
    EXPECT_EQ(cells.at({0, 0})->id, 0);
    EXPECT_FALSE(cells.at({1, 0}));
    EXPECT_EQ(cells.at({0, 1}), (tiled::PlacedTile{.tile = map.tilesets[0]->tile(2), .flipX = true}));
    EXPECT_EQ(cells.at({1, 1})->source, (Rect{48, 16, 16, 16}));
  }
  EXPECT_FALSE(tiled::Map::recognizes(asBytes("<?xml?><mapping/>")));
  EXPECT_FALSE(tiled::Map::recognizes(asBytes(R"({"skeleton":{},"bones":[]})")));
}

TEST(TiledReader, GroupsPassTheirStyleOnInXmlAndJson) {
  for (const char* name : {"maps/groups-tint.tmx", "maps/groups-tint.tmj"}) {
    const tiled::Map map = storedMap(name);
    const tiled::Layer& inner = *map.layer("b");
    EXPECT_EQ(inner.style.offset, Vec2(-3, 6));
    EXPECT_EQ(inner.ownStyle.offset, Vec2(1, 0));
    EXPECT_FLOAT_EQ(inner.style.opacity, 0.4F);
    EXPECT_EQ(inner.style.tint.bytes(), (Rgba8{128, 192, 96, 255}));
    EXPECT_EQ(map.layers[*inner.group].name, "inner");
    EXPECT_FALSE(map.layer("c")->style.visible);
    EXPECT_EQ(map.layer("keyed")->image->size, IVec2(40, 24));
    EXPECT_EQ(map.layer("keyed")->image->colorKey, (Rgba8{255, 0, 255, 255}));
    EXPECT_EQ(map.bounds(), (Rect{-3, -6, 141, 108}));
  }
}

TEST(TiledReader, InfiniteMapsReachBelowZero) {
  const tiled::Map map = storedMap("maps/infinite-negative.tmj");
  EXPECT_TRUE(map.infinite);
  EXPECT_LT(map.extent().low.x, 0);
  EXPECT_EQ(map.bounds().size(), Vec2(768, 512));
}

TEST(TiledReader, PathsResolveAgainstTheFileThatGivesThem) {
  const tiled::Map map = mapOf({
      {"game/maps/a.tmx", tmx(R"(<tileset firstgid="1" source="..\sets\b.tsx"/>)")},
      {"game/sets/b.tsx", R"(<tileset tilewidth="8" tileheight="8"><image source="../img/c.png" width="8" height="8"/>
          <properties><property name="f" type="file" value="near.txt"/></properties></tileset>)"},
  });
  EXPECT_EQ(map.tilesets[0]->tiles.at(0).image->path, "game/img/c.png");
  EXPECT_EQ(map.tilesets[0]->properties["f"].text(), "game/sets/near.txt");
  EXPECT_THAT(map.files, ElementsAre("game/maps/a.tmx", "game/sets/b.tsx", "game/img/c.png"));
}

TEST(TiledReader, AnImagesOwnSizeWinsOverAStaleOne) {
  const tiled::Map map = mapOf({{"a.tmx", tmx(sheet())}, {"s.png", readText(tiledData("maps/tall.png"))}});
  EXPECT_EQ(map.tilesets[0]->tiles.size(), 6U * 4U);
}

TEST(TiledReader, ClassDefaultsComeFromTheProjectInBothSpellings) {
  const tiled::Map map = mapOf({
      {"game/maps/a.tmx", tmx(R"(<objectgroup><object id="1" type="Enemy"/><object id="2" class="Enemy"/>
          <object id="3" type="Enemy"><properties><property name="hp" type="int" value="1"/></properties></object>
          </objectgroup>)")},
      {"game/g.tiled-project",
       R"({"propertyTypes":[{"type":"class","name":"Enemy","members":[{"name":"hp","type":"int","value":30}]}]})"},
  });
  EXPECT_EQ(map.object(1)->properties["hp"].integer(), 30);
  EXPECT_EQ(map.object(2)->properties["hp"].integer(), 30);
  EXPECT_EQ(map.object(3)->properties["hp"].integer(), 1);
  EXPECT_EQ(map.objectsOfClass("Enemy").size(), 3U);
}

TEST(TiledReader, ReadsEveryTypeOfProperty) {
  const tiled::Map map = storedMap("layouts/options_1_11.tmx");
  const tiled::Properties& volume = map.object("volume")->properties;
  EXPECT_EQ(volume["align"].text(), "Right");
  EXPECT_EQ(volume["align"].integer(), 2);
  EXPECT_EQ(volume["edges"].text(), "Top,Bottom");
  EXPECT_EQ(volume["fill"].color().bytes(), (Rgba8{0x40, 0xb4, 0xc8, 0xff}));
  EXPECT_EQ(volume["knob"].text(), tiledData("layouts/img/星.png"));
  EXPECT_EQ(map.object(volume["next"].integer())->name, "ok");
  EXPECT_EQ(volume["tooltip"].text(), "Left: quieter\nRight: louder");
  EXPECT_EQ(volume["maximum"].type(), Type::Float);
  EXPECT_EQ(volume["style"]["padding"]["x"].integer(), 6);
  EXPECT_EQ(volume["style"]["padding"]["y"].integer(), 2);
  EXPECT_EQ(volume["style"]["tint"].type(), Type::Color);
  EXPECT_EQ(volume["nothing"]["at all"].integer(7), 7);

  const tiled::Object& ok = *map.object("ok");
  EXPECT_EQ(ok.className, "Button");
  EXPECT_TRUE(ok.properties["enabled"].flag());
  EXPECT_EQ(ok.properties["sound"].text(), "confirm");
  EXPECT_EQ(map.object("cancel")->properties["label"].text(), "Cancel");
  EXPECT_EQ(map.object(5)->text.text, "Caption");
}

TEST(TiledReader, JsonGivesTheSameListsAndClassMembersAsXml) {
  const std::string project = R"({"propertyTypes":[
      {"type":"enum","name":"Side","storageType":"string","values":["L","R"]},
      {"type":"class","name":"Look","members":[{"name":"tint","type":"color","value":""},
        {"name":"size","type":"float","value":1},{"name":"art","type":"file","value":"x.png"},
        {"name":"side","type":"string","propertyType":"Side","value":"L"}]}]})";
  const tiled::Map xml = mapOf({{"m/a.tmx", tmx(R"(<properties><property name="all" type="list">
      <item type="object" value="4"/><item type="list"><item type="bool" value="true"/></item>
      <item type="class" propertytype="Look"><properties><property name="tint" type="color" value="#80ff0000"/>
        <property name="size" type="float" value="2"/><property name="side" propertytype="Side" value="R"/>
      </properties></item></property></properties>)")},
                                {"p.tiled-project", project}});
  const tiled::Map json = mapOf({{"m/a.tmj", R"({"width":1,"height":1,"tilewidth":1,"tileheight":1,"properties":[
      {"name":"all","type":"list","value":[{"type":"object","value":4},
        {"type":"list","value":[{"type":"bool","value":true}]},
        {"type":"class","propertytype":"Look","value":{"tint":"#80ff0000","size":2,"side":"R"}}]}]})"},
                                 {"p.tiled-project", project}});
  EXPECT_EQ(xml.properties, json.properties);
  const tiled::Value& all = json.properties["all"];
  EXPECT_TRUE(all.item(1).item(0).flag());
  EXPECT_EQ(all.item(2)["tint"].color().bytes(), (Rgba8{255, 0, 0, 128}));
  EXPECT_EQ(all.item(2)["art"].text(), "x.png");
  EXPECT_EQ(all.item(2)["side"].integer(), 1);
  EXPECT_FALSE(all.item(3).exists());
}

TEST(TiledReader, ReadsJsonOf2015) {
  const tiled::Map map = mapOf(R"({"version":1,"width":1,"height":1,"tilewidth":16,"tileheight":16,
    "properties":{"lives":"3","hard":true},"propertytypes":{"hard":"bool"},
    "tilesets":[{"firstgid":1,"name":"s","image":"s.png","imagewidth":32,"imageheight":16,"tilewidth":16,
      "tileheight":16,"tileproperties":{"1":{"wet":"true"}},
      "tiles":{"0":{"animation":[{"tileid":0,"duration":100},{"tileid":1,"duration":50}]}}}],
    "layers":[{"type":"imagelayer","image":"sky.png","x":3,"y":4},
      {"type":"objectgroup","objects":[{"name":"a","gid":2,"width":0,"height":0},{"name":"b"}]}]})");
  EXPECT_EQ(map.properties["lives"].integer(), 3);
  EXPECT_EQ(map.properties["hard"].type(), Type::Bool);
  EXPECT_EQ(map.layers[0].style.offset, Vec2(3, 4));
  EXPECT_TRUE(map.object("a")->properties["wet"].flag());
  EXPECT_EQ(map.object("a")->size, Vec2(16, 16));
  EXPECT_NE(map.object("a")->id, map.object("b")->id);
  const tiled::Tile& water = *map.tile("s", 0);
  EXPECT_THAT(
      (std::vector{water.frameAt(0).id, water.frameAt(0.099).id, water.frameAt(0.1).id, water.frameAt(0.15).id}),
      ElementsAre(0, 0, 1, 0));
}

TEST(TiledReader, ATemplatesGidCountsInItsOwnTileset) {
  const tiled::Map second = storedMap("maps/templates-text.tmj");
  EXPECT_EQ(second.object(1)->tile.tile, second.tile("square", 2));
  EXPECT_EQ(second.tilesets.size(), 2U);
  EXPECT_EQ(second.object(4)->tile->tileset->name, "tall");
  EXPECT_EQ(second.object(2)->size, Vec2(48, 24));

  const tiled::Map absent = mapOf({
      {"a.tmx", tmx(sheet() + R"(<objectgroup><object id="1" template="t/t.tx"/></objectgroup>)")},
      {"t/t.tx", R"(<template><tileset firstgid="1" source="own.tsx"/><object gid="2"/></template>)"},
      {"t/own.tsx",
       R"(<tileset name="own"><tile id="1"><image source="o.png" width="5" height="6"/></tile></tileset>)"},
  });
  EXPECT_EQ(absent.object(1)->tile->image->path, "t/o.png");
  EXPECT_EQ(absent.object(1)->tile->index, 8U);
}

TEST(TiledReader, ErrorsGiveTheChainOfFilesAndLines) {
  EXPECT_EQ(failureOf({{"a.tmx", tmx(R"(<tileset firstgid="1" source="gone.tsx"/>)" + csvLayer("1,0,0,0"))}}),
            "a.tmx: line 2: gone.tsx: no such file");
  EXPECT_EQ(failureOf({{"a.tmx", tmx("\n<objectgroup><object template=\"t.tx\"/></objectgroup>")},
                       {"t.tx", "<template>\n<tileset source=\"s.tsj\"/></template>"},
                       {"s.tsj", "{\"tiles\":[\n\n{\"id\":-1}]}"}}),
            "a.tmx: line 3: t.tx: line 2: s.tsj: line 3, tiles[0]: \"id\" is -1; it must be a whole number from 0 to "
            "268435455");
  EXPECT_EQ(failureOf({{"a.tmx", tmx(R"(<objectgroup><object template="t.tx"/></objectgroup>)")},
                       {"t.tx", R"(<template><object template="u.tx"/></template>)"},
                       {"u.tx", R"(<template><object template="t.tx"/></template>)"}}),
            "a.tmx: line 2: t.tx: line 1: u.tx: line 1: t.tx: this file refers to itself, in a cycle");
}

TEST(TiledReader, RefusesBadInput) {
  std::string deep;
  for (int i = 0; i < 300; ++i) deep.insert(0, "<group>").append("</group>");
  const std::vector<std::pair<std::string, std::string>> cases = {
      {tmx(sheet() + csvLayer("1,2,3")), "line 2: the layer data is short: 3 cells of 4"},
      {tmx(sheet() + csvLayer("1,x,3,4")), "holds \"x\""},
      {tmx(packedLayer("zlib", "eNrtwTEBAAAAwqD1T+1lC6AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAIAbnEAAAQ==")),
       "more than the 4 cells"},
      {tmx(packedLayer("zlib", "eJxjZA==")), "damaged"},
      {tmx(packedLayer("zstd", "KLUv/SAQ")), "damaged"},
      {tmx(packedLayer("lzma", "AAAA")), "known values: none, zlib, gzip, zstd"},
      {tmx(R"(<objectgroup><object x="nan"/></objectgroup>)"), "not a finite number"},
      {tmx("<layer name=\"\x95\x91\"/>"), "line 2: the text is not UTF-8"},
      {tmx(deep), "limit of 256"},
      {R"(<map width="9000" height="9000" tilewidth="1" tileheight="1"/>)", "limit of 64000000"},
      {tmx(R"(<tileset tilewidth="1" tileheight="1"><image source="i" width="9000" height="9000"/></tileset>)"),
       "limit of 1048576 tiles"},
      {"<tileset/>", "expected a Tiled map"},
  };
  for (const auto& [text, expected] : cases) EXPECT_THAT(failureOf({{"a.tmx", text}}), HasSubstr(expected));
}

TEST(TiledReader, RefusesClassesThatLoopOrExplode) {
  const auto member = [](const std::string& name, int type) {
    return R"({"type":"class","name":")" + name + R"(","propertyType":"C)" + std::to_string(type) + "\"}";
  };
  const auto projectOf = [&](int count, int step) {
    std::string types;
    for (int i = 0; i < count; ++i) {
      types += R"({"type":"class","name":"C)" + std::to_string(i) + R"(","members":[)" + member("a", i + step) + "," +
               member("b", i + step) + "]},";
    }
    return R"({"propertyTypes":[)" + types + "]}";
  };
  const std::string map = tmx("", R"(class="C0")");
  EXPECT_THAT(failureOf({{"a.tmx", map}, {"p.tiled-project", projectOf(1, 0)}}), HasSubstr("contains itself"));
  EXPECT_THAT(failureOf({{"a.tmx", map}, {"p.tiled-project", projectOf(30, 1)}}), HasSubstr("limit of 65536"));
}

TEST(TiledReader, AFileCutAnywhereIsAnError) {
  for (const std::string& whole :
       {tmx(sheet() + csvLayer("1,2,3,4")), tmj(R"({"type":"tilelayer","data":[1,2,3,4]})")}) {
    for (std::size_t length = 0; length < whole.size(); ++length) {
      EXPECT_FALSE(tryMap({{"a", whole.substr(0, length)}})) << length;
    }
  }
}

}  // namespace
}  // namespace butai::test

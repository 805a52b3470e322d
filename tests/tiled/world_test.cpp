#include "butai/tiled/world.hpp"

#include "tiled/maps.hpp"

namespace butai::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using tiled::WorldMap;

Result<tiled::World> tryWorld(const std::string& text, std::initializer_list<const char*> neighbours = {}) {
  MemoryFiles files;
  files.add("maps/a.world", text);
  for (const char* name : neighbours) files.add(std::string("maps/") + name, "");
  return tiled::World::load("maps/a.world", {.files = &files});
}

TEST(TiledWorld, ListedMapsKeepTheirOrderAndResolveAgainstTheWorld) {
  const tiled::World world = orThrow(tiled::World::load(tiledData("worlds/listed.world")));
  EXPECT_THAT(world.maps, ElementsAre(WorldMap{tiledData("maps/groups-tint.tmx"), {0, 0}, {128, 96}},
                                      WorldMap{tiledData("maps/templates-text.tmj"), {-200, 120}, {0, 0}}));
  EXPECT_EQ(world.properties["weather"].text(), "雨");
  EXPECT_FALSE(world.onlyShowAdjacentMaps);
  EXPECT_THAT(orThrow(tryWorld(R"({"maps": [{"fileName": "..\\b.tmx"}]})")).maps, ElementsAre(WorldMap{"b.tmx"}));
}

TEST(TiledWorld, PatternsPlaceTheMapsBesideTheWorldByTheNumbersInTheirNames) {
  const tiled::World world =
      orThrow(tryWorld(readText(tiledData("worlds/patterns.world")),
                       {"field_-1_02.tmj", "old_field_3_0.tmx", "field_0_0.tmx.bak", "._field_1_1.tmx",
                        "deep/field_5_5.tmx", "野原_7_9.tmx", "野原_7_9.png", "\x95\x91_1_1.tmx"}));
  EXPECT_THAT(world.maps, ElementsAre(WorldMap{"maps/field_-1_02.tmj", {-312, -476}, {320, 240}},
                                      WorldMap{"maps/old_field_3_0.tmx", {968, 4}, {320, 240}},
                                      WorldMap{"maps/野原_7_9.tmx", {7, 9}, {10, 20}}));
  EXPECT_TRUE(world.onlyShowAdjacentMaps);
  EXPECT_TRUE(world.warnings.empty());
}

TEST(TiledWorld, AListedPlaceWinsOverAPatternAndAPatternThatFindsNothingWarns) {
  const tiled::World world = orThrow(tryWorld(R"j({"maps": [{"fileName": "1_2.tmx", "x": 50}], "patterns": [
      {"regexp": "(\\d)_(\\d)"},
      {"regexp": "cave(\\d)(\\d)"}]})j",
                                              {"1_2.tmx"}));
  EXPECT_THAT(world.maps, ElementsAre(WorldMap{"maps/1_2.tmx", {50, 0}}));
  ASSERT_EQ(world.warnings.size(), 1U);
  EXPECT_THAT(world.warnings[0].message(), HasSubstr("maps/a.world: line 3, patterns[1]: the pattern \"cave"));
}

TEST(TiledWorld, RefusesBadInput) {
  const auto pattern = [](const std::string& text) { return R"({"patterns": [{"regexp": ")" + text + "\"}]}"; };
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "the file is empty"},
      {"{}", "expected a Tiled world"},
      {"<world/>", "expected a Tiled world"},
      {R"({"type": "map"})", "expected a Tiled world"},
      {R"({"maps": [{"x": 1}]})", "\"fileName\" is missing"},
      {R"({"maps": [{"fileName": "a", "x": 1e30}]})", "past the limit"},
      {R"({"maps": 3})", "not an array"},
      {"{\"maps\": [{\"fileName\": \"\x95\x91\"}]}", "not UTF-8"},
      {pattern("(a"), "is not valid: missing closing parenthesis"},
      {pattern("(a)"), "must capture two numbers, and captures 1"},
      {pattern("^(a|a?)+(a*)*[0-9]$"), "cannot be tried on"},
      {pattern("([0-9]+)_([0-9]+)"), "past the limit"},
  };
  for (const auto& [text, expected] : cases) {
    const Result<tiled::World> world =
        tryWorld(text, {"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa.tmx", "99999999999_1.tmx"});
    EXPECT_THAT(world ? "no error" : world.error().message(),
                testing::AllOf(testing::StartsWith("maps/a.world: "), HasSubstr(expected)));
  }
}

TEST(TiledWorld, IsToldByItsTypeOrItsName) {
  EXPECT_TRUE(tiled::World::recognizes(asBytes(readText(tiledData("worlds/listed.world"))), "a.json"));
  EXPECT_TRUE(tiled::World::recognizes(asBytes("{"), "A.WORLD"));
  EXPECT_FALSE(tiled::World::recognizes(asBytes(R"({"bones": [{"name": "world", "type": "world"}]})"), "a.json"));
  EXPECT_FALSE(tiled::World::recognizes(asBytes("<?xml?><sdf/>"), "robot.world"));
}

}  // namespace
}  // namespace butai::test

// What CMake makes of a game whose Tiled project lies above its assets.

#include <filesystem>

#include <gmock/gmock.h>

#include "butai/core/path.hpp"
#include "butai/tiled/map.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace butai::test {
namespace {

TEST(InstalledGame, KeepsTheClassDefaultsOfAProjectAboveItsAssets) {
  const TempFolder folder;
  folder.write("源 [1]/game.tiled-project", R"({"propertyTypes":[{"type":"class","name":"Enemy","members":[
      {"name":"hp","type":"int","value":30},{"name":"cry","type":"string","value":"data/assets/; ${a} \"吠\""},
      {"name":"rig","type":"file","value":"data/assets/rigs/wolf.skel"}]}]})");
  folder.write("源 [1]/data/assets/maps/a.tmx", R"(<map width="1" height="1" tilewidth="1" tileheight="1">
      <objectgroup><object id="1" type="Enemy"/></objectgroup></map>)");
  folder.write("源 [1]/main.cpp", "int main() {}");
  folder.write("源 [1]/CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.22)
      project(Game CXX)
      include("${MODULE}")
      add_executable(game main.cpp)
      butai_copy_assets(game data/assets/)
      butai_install_game(game ASSETS data/assets/))");
  const std::string build = folder.path("build");
  for (const std::vector<std::string>& step : std::vector<std::vector<std::string>>{
           {BUTAI_CMAKE, "-S", folder.path("源 [1]"), "-B", build, "-G", "Ninja",
            std::string("-DCMAKE_CXX_COMPILER=") + BUTAI_COMPILER, "-DMODULE=" + sourcePath("cmake/ButaiGame.cmake")},
           {BUTAI_CMAKE, "--build", build},
           {BUTAI_CMAKE, "--install", build, "--prefix", folder.path("players")}}) {
    const Finished run = runProgram(step);
    ASSERT_EQ(run.status, 0) << run.out << run.err;
  }
  std::filesystem::remove_all(path::toNative(folder.path("源 [1]")));

  for (const std::string place : {"build", "players"}) {
    const Result<tiled::Map> map = tiled::Map::load(folder.path(place + "/assets/maps/a.tmx"));
    ASSERT_TRUE(map) << map.error().message();
    const tiled::Properties& enemy = map->object(1)->properties;
    EXPECT_EQ(enemy["hp"].integer(), 30) << place;
    EXPECT_EQ(enemy["cry"].text(), "data/assets/; ${a} \"吠\"");
    EXPECT_EQ(enemy["rig"].text(), folder.path(place + "/assets/rigs/wolf.skel"));
  }
}

}  // namespace
}  // namespace butai::test

// The paths that a map gives are names from the same folder as its own, wherever its project lies.

#include "butai/core/path.hpp"
#include "butai/tiled/layout.hpp"
#include "tiled/maps.hpp"

namespace butai::test {
namespace {

/// Names that start from "repo/game/assets", as a loader sees them.
struct AssetNames : FileSource {
  [[nodiscard]] Result<Bytes> read(std::string_view name) const override { return all.read(path::join(kRoot, name)); }
  [[nodiscard]] std::vector<std::string> list(std::string_view name) const override {
    return all.list(path::join(kRoot, name));
  }

  static constexpr std::string_view kRoot = "repo/game/assets";
  MemoryFiles all;
};

class TiledNames : public testing::Test {
 protected:
  TiledNames() {
    files.all.add("repo/game/assets/maps/a.tmx", tmx(sheet() + R"(<objectgroup><object id="1" type="Door" gid="1">
        <properties><property name="next" type="file" value="../caves/b.tmx"/></properties></object></objectgroup>)"));
    files.all.add("repo/game/assets/se/door.wav", "creak");
  }

  [[nodiscard]] std::string soundWith(const std::string& project, const std::string& value,
                                      const std::string& more = "") {
    files.all.add(project, "{" + more + R"("propertyTypes":[{"type":"class","name":"Door","members":[
        {"name":"sound","type":"file","value":")" +
                               value + "\"}]}]}");
    const tiled::Layout layout = orThrow(tiled::Layout::load("maps/a.tmx", {}, {.files = &files}));
    EXPECT_EQ(layout.widgets.at(0).picture.path, "maps/s.png");
    EXPECT_EQ(layout.widgets.at(0).properties["next"].text(), "caves/b.tmx");
    return std::string(layout.widgets.at(0).properties["sound"].text());
  }

  AssetNames files;
};

TEST_F(TiledNames, ADefaultFromAProjectAboveTheAssetsIsAPlainAssetName) {
  EXPECT_EQ(soundWith("repo/g.tiled-project", "game/assets/se/door.wav"), "se/door.wav");
  EXPECT_EQ(soundWith("repo/game/g.tiled-project", "assets/se/door.wav"), "se/door.wav");
  EXPECT_EQ(soundWith("repo/game/assets/g.tiled-project", "se/door.wav"), "se/door.wav");
}

TEST_F(TiledNames, AnotherFileOfTheSameNameIsNotTakenForTheAsset) {
  files.all.add("repo/game/voices/se/door.wav", "who is there?");
  EXPECT_EQ(soundWith("repo/game/g.tiled-project", "voices/se/door.wav"), "../voices/se/door.wav");
}

TEST_F(TiledNames, AnInstalledCopyOfAProjectGivesTheSameNames) {
  const std::string moved = R"("butaiMovedTo": "game/assets",)";
  EXPECT_EQ(soundWith("repo/game/assets/g.tiled-project", "game/assets/se/door.wav", moved), "se/door.wav");
  EXPECT_EQ(soundWith("repo/game/assets/g.tiled-project", "game/voices/a.wav", moved), "../voices/a.wav");
  EXPECT_EQ(soundWith("repo/game/assets/g.tiled-project", "", moved), "");
}

}  // namespace
}  // namespace butai::test

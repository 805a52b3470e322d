#include <gmock/gmock.h>

#include "support/sheet_samples.hpp"
#include "tools/command.hpp"

namespace butai::test {
namespace {

struct SheetCommands : ToolTest {
  Image render(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"render", "-o", folder.path("out.png")});
    const Finished finished = butai(arguments);
    EXPECT_EQ(finished.err, "");
    return Image::load(folder.path("out.png")).value();
  }

  static std::string effect() { return sourcePath("tests/particles/data/cocos/radius.plist"); }
};

TEST_F(SheetCommands, InspectDescribesEachFormat) {
  using testing::HasSubstr;
  EXPECT_THAT(butai({"inspect", sheetPath("aseprite.json")}).out, HasSubstr("3 frames, 0.6 s, ping-pong"));
  EXPECT_THAT(butai({"inspect", sheetPath("cocos2.plist")}).out, HasSubstr("12 x 10, rotated, trimmed"));
  EXPECT_THAT(butai({"inspect", sheetPath("gdx.atlas"), "--json"}).out, HasSubstr(R"("border":[1,3,2,1])"));
  EXPECT_THAT(butai({"inspect", fontPath("binary.fnt")}).out, HasSubstr("5 characters, 1 kerning pairs"));
  EXPECT_THAT(butai({"inspect", effect()}).out, HasSubstr("10 a second"));
}

TEST_F(SheetCommands, RenderDrawsEachFormat) {
  const Rgba8 green{0, 255, 0, 255};
  EXPECT_EQ(render({sheetPath("aseprite.json"), "--time", "0.35"}).at(4, 1), green);
  EXPECT_EQ(render({sheetPath("cocos3.plist"), "--animation", "turned"}).at(8, 2), green);
  EXPECT_EQ(render({sheetPath("gdx.atlas"), "--animation", "panel"}).at(1, 3), green);
  EXPECT_EQ(std::ranges::count(render({fontPath("xml.fnt")}).pixels, green), 64 + 4);
  EXPECT_TRUE(std::ranges::any_of(render({effect()}).pixels, [](Rgba8 pixel) { return pixel.a > 0; }));
  EXPECT_THAT(butai({"render", sheetPath("aseprite.json"), "--animation", "wlak", "-o", folder.path("a.png")}).err,
              testing::HasSubstr("did you mean \"walk\""));
}

TEST_F(SheetCommands, AnAtlasWithNumberedNamesAndNoIndexPlays) {
  writePng("hero.png", Image::filled({32, 16}, {255, 0, 0, 255}));
  const std::string atlas =
      folder.write("hero.atlas", "hero.png\nsize:32,16\nwalk_1\nbounds:0,0,16,16\nwalk_2\nbounds:16,0,16,16\n");
  EXPECT_EQ(butai({"render", atlas, "--animation", "walk", "-o", folder.path("walk%d.png")}).status, 0);
  EXPECT_TRUE(filesIn().contains("walk1.png") && !filesIn().contains("walk2.png"));
}

TEST_F(SheetCommands, CheckPassesTheSamplesAndNamesEachFault) {
  using testing::HasSubstr;
  EXPECT_THAT(butai({"check", sourcePath("tests/sheets/data")}).out, HasSubstr("17 files checked: 0 errors, 0 warn"));
  EXPECT_THAT(butai({"check", effect()}).out, HasSubstr("0 errors, 0 warnings"));
  folder.write("sheets/page.png", readText(sheetPath("page.png")));
  folder.write("sheets/hash.json", edited(readText(sheetPath("hash.json")), R"("x": 15)", R"("x": 20)"));
  folder.write("ui.tmx", edited(readText(sourcePath("tests/sheets/data/regions.tmx")), "旗_2.png", "旗_3.png"));
  folder.write("lost.plist", readText(sheetPath("cocos1.plist")));
  folder.write("lost.fnt", readText(fontPath("text.fnt")));
  folder.write("spark.plist", edited(readText(effect()), "H4sI", "H4s!"));
  const std::string report = butai({"check", folder.path()}).out;
  EXPECT_THAT(report, HasSubstr("region \"panel.png\": it reaches outside its page of 24 x 10"));
  EXPECT_THAT(report, HasSubstr("object \"ok\": no region named \"旗_3.png\" (did you mean \"旗_2.png\"?)"));
  EXPECT_THAT(report, HasSubstr("lost.plist: page \"page.png\""));
  EXPECT_THAT(report, HasSubstr("blocks_0.png: no such file"));
  EXPECT_THAT(report, HasSubstr("spark.plist: textureImageData: it is not base64"));
  EXPECT_THAT(report, HasSubstr("5 errors"));
}

}  // namespace
}  // namespace butai::test

#include <gmock/gmock.h>

#include "butai/archive/archives.hpp"
#include "butai/rig/rig.hpp"
#include "tools/command.hpp"

namespace butai::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using ShippingCommand = ToolTest;

TEST_F(ShippingCommand, PackLeavesOutItselfAndWhatIsHidden) {
  for (const char* name : {"絵/表.txt", ".git/HEAD", "game.tiled-session"}) folder.write(name, "x");
  const std::string file = folder.path("素材.pak");
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(butai({"pack", folder.path(), "-o", file}).out, "Packed 4 files into " + file + "\n");
  }
  const auto files = Archives::open({file}).value();
  EXPECT_THAT(files->list(""), ElementsAre("cards.atlas", "cards.json", "cards.png"));
  EXPECT_THAT(files->list("絵"), ElementsAre("表.txt"));
  EXPECT_TRUE(Rig::load("cards.json", {.files = files.get()}));
}

TEST_F(ShippingCommand, APatchHoldsOnlyWhatIsNewOrHasChanged) {
  const TempFolder out;
  const std::string base = out.path("assets.pak");
  const std::vector<std::string> patch = {"pack", folder.path(), "-o", out.path("patch.pak"), "--over", base};
  ASSERT_EQ(butai({"pack", folder.path(), "-o", base}).status, 0);
  EXPECT_THAT(butai(patch).err, HasSubstr("no file is new or has changed"));
  edit("cards.json", "slide", "glide");
  folder.write("new.txt", "");
  ASSERT_EQ(butai(patch).status, 0);
  EXPECT_THAT(Archives::open({out.path("patch.pak")}).value()->list(""), ElementsAre("cards.json", "new.txt"));
  EXPECT_EQ(butai({"pack", folder.path(), "-o", base, "--over", base}).status, 2);
  EXPECT_THAT(butai({"pack", folder.path("none"), "-o", base}).err, HasSubstr("none: no such folder"));
}

TEST_F(ShippingCommand, AnIconHasEachSizeWithTheImageInItsMiddle) {
  constexpr Rgba8 kOrange{255, 128, 0, 255};
  writePng("絵.png", Image::filled({100, 50}, kOrange));
  ASSERT_EQ(butai({"icon", folder.path("絵.png"), "-o", folder.path("絵.ico")}).status, 0);
  const std::string file = readText(folder.path("絵.ico"));
  const auto wordAt = [&](std::size_t at) -> std::size_t { return asBytes(file)[at] | (asBytes(file)[at + 1] << 8); };
  std::vector<int> sides;
  for (std::size_t entry = 6; sides.size() < wordAt(4); entry += 16) {
    const Image picture = Image::fromMemory(asBytes(file).subspan(wordAt(entry + 12), wordAt(entry + 8))).value();
    sides.push_back(picture.width);
    EXPECT_EQ(asBytes(file)[entry], picture.height % 256);
    EXPECT_EQ(picture.at(0, picture.height / 2), kOrange);
    EXPECT_EQ(picture.at(0, picture.height / 5).a, 0);
  }
  EXPECT_THAT(sides, ElementsAre(16, 24, 32, 48, 256));
  EXPECT_EQ(butai({"icon", folder.path("絵.png"), "-o", folder.path("絵.png")}).status, 2);
}

TEST_F(ShippingCommand, ShipSaysWhatItLacks) {
  EXPECT_THAT(butai({"ship", folder.path()}).err, HasSubstr("there is no CMakeLists.txt"));
  folder.write("CMakeLists.txt", "");
  EXPECT_THAT(butai({"ship", folder.path(), "--for", "amiga"}).err, HasSubstr("--for takes"));
}

}  // namespace
}  // namespace butai::test

// `butai render` of one picture, and `butai view` with no display, which saves one.

#include <gmock/gmock.h>

#include "support/cards.hpp"
#include "support/fur.hpp"
#include "support/process.hpp"

namespace butai::test {
namespace {

class Render : public testing::Test {
 protected:
  /// Runs `butai` with no display, and with the test's folder as the temporary one.
  [[nodiscard]] Finished butai(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), programPath("butai"));
    return runProgram(arguments, withNoDisplay(folder.path()));
  }
  [[nodiscard]] Image render(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"render", "-o", output});
    const Finished run = butai(arguments);
    if (run.status != 0 || !run.err.empty()) throw std::runtime_error(run.err);
    return Image::load(output).value();
  }

  TempFolder folder;
  std::string output = folder.path("出力.png");
};

TEST_F(Render, ViewWithNoDisplaySavesAPictureAndSaysWhere) {
  if (!kCanLackDisplay) GTEST_SKIP() << "this system always has a display";
  const Finished run = butai({"view", sourcePath("assets/fox/fox.json")});
  ASSERT_EQ(run.status, 0) << run.err;
  const std::string picture = folder.path("butai-fox.png");
  EXPECT_TRUE(mentions(run.out, picture)) << run.out;
  EXPECT_GT(furBox(Image::load(picture).value()).height, 400);
}

TEST_F(Render, FitsARigToTheFrameOnAClearBackground) {
  const Image picture = render({cardsFile(), "--size", "216x216"});
  ASSERT_EQ(picture.size(), IVec2(216));
  EXPECT_EQ(picture.at(6, 108), Rgba8{});
  EXPECT_EQ(picture.at(9, 108), kRed);
  EXPECT_EQ(picture.at(206, 108), kRed);
  EXPECT_EQ(picture.at(158, 108), kGreen);
  EXPECT_EQ(picture.at(108, 50), Rgba8{});
}

TEST_F(Render, TakesAnimationTimeSkinAndBackground) {
  const Image picture = render({cardsFile(), "--animation", "raise", "--time", "1", "--skin", "veiled", "--size", "100",
                                "--background", "0000ff"});
  EXPECT_EQ(picture.at(70, 14), kGreen);
  EXPECT_EQ(picture.at(30, 14), kBlue);
  EXPECT_TRUE(looksLike(picture.at(70, 75), {64, 0, 127, 255}));
}

TEST_F(Render, TakesAnotherAtlasAndAlpha) {
  (void)folder.write("other/cards.png", pngOf(Rgba8{100, 100, 100, 128}));
  const std::string atlas = folder.write("other/grey.atlas", readText(cardsFile(".atlas")));
  const Image picture = render({cardsFile(), "--atlas", atlas, "--alpha", "premultiplied", "--background", "000000"});
  EXPECT_TRUE(looksLike(picture.at(10, 10), {100, 0, 0, 255}));
}

TEST_F(Render, ShowsAScenarioThroughItsCamera) {
  copyCards(folder);
  const Image picture = render({folder.write("scene.json", R"({"skeleton": "cards.json", "atlas": "cards.atlas",
      "camera": {"width": 80, "height": 60, "centerX": 10, "centerY": 20, "unitsPerPixel": 0.5,
                 "background": [0, 0, 255]},
      "steps": [{"op": "set", "track": 0, "animation": "raise"}, {"op": "advance", "frames": 2, "dt": 0.5}]})")});
  ASSERT_EQ(picture.size(), IVec2(80, 60));
  EXPECT_EQ(picture.at(30, 19), kGreen);
  EXPECT_EQ(picture.at(29, 19), kBlue);
  EXPECT_EQ(picture.at(30, 20), kBlue);
  EXPECT_EQ(picture.at(0, 59), kRed);
}

TEST_F(Render, BadInputIsNamedAndLeavesTheOldPicture) {
  copyCards(folder);
  (void)folder.write("出力.png", "old");
  const std::string rig = readText(cardsFile());
  const auto refuses = [&](std::vector<std::string> arguments, int status, std::string_view text) {
    arguments.insert(arguments.begin(), {"render", "-o", output});
    const Finished run = butai(arguments);
    EXPECT_EQ(run.status, status) << run.err;
    EXPECT_TRUE(mentions(run.err, text)) << run.err;
    EXPECT_EQ(readText(output), "old");
  };
  refuses({folder.path("none.skel")}, 1, "none.skel");
  refuses({folder.write("notes.txt", "hello")}, 1, "notes.txt");
  refuses({cardsFile(), "--animation", "rase"}, 1, "raise");
  refuses({cardsFile(), "--skin", "vieled"}, 1, "veiled");
  refuses({cardsFile(), "--size", "0x5"}, 2, "--size");
  refuses({cardsFile(), "--time", "nan"}, 2, "--time");
  (void)folder.write("cards.png", "damaged");
  refuses({folder.path("cards.json")}, 1, "cards.png");
  refuses({folder.write("cards.json", rig.substr(0, rig.size() / 2))}, 1, "cards.json");
}

TEST(RenderModel, ShowsAClipAtATime) {
  const TempFolder folder;
  const auto render = [&](const std::string& time) {
    const Finished run = runProgram({programPath("butai"), "render", sourcePath("assets/models/kit.glb"), "--animation",
                                     "cheer", "--time", time, "--size", "128x128", "-o", folder.path("kit.png")});
    EXPECT_EQ(run.status, 0) << run.err;
    return Image::load(folder.path("kit.png")).value();
  };
  const Image start = render("0");
  EXPECT_GT(furIn(start), 500);
  EXPECT_EQ(start.at(0, 0).a, 0);
  EXPECT_NE(start.pixels, render("0.35").pixels);
}

TEST(RenderModel, AC3tWithBonesIsNotTakenForARig) {
  const TempFolder folder;
  const std::string file = sourcePath("tests/model/data/old_layout.c3t");
  EXPECT_THAT(runProgram({programPath("butai"), "inspect", file}).out, testing::HasSubstr("a 3D model"));
  EXPECT_EQ(runProgram({programPath("butai"), "render", file, "-o", folder.path("old.png")}).status, 0);
}

TEST(RenderModel, ADamagedModelIsAnErrorThatNamesIt) {
  const TempFolder folder;
  const std::string file = folder.write("cut.glb", readText(sourcePath("assets/models/kit.glb")).substr(0, 50'000));
  const Finished run = runProgram({programPath("butai"), "render", file, "-o", folder.path("cut.png")});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, testing::HasSubstr("cut.glb"));
}

}  // namespace
}  // namespace butai::test

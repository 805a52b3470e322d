// `butai render`, `butai view` with no display, and the examples of the stage, run as a user would.

#include <algorithm>
#include <filesystem>

#include "support/cards.hpp"
#include "support/examples.hpp"

namespace butai::test {
namespace {

bool isFoxOrange(Rgba8 pixel) { return pixel.r > 200 && pixel.g > 90 && pixel.g < 170 && pixel.b < 90; }

/// The box around the pixels of a fox's fur.
Rect furBox(const Image& image) {
  Rect box;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (isFoxOrange(image.at(x, y))) box = box.united(Rect::between({x, y}, {x + 1, y + 1}));
    }
  }
  return box;
}

class Command : public testing::Test {
 protected:
  /// Runs `butai` with no display, and with the test's folder as the temporary one.
  [[nodiscard]] Finished butai(const std::vector<std::string>& arguments) const {
    std::vector<std::string> words = {"env",
                                      "-u",
                                      "DISPLAY",
                                      "-u",
                                      "WAYLAND_DISPLAY",
                                      "-u",
                                      "XDG_RUNTIME_DIR",
                                      "TMPDIR=" + folder.path(),
                                      programPath("butai")};
    words.insert(words.end(), arguments.begin(), arguments.end());
    return runProgram(words);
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

TEST_F(Command, ViewWithNoDisplaySavesAPictureAndSaysWhere) {
  const Finished run = butai({"view", sourcePath("assets/fox/fox.json")});
  ASSERT_EQ(run.status, 0) << run.err;
  const std::string picture = folder.path("butai-fox.png");
  EXPECT_TRUE(mentions(run.out, picture)) << run.out;
  EXPECT_GT(furBox(Image::load(picture).value()).height, 400);
}

TEST_F(Command, RenderFitsARigToTheFrameOnAClearBackground) {
  const Image picture = render({cardsFile(), "--size", "216x216"});
  ASSERT_EQ(picture.size(), IVec2(216));
  EXPECT_EQ(picture.at(6, 108), Rgba8{});
  EXPECT_EQ(picture.at(9, 108), kRed);
  EXPECT_EQ(picture.at(206, 108), kRed);
  EXPECT_EQ(picture.at(158, 108), kGreen);
  EXPECT_EQ(picture.at(108, 50), Rgba8{});
}

TEST_F(Command, RenderTakesAnimationTimeSkinAndBackground) {
  const Image picture = render({cardsFile(), "--animation", "raise", "--time", "1", "--skin", "veiled", "--size", "100",
                                "--background", "0000ff"});
  EXPECT_EQ(picture.at(70, 14), kGreen);
  EXPECT_EQ(picture.at(30, 14), kBlue);
  EXPECT_TRUE(looksLike(picture.at(70, 75), {64, 0, 127, 255}));
}

TEST_F(Command, RenderTakesAnotherAtlasAndAlpha) {
  (void)folder.write("other/cards.png", pngOf(Rgba8{100, 100, 100, 128}));
  const std::string atlas = folder.write("other/grey.atlas", readText(cardsFile(".atlas")));
  const Image picture = render({cardsFile(), "--atlas", atlas, "--alpha", "premultiplied", "--background", "000000"});
  EXPECT_TRUE(looksLike(picture.at(10, 10), {100, 0, 0, 255}));
}

TEST_F(Command, RenderShowsAScenarioThroughItsCamera) {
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

TEST_F(Command, BadInputIsNamedAndLeavesTheOldPicture) {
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

TEST(Example, HelloWalksAFoxToTheRight) {
  const Rect early = furBox(lastFrameOf("example-hello", 1));
  const Rect late = furBox(lastFrameOf("example-hello", 61));
  EXPECT_TRUE(early.contains({440, 400}));
  EXPECT_NEAR(late.high().x - early.high().x, 100, 15);
}

TEST(Example, LoadingShowsItsWaitingScreenAndThenWhatItLoaded) {
  const Image waiting = lastFrameOf("example-loading", 1);
  EXPECT_EQ(waiting.at(640, 300), Color::rgb(0xf58a32).bytes());
  EXPECT_LT(furBox(waiting).width, 70);
  const Rect loaded = furBox(lastFrameOf("example-loading", 3));
  EXPECT_LT(loaded.x, 200);
  EXPECT_GT(loaded.high().x, 1000);
}

TEST(Example, CrowdFillsTheScreenWithFoxesUnderALineOfText) {
  const Image picture = lastFrameOf("example-crowd", 2);
  EXPECT_GT(std::ranges::count_if(picture.pixels, isFoxOrange), std::ssize(picture.pixels) / 8);
  const std::span<const Rgba8> bar = std::span(picture.pixels).first(std::size_t{1280} * 36);
  EXPECT_GT(std::ranges::count(bar, kWhite), 100);
  EXPECT_EQ(std::ranges::count_if(bar, isFoxOrange), 0);
}

}  // namespace
}  // namespace butai::test

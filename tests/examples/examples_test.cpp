// Each example, run as a user would.

#include <algorithm>
#include <complex>
#include <numbers>

#include "support/examples.hpp"
#include "support/fur.hpp"

namespace butai::test {
namespace {

Rect boxOfColor(const Image& image, std::uint32_t rgb) {
  return boxOf(image, [wanted = Color::rgb(rgb).bytes()](Rgba8 pixel) { return pixel == wanted; });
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

TEST(Example, MapShowsThePathUnderTheFox) {
  const Image frame = lastFrameOf("example-map", 2);
  const Rgba8 path = Color::rgb(0xe3c98f).bytes();
  EXPECT_TRUE(looksLike(frame.at(640 + 128, 360 - 12), path));
  EXPECT_FALSE(looksLike(frame.at(640, 360 - 30), path));
}

TEST(Example, TownMarksAPathToAGem) {
  const Image frame = lastFrameOf("example-town", 2);
  EXPECT_GT(std::ranges::count(frame.pixels, Color::rgb(0x2c1b45).bytes()), 500);
}

TEST(Example, ScreenShowsItsWidgets) {
  const Image frame = lastFrameOf("example-screen", 2);
  EXPECT_TRUE(looksLike(frame.at(800, 350), Color::rgb(0x3d5a8a).bytes()));  // A button.
  EXPECT_TRUE(looksLike(frame.at(280, 56), Color::rgb(0x58c878).bytes()));   // The gauge.
}

TEST(Example, SavesShowsTheBallInASlotsThumbnail) {
  const Image frame = lastFrameOf("example-saves", 2);
  EXPECT_TRUE(looksLike(frame.at(240, 460), Color::rgb(0xff8a3d).bytes()));
  EXPECT_TRUE(looksLike(frame.at(240, 500), Color::rgb(0x20242c).bytes()));
}

TEST(Example, Menus) {
  const Image frame = lastFrameOf("example-menus", 2);
  EXPECT_TRUE(looksLike(frame.at(300, 190), Color::rgb(0x2c3a58).bytes()));  // The second row.
  EXPECT_TRUE(looksLike(frame.at(960, 120), Color::rgb(0x5aa2ff).bytes()));  // The slider, in its scroll area.
}

TEST(Example, NameEntryShowsItsFieldWithTheFocus) {
  EXPECT_EQ(boxOfColor(lastFrameOf("example-name-entry", 2), 0xffd866), Rect(206, 126, 388, 60));
}

TEST(Example, ModelAndModelEffectShowTheCub) {
  EXPECT_GT(furIn(lastFrameOf("example-model", 2)), 10'000);
  const auto glows = [](Rgba8 p) { return p.b > 200 && p.b > p.r + 60; };
  EXPECT_GT(std::ranges::count_if(lastFrameOf("example-model-effect", 2).pixels, glows), 1000);
}

TEST(Example, Actions) {
  const Image frame = lastFrameOf("example-actions", 90);
  const Rgba8 ball = Color::rgb(0x4fc3f7).bytes();
  EXPECT_EQ(frame.at(880, 100), ball);   // Three quarters of the way.
  EXPECT_EQ(frame.at(1015, 180), ball);  // 15/16 of it.
  EXPECT_EQ(frame.at(1106, 260), ball);  // Past the end.
  EXPECT_TRUE(isAt(boxOfColor(frame, 0xff8a3d).center(), {700, 480}, 1));
}

TEST(Example, Flipbook) {
  const Image sheet = Image::load(sourcePath("assets/coin/coin.png")).value();
  const auto shows = [&](const Image& frame, int center, IVec2 cell) {
    for (int y = 0; y < 128; ++y) {
      for (int x = 0; x < 128; ++x) {
        const Rgba8 stored = sheet.at((128 * cell.x) + x, (128 * cell.y) + y);
        const Rgba8 drawn = frame.at(center - 64 + x, 360 - 64 + y);
        if (stored.a % 255 == 0 && !looksLike(drawn, stored.a == 0 ? frame.at(0, 0) : stored)) return false;
      }
    }
    return true;
  };
  const Image early = lastFrameOf("example-flipbook", 11);
  EXPECT_TRUE(shows(early, 340, {2, 0}));
  EXPECT_TRUE(shows(early, 640, {0, 0}));
  EXPECT_TRUE(shows(early, 940, {3, 1}));
  const Image later = lastFrameOf("example-flipbook", 81);
  EXPECT_TRUE(shows(later, 340, {4, 0}));
  EXPECT_TRUE(shows(later, 640, {1, 0}));  // On its way back.
  EXPECT_TRUE(shows(later, 940, {0, 0}));  // It has spun for 1.05 s.
}

TEST(Example, Text) {
  const Image frame = lastFrameOf("example-text", 30);
  const Rect title = boxOfColor(frame, 0xffd166);
  EXPECT_TRUE(isAt(title.center(), {640, 110}, 12));
  EXPECT_NEAR(boxOfColor(frame, 0x8a3b12).width, title.width + 14, 3);
  const auto typedWidth = [](const Image& image) {
    int typed = 0;
    for (int y = 490; y < 560; ++y) {
      for (int x = 100; x < 1180; ++x) typed = std::max(typed, image.at(x, y).r > 200 ? x - 120 : 0);
    }
    return typed;
  };
  EXPECT_NEAR(typedWidth(frame), 12 * 36, 36);
  EXPECT_NEAR(typedWidth(lastFrameOf("example-text", 130)), 28 * 36, 54);
}

TEST(Example, MarkupTypesItsLineBesideVerticalText) {
  const Image frame = lastFrameOf("example-markup", 45);
  EXPECT_TRUE(boxOfColor(frame, 0xff8888).overlaps({60, 80, 720, 70}));
  EXPECT_TRUE(boxOfColor(frame, 0xcc4400).empty());
  EXPECT_NEAR(boxOfColor(frame, 0xffffff).high().x, 1220, 6);
}

TEST(Example, DialogueShowsItsSpeakerOverTheBox) {
  EXPECT_TRUE(boxOfColor(lastFrameOf("example-dialogue", 2), 0xffd866).overlaps({80, 440, 100, 50}));
}

TEST(Example, CutSceneRepeatsExactly) {
  const Image frame = lastFrameOf("example-cut-scene", 20);
  EXPECT_TRUE(frame.pixels == lastFrameOf("example-cut-scene", 20).pixels);
  EXPECT_FALSE(frame.pixels == lastFrameOf("example-cut-scene", 1).pixels);
}

TEST(Example, EffectsShowsAGreyFoxAmongOrangeOnesInAVignette) {
  const Image frame = lastFrameOf("example-effects", 2);
  EXPECT_GT(furBox(frame).width, 500);
  const Rgba8 grey = frame.at(1072, 490);
  EXPECT_NEAR(grey.r, grey.b, 6);
  EXPECT_GT(grey.r, 100);
  EXPECT_LT(frame.at(0, 0).b, frame.at(640, 150).b / 2);
}

TEST(Example, Particles) {
  const Image frame = lastFrameOf("example-particles", 10);
  const Rgba8 flame = frame.at(640, 560);
  EXPECT_GT(flame.r, 240);
  EXPECT_LT(flame.b, flame.r - 60);
  const Rect warm = boxOf(frame, [](Rgba8 pixel) { return pixel.r > pixel.b + 100; });
  EXPECT_NEAR(warm.x, 280 - 100, 40);                                                                    // The sparks.
  EXPECT_GT(boxOf(frame, [](Rgba8 pixel) { return pixel.r > 200 && pixel.b >= pixel.r; }).width, 1100);  // The snow.
}

/// The samples of one side of the example's recording, for a quarter of a second.
std::vector<float> quarterOf(const Sound& recording, Seconds start, std::size_t side) {
  Mixer mixer;
  mixer.play(recording, {.time = start});
  std::vector<float> both(24'000);
  mixer.render(both);
  std::vector<float> one;
  for (std::size_t i = side; i < both.size(); i += 2) one.push_back(both[i]);
  return one;
}

double amplitudeAt(double hertz, const std::vector<float>& samples) {
  std::complex<double> sum;
  double frame = 0;
  for (const float sample : samples)
    sum += std::polar(1.0, 2 * std::numbers::pi * hertz * frame++ / 48'000) * double{sample};
  return 2 * std::abs(sum) / frame;
}

TEST(Example, Sound) {
  const TempFolder folder;
  const std::string file = folder.path("out.wav");
  const Finished run = runProgram({programPath("example-sound")}, {"BUTAI_FRAMES=180", "BUTAI_RECORDING=" + file});
  ASSERT_EQ(run.status, 0);
  EXPECT_FALSE(mentions(run.err, "butai:")) << run.err;
  const Sound recording = Sound::load(file).value();
  EXPECT_EQ(recording.frames(), 3 * 48'000);
  EXPECT_NEAR(amplitudeAt(220, quarterOf(recording, 0, 0)), 0.125, 0.005);
  EXPECT_NEAR(amplitudeAt(440, quarterOf(recording, 0.5, 0)), 0.125, 0.005);
  EXPECT_NEAR(amplitudeAt(440, quarterOf(recording, 2.5, 1)), 0.125, 0.005);  // The loop leaves the introduction out.
  // The first bump is on the left alone, over the same note as on the right.
  EXPECT_EQ(quarterOf(recording, 0.7, 0), quarterOf(recording, 0.7, 1));
  EXPECT_NE(quarterOf(recording, 1, 0), quarterOf(recording, 1, 1));
  EXPECT_NEAR(std::ranges::max(quarterOf(recording, 1, 1)), 0.25, 0.01);
}

}  // namespace
}  // namespace butai::test

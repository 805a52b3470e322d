// `butai render`: each format is decoded again and compared with the frames that went into it.

#include <algorithm>

#include <gmock/gmock.h>

#include "butai/app/app.hpp"
#include "butai/scene/flipbook.hpp"
#include "tools/command.hpp"
#include "tools/decoders.hpp"

namespace butai::test {
namespace {

constexpr Rgba8 kPureRed{255, 0, 0, 255};
constexpr Rgba8 kPureGreen{0, 255, 0, 255};

struct Difference {
  double mean = 0;
  double most = 0;
};

/// Between two pictures as they look over a grey of some lightness.
Difference differenceOver(double grey, const Image& a, const Image& b) {
  if (a.size() != b.size()) return {255, 255};
  Difference difference;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    for (const auto channel : {&Rgba8::r, &Rgba8::g, &Rgba8::b}) {
      const auto seen = [&](Rgba8 pixel) { return grey + ((pixel.*channel - grey) * pixel.a / 255); };
      const double gap = std::abs(seen(a.pixels[i]) - seen(b.pixels[i]));
      difference.mean += gap / 3 / static_cast<double>(a.pixels.size());
      difference.most = std::max(difference.most, gap);
    }
  }
  return difference;
}

void expectSameFrames(const std::vector<Image>& decoded, const std::vector<Image>& wanted, Difference allowed = {}) {
  ASSERT_EQ(decoded.size(), wanted.size());
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    for (const double grey : {0, 255}) {
      const Difference found = differenceOver(grey, decoded[i], wanted[i]);
      EXPECT_LE(found.mean, allowed.mean) << "frame " << i;
      EXPECT_LE(found.most, allowed.most) << "frame " << i;
    }
  }
}

int topOf(const Image& image, Rgba8 color) {
  return static_cast<int>(std::ranges::find(image.pixels, color) - image.pixels.begin()) / image.width;
}

class Export : public ToolTest {
 protected:
  /// Renders `subject` and gives the output's path.
  std::string render(const std::string& output, std::vector<std::string> more = {}) const {
    more.insert(more.end(), subject.begin(), subject.end());
    more.insert(more.begin(), {"render", "-o", folder.path(output)});
    const Finished run = butai(more);
    if (run.status != 0 || !run.err.empty()) throw std::runtime_error(run.err);
    return folder.path(output);
  }

  std::vector<Image> frames(const std::vector<std::string>& more = {}) const {
    std::filesystem::remove_all(path::toNative(folder.path("frames")));
    render("frames/%03d.png", more);
    std::vector<Image> images;
    for (const std::string& name : filesIn("frames"))
      images.push_back(Image::load(folder.path("frames/" + name)).value());
    return images;
  }

  void refuses(std::vector<std::string> arguments, int status, const std::string& text) const {
    const std::set<std::string> before = filesIn();
    arguments.insert(arguments.begin(), {"render", cards});
    const Finished run = butai(arguments);
    EXPECT_EQ(run.status, status) << run.err;
    EXPECT_THAT(run.err, testing::HasSubstr(text));
    EXPECT_EQ(filesIn(), before);
  }

  void useFox() { subject = {sourcePath("assets/fox/fox.json"), "--animation", "run", "--size", "128", "--fps", "12"}; }

  std::vector<std::string> subject = {cards, "--animation", "raise", "--fps", "6", "--scale", "2"};
};

TEST_F(Export, NumberedFramesCoverTheClipInAFrameThatFitsAllOfIt) {
  const std::vector<Image> images = frames();
  ASSERT_EQ(images.size(), 6);
  EXPECT_EQ(*filesIn("frames").begin(), "000.png");
  for (int i = 0; const Image& image : images) {
    // 40 x 45 over the whole animation, with a margin of 1.8, at two pixels a unit.
    EXPECT_EQ(image.size(), IVec2(88, 98));
    EXPECT_EQ(topOf(image, kPureGreen), 64 - (10 * i++));
    EXPECT_EQ(image.at(10, 80), kPureRed);
    EXPECT_EQ(image.at(10, 10).a, 0);
  }
  EXPECT_EQ(Image::load(render("still.png", {"--time", "0.5"})).value(), images[3]);
  expectSameFrames(frames({"--time", "0.5", "--duration", "0.3"}), {images[3], images[4]});
}

TEST_F(Export, SoftEdgesKeepTheirColourAndSoDoTheClearPixelsBesideThem) {
  Image page = Image::filled({8, 4});
  page.at(1, 1) = page.at(2, 2) = {255, 255, 255, 255};
  writePng("cards.png", page);
  edit("cards.atlas", "Nearest,Nearest", "Linear,Linear");
  edit("cards.json", "00ff00ff", "ff0000ff");
  const Image image = frames().front();
  int soft = 0;
  for (std::size_t i = 1; i + 1 < image.pixels.size(); ++i) {
    const Rgba8 pixel = image.pixels[i];
    if (pixel.a > 0 && pixel.a < 255) ++soft;
    if (image.pixels[i - 1].a + pixel.a + image.pixels[i + 1].a == 0) continue;
    ASSERT_EQ(pixel.r, 255) << "pixel " << i;
  }
  EXPECT_GT(soft, 500);
  const Film gif = decodeGifFilm(render("soft.gif"));
  EXPECT_THAT(gif.frames.front().pixels, testing::Each(testing::AnyOf(kPureRed, Rgba8{})));
  EXPECT_THAT(gif.frames.front().pixels, testing::Contains(kPureRed));
}

TEST_F(Export, FineLinesBlendInASmallPicture) {
  Image stripes = Image::filled({40, 40}, {255, 255, 255, 255});
  for (std::size_t i = 0; i < stripes.pixels.size(); i += 4) stripes.pixels[i] = {0, 0, 0, 255};
  writePng("cards.png", stripes);
  folder.write("cards.atlas", "cards.png\nfilter:Linear,Linear\nsolid\nbounds:0,0,40,40\nsoft\nbounds:0,0,1,1\n");
  subject = {cards, "--scale", "0.25"};
  const Image image = Image::load(render("small.png")).value();
  for (int x = 1; x < 6; ++x) EXPECT_NEAR(image.at(x, 2).r, 191, 8) << "column " << x;
}

TEST_F(Export, ASheetPlaysAsAFlipbook) {
  useFox();
  const std::vector<Image> wanted = frames();
  App app({.size = {128, 128}, .background = {0, 0, 0, 0}, .output = Output::Offscreen});
  const Ref<Flipbook> book = app.stage().add<Flipbook>(render("fox: 走る.atlas"), {.clip = {.regions = "run"}});
  book->setPosition({64, 64});
  std::vector<Image> shown;
  for (int i = 0; i < book->frameCount(); ++i) {
    book->setFrame(i);
    shown.push_back(app.screenshot());
  }
  expectSameFrames(shown, wanted, {.mean = 0.05, .most = 2});
  EXPECT_THAT(butai({"check", folder.path("fox: 走る.atlas")}).out, testing::HasSubstr("0 errors, 0 warnings"));
}

TEST_F(Export, ASheetOpensAsTheAnimationThatItHolds) {
  const std::vector<Image> wanted = frames();
  subject = {render("sheet.atlas")};
  expectSameFrames(frames(), wanted);
  const Finished unknown = butai({"render", subject[0], "--animation", "rise", "-o", folder.path("none.png")});
  EXPECT_THAT(unknown.err, testing::HasSubstr("raise"));
}

TEST_F(Export, ALargeSheetGoesOnOverSeveralPages) {
  subject = {cards, "--animation", "raise", "--fps", "2", "--size", "2050", "--background", "0000ff"};
  render("large.png", {"--format", "sheet"});
  const Atlas atlas = Atlas::load(folder.path("large.atlas")).value();
  ASSERT_EQ(atlas.pages.size(), 2);
  ASSERT_EQ(atlas.regions.size(), 2);
  EXPECT_EQ(atlas.regions[1].page, 1);
  EXPECT_EQ(atlas.regions[1].index, 1);
  // The green card has risen by 15 of the 48.6 units that the picture shows.
  const auto top = [&](std::size_t page) { return topOf(Image::load(atlas.pages[page].path).value(), kPureGreen); };
  EXPECT_NEAR(top(0) - top(1), 2050 * 15 / 48.6, 1);
}

TEST_F(Export, AGifOfFewColoursIsExactAndKeepsTime) {
  const Film clear = decodeGifFilm(render("clear.gif"));
  expectSameFrames(clear.frames, frames());
  EXPECT_EQ(clear.milliseconds, 1000);
  const std::vector<std::string> blue = {"--background", "1234fe"};
  expectSameFrames(decodeGifFilm(render("blue.gif", blue)).frames, frames(blue));
}

TEST_F(Export, AGifOfManyColoursStaysClose) {
  useFox();
  const std::vector<std::string> sky = {"--background", "8fc1c9"};
  const std::vector<Image> wanted = frames(sky);
  std::set<int> colors;
  for (const Rgba8 pixel : wanted.front().pixels) colors.insert((pixel.r << 16) | (pixel.g << 8) | pixel.b);
  ASSERT_GT(colors.size(), 1000);
  expectSameFrames(decodeGifFilm(render("fox.gif", sky)).frames, wanted, {.mean = 0.8, .most = 48});
}

TEST_F(Export, WebpIsLosslessUnlessAQualityIsGiven) {
  useFox();
  const std::vector<Image> wanted = frames();
  const Film film = decodeWebpFilm(render("fox.webp"));
  expectSameFrames(film.frames, wanted);
  EXPECT_NEAR(film.milliseconds, 1000.0 * static_cast<double>(wanted.size()) / 12, 0.5);
  expectSameFrames(decodeWebpFilm(render("lossy.webp", {"--quality", "80"})).frames, wanted, {.mean = 3, .most = 128});
  EXPECT_LT(readText(folder.path("lossy.webp")).size(), readText(folder.path("fox.webp")).size());
}

TEST_F(Export, VideoGoesThroughFfmpegWithItsNameAsText) {
  if (runProgram({"ffmpeg", "-version"}).status != 0) GTEST_SKIP() << "ffmpeg is not on PATH";
  subject = {sourcePath("assets/fox/fox.json"), "--animation", "run", "--size", "127x128", "--fps", "12"};
  const std::string mp4 = render("-y $(echo a) 'b'; %d.mp4");
  const std::string webm = render("狐.webm");
  EXPECT_EQ(filesIn().size(), 5);
  useFox();
  expectSameFrames(decodeVideo(mp4, 12), frames({"--background", "ffffff"}), {.mean = 4, .most = 128});
  expectSameFrames(decodeVideo(webm, 12), frames(), {.mean = 4, .most = 128});
}

TEST_F(Export, AMissingOrFailingFfmpegIsAnErrorAndLeavesTheOldVideo) {
  const std::string video = folder.write("out.mp4", "old");
  const auto run = [&] {
    return runProgram({programPath("butai"), "render", cards, "--size", "256", "-o", video},
                      {"PATH=" + folder.path("bin")});
  };
  EXPECT_THAT(run().err, testing::HasSubstr("needs ffmpeg"));
  if (!kIsPosix) return;
  std::filesystem::permissions(folder.write("bin/ffmpeg", "#!/bin/sh\necho 'Unknown encoder' >&2\nexit 3\n"),
                               std::filesystem::perms::owner_all);
  const Finished failed = run();
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.err, testing::HasSubstr("out.mp4: ffmpeg ended with status 3: Unknown encoder"));
  EXPECT_EQ(readText(video), "old");
  EXPECT_EQ(filesIn().size(), 5);
}

TEST_F(Export, AllNamesFilesAfterAnimationsAndNeverLeavesTheFolder) {
  edit("cards.json", R"("slide":)",
       R"("../../up": {}, "/tmp/root": {}, "a\\b:c\n": {}, "..": {}, "NUL": {}, "Idle": {}, "歩く%d": {}, ")" +
           std::string(300, 'x') + R"(": {}, "slide":)");
  subject = {cards, "--all", "--fps", "2", "--size", "16"};
  render("deep/er/out", {"--format", "gif"});
  const std::set<std::string> expected = {
      "idle.gif",   "blue.gif", "raise.gif", "slide.gif",  "_._.._up.gif", "_tmp_root.gif",
      "a_b_c_.gif", "__.gif",   "_NUL.gif",  "Idle-2.gif", "歩く%d.gif",   std::string(120, 'x') + ".gif"};
  EXPECT_EQ(filesIn("deep/er/out"), expected);
  EXPECT_EQ(filesIn().size(), expected.size() + 3);
  EXPECT_EQ(decodeGifFilm(folder.path("deep/er/out/blue.gif")).frames.at(0).at(3, 8), (Rgba8{0, 0, 255, 255}));
  EXPECT_EQ(decodeGifFilm(folder.path("deep/er/out/raise.gif")).frames.size(), 2);

  render("sheets/cards.atlas");
  EXPECT_EQ(Atlas::load(folder.path("sheets/cards-a_b_c_.atlas")).value().regions.at(0).name, "a_b_c_");
  render("each", {"--format", "frames"});
  EXPECT_THAT(filesIn("each"), testing::IsSupersetOf({"raise_0000.png", "raise_0001.png", "歩く%d_0000.png"}));
}

TEST_F(Export, EffectsAndModelsAreAnimatedToo) {
  for (const char* file : {"assets/effects/sparks.json", "assets/models/kit.glb"}) {
    subject = {sourcePath(file), "--size", "48", "--fps", "10"};
    const Film film = decodeWebpFilm(render("other.webp"));
    ASSERT_GT(film.frames.size(), 2) << file;
    EXPECT_NE(film.frames[1], film.frames[2]) << file;
  }
}

TEST_F(Export, RefusesWrongUsageAndToReplaceWhatItRead) {
  const std::string page = readText(folder.path("cards.png"));
  refuses({"-o", folder.path("cards.atlas")}, 2, "would replace the input");
  refuses({"-o", folder.path("cards.png")}, 2, "would replace the input");
  EXPECT_EQ(readText(folder.path("cards.png")), page);
  refuses({"-o", folder.path("a.bmp")}, 2, ".webp");
  refuses({"-o", folder.path("a.gif"), "--format", "webp"}, 2, "does not write .gif");
  refuses({"-o", folder.path("a.gif"), "--fps", "60"}, 2, "--fps");
  refuses({"-o", folder.path("a.webp"), "--scale", "nan"}, 2, "--scale");
  refuses({"-o", folder.path("a.webp"), "--scale", "10000"}, 1, "past the limit");
  refuses({"-o", folder.path("none/a.webp")}, 1, "a.webp");
}

TEST_F(Export, ShowsProgressOnATerminal) {
  if (!kIsPosix || runProgram({"script", "--version"}).status != 0)
    GTEST_SKIP() << "this test needs util-linux's script";
  const Finished run = runProgram({"script", "-qec", R"("$BUTAI" render "$RIG" --fps 4 -o "$RIG.webp")", "/dev/null"},
                                  {"BUTAI=" + programPath("butai"), "RIG=" + cards});
  EXPECT_EQ(run.status, 0) << run.out;
  EXPECT_THAT(run.out, testing::HasSubstr("\r[" + std::string(20, '#') + std::string(20, ' ') + "]  50%"));
}

}  // namespace
}  // namespace butai::test

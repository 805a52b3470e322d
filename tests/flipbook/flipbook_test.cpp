#include <sstream>

#include "support/allocations.hpp"
#include "support/small_app.hpp"

namespace butai::test {
namespace {

/// One colour in each square of 10 x 10, along a row.
Image strip(const std::vector<Rgba8>& colors) {
  Image image = Image::filled({10 * static_cast<int>(colors.size()), 10});
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) image.at(x, y) = colors[static_cast<std::size_t>(x / 10)];
  }
  return image;
}

struct Flipping : SmallApp {
  explicit Flipping(Output output = Output::None) : SmallApp(output) {
    save("strip.png", strip({kRed, kGreen, kBlue, kWhite}));
  }

  Ref<Flipbook> add(std::string_view file, const FlipbookOptions& options = {}) {
    const Ref<Flipbook> book = stage().add<Flipbook>(file, options);
    book->setPosition({100, 50});
    return book;
  }
  Ref<Flipbook> addStrip(const FlipbookClip& clip) {
    return add("strip.png", {.grid = FlipbookGrid{.cell = {10, 10}}, .clip = clip});
  }

  /// The frame that shows now and after each further tenth of a second, as digits.
  std::string framesOf(const Ref<Flipbook>& book, int count) {
    std::string digits;
    for (int i = 0; i < count; ++i, app.step(6)) digits += std::to_string(book->frame());
    return digits;
  }
};

TEST_F(Flipping, LoopsPlaysOnceAndGoesToAndFro) {
  EXPECT_EQ(framesOf(addStrip({.fps = 10}), 10), "0123012301");
  EXPECT_EQ(framesOf(addStrip({.fps = 10, .mode = FlipbookMode::Once}), 6), "012333");
  EXPECT_EQ(framesOf(addStrip({.fps = 10, .mode = FlipbookMode::PingPong}), 10), "0123210123");
  EXPECT_EQ(framesOf(addStrip({.frames = {2}, .mode = FlipbookMode::PingPong}), 3), "000");
}

TEST_F(Flipping, EachFrameMayHaveItsOwnTime) {
  EXPECT_EQ(framesOf(addStrip({.fps = 10, .times = {0.3, 0.2}, .mode = FlipbookMode::PingPong}), 12), "000112321100");
}

TEST_F(Flipping, ItsSpeedAndFrameCanBeSet) {
  const Ref<Flipbook> book = addStrip({.fps = 10});
  book->setFrame(2);
  book->setTimeScale(0.5);
  EXPECT_EQ(framesOf(book, 6), "223300");
  book->setTimeScale(0);
  book->setFrame(99);
  EXPECT_EQ(framesOf(book, 3), "333");
}

TEST_F(Flipping, CompletionsDoNotDependOnTheFrameRate) {
  for (const int fps : {1, 60, 144}) {
    int loops = 0;
    int ends = 0;
    stage().root().removeChildren();
    addStrip({.fps = 20})->onComplete([&] { ++loops; });
    const Ref<Flipbook> book = addStrip({.fps = 10, .mode = FlipbookMode::Once});
    book->onComplete([&, book] {
      ++ends;
      book->play({.fps = 2});
    });
    app.step(2 * fps, 1.0 / fps);
    EXPECT_EQ(loops, 10) << fps;
    EXPECT_EQ(ends, 1) << fps;
    EXPECT_EQ(book->frame(), 3) << fps;  // The second clip has had 1.6 s.
  }
}

TEST_F(Flipping, AHandlerMayRemoveIt) {
  const Ref<Flipbook> book = addStrip({.fps = 1000});
  int calls = 0;
  for (int i = 0; i < 2; ++i) {
    book->onComplete([&, book] {
      ++calls;
      book->remove();
    });
  }
  app.step();
  EXPECT_EQ(calls, 1);
}

TEST_F(Flipping, AnimatePlaysAClipOnceFromItsOwnMoment) {
  for (const int fps : {1, 7, 60}) {
    const Ref<Flipbook> book = addStrip({});
    book->define("slow", {.fps = 5});
    book->run(sequence(wait(0.1), speed(animate("slow"), 2), animate("slow")));
    app.step(fps, 1.0 / fps);
    EXPECT_EQ(book->frame(), 2) << fps;
    app.step(fps, 1.0 / fps);
    EXPECT_TRUE(book->finished() && !book->hasActions()) << fps;
  }
}

TEST_F(Flipping, MistakesAreNamedAndChangeNothing) {
  const auto said = [this](std::string_view words) {
    const bool was = warnedOf(words);
    warnings.clear();
    return was;
  };
  const Ref<Flipbook> book = addStrip({});
  book->define("walk", {.frames = {0, 1}});
  book->play("wakl");
  EXPECT_TRUE(said("\"walk\""));
  book->play({.frames = {4}});
  EXPECT_TRUE(said("strip.png: no frame 4"));
  EXPECT_EQ(book->frameCount(), 4);
  add("strip.png", {.grid = FlipbookGrid{.cell = {10, 11}}});
  EXPECT_TRUE(said("does not fit a picture of 40 x 10"));
  add("strip.png");
  EXPECT_TRUE(said("give the flipbook a grid"));
  save("a.atlas", "gone.png\nsize: 8, 8\nwalk\nbounds: 0, 0, 8, 8\n");
  add("a.atlas");
  EXPECT_TRUE(said("gone.png"));
  EXPECT_TRUE(app.step(60));
}

TEST_F(Flipping, ASteadyFrameAllocatesNothing) {
  addStrip({.fps = 30})->onComplete([] {});
  app.step(5);
  const std::size_t before = allocations().calls;
  app.step(20);
  EXPECT_EQ(allocations().calls, before);
}

struct DrawnFlipbook : Flipping {
  DrawnFlipbook() : Flipping(Output::Offscreen) {}

  /// The colours in the middle of the screen, a tenth of a second apart.
  std::vector<Rgba8> colors(int count) {
    std::vector<Rgba8> seen;
    for (int i = 0; i < count; ++i) {
      app.step(1, i == 0 ? 0 : 0.1);
      seen.push_back(app.pixel({100, 50}));
    }
    return seen;
  }
};

TEST_F(DrawnFlipbook, CutsAGridWithAMarginAndSpacing) {
  Image sheet = Image::filled({14, 14}, kWhite);
  for (int i = 0; i < 16; ++i) {
    sheet.at(8 + (i % 4), 2 + (i / 4)) = kRed;
    sheet.at(2 + (i % 4), 8 + (i / 4)) = kBlue;
  }
  save("sheet.png", sheet);
  add("sheet.png", {.grid = FlipbookGrid{.count = {2, 2}, .margin = 2, .spacing = 2},
                    .clip = {.frames = {2, 1}, .fps = 10},
                    .anchor = {0, 1}});
  app.step();
  EXPECT_EQ(boxOf(kBlue), (Rect{100, 46, 4, 4}));
  app.step(6);
  EXPECT_EQ(boxOf(kRed), (Rect{100, 46, 4, 4}));
  EXPECT_EQ(inked(), boxOf(kRed));
}

TEST_F(DrawnFlipbook, TakesAnAtlassFramesByTheirNumbers) {
  save("a.atlas",
       "strip.png\nsize: 40, 10\n"
       "walk_10\nbounds: 0, 0, 10, 10\nwalk_9\nbounds: 10, 0, 10, 10\nwalker_1\nbounds: 30, 0, 10, 10\n"
       "hit\nindex: 1\nbounds: 20, 0, 10, 10\nhit\nindex: 0\nbounds: 30, 0, 10, 10\n");
  const Ref<Flipbook> book = add("a.atlas", {.clip = {.regions = "walk", .fps = 10}});
  EXPECT_EQ(colors(3), (std::vector{kGreen, kRed, kGreen}));
  book->play("hit");
  EXPECT_EQ(colors(3), (std::vector{kWhite, kBlue, kWhite}));
}

TEST_F(DrawnFlipbook, UndoesAnAtlassTurningAndTrimming) {
  // Blue, 6 x 4, with a red top left pixel. Each pass turns it a quarter further, counter-clockwise.
  Image stored = Image::filled({6, 4}, kBlue);
  stored.at(0, 0) = kRed;
  for (const int degrees : {0, 90, 180, 270}) {
    const std::string name = std::to_string(degrees);
    save(name + ".png", stored);
    std::ostringstream atlas;
    atlas << name << ".png\nsize: " << stored.width << ", " << stored.height
          << "\nf\nbounds: 0, 0, 6, 4\noffsets: 1, 2, 20, 10\nrotate: " << degrees;
    save(name + ".atlas", atlas.str());
    stage().root().removeChildren();
    EXPECT_EQ(add(name + ".atlas")->worldBounds(), (Rect{90, 45, 20, 10}));
    app.step();
    EXPECT_EQ(inked(), (Rect{91, 49, 6, 4})) << degrees;
    EXPECT_EQ(boxOf(kRed), (Rect{91, 49, 1, 1})) << degrees;
    Image turned = Image::filled({stored.height, stored.width});
    for (int y = 0; y < stored.height; ++y) {
      for (int x = 0; x < stored.width; ++x) turned.at(y, stored.width - 1 - x) = stored.at(x, y);
    }
    stored = turned;
  }
}

TEST_F(DrawnFlipbook, ASavedPictureKeepsTheTime) {
  addStrip({.fps = 10});
  app.step(12);
  save("strip.png", strip({kBlack, kBlack, kRed, kGreen, kBlue}));
  EXPECT_EQ(colors(3), (std::vector{kRed, kGreen, kBlue}));
}

}  // namespace
}  // namespace butai::test

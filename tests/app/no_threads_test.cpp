#include <algorithm>
#include <cstdlib>
#include <thread>

#include <gmock/gmock.h>

#include "butai/core/workers.hpp"
#include "support/game.hpp"
#include "support/steady_wav.hpp"

namespace butai::test {
namespace {

/// Sets BUTAI_THREADS=0 for as long as it lives.
struct ThreadsOff {
  ThreadsOff() { set('0'); }
  ~ThreadsOff() { set('1'); }

  static void set(char value) {
    static std::string setting = "BUTAI_THREADS=?";
    setting.back() = value;
    putenv(setting.data());
  }
};

class WithNoThreads : ThreadsOff, public Game {};

/// Gives one picture under any name, and notes who asked.
struct WitnessFiles final : FileSource {
  [[nodiscard]] Result<Bytes> read(std::string_view /*path*/) const override {
    readers.push_back(std::this_thread::get_id());
    return encodePng(Image::filled({512, 512}, kRed));
  }

  mutable std::vector<std::thread::id> readers;
};

TEST_F(WithNoThreads, WorkersRunTasksAtOnce) {
  Workers workers(4);
  EXPECT_EQ(workers.threadCount(), 0U);
  EXPECT_EQ(Workers().threadCount(), 0U);
  workers.submit([&] { log.emplace_back("task"); });
  workers.parallelFor(2, [&](std::size_t i) { log.push_back(std::to_string(i)); });
  EXPECT_EQ(log, (Log{"task", "0", "1"}));
}

TEST_F(WithNoThreads, LoadingTakesOneStepInAFrameThatHasNoBudget) {
  const auto files = std::make_shared<WitnessFiles>();
  gfx::Renderer renderer(gfx::Backend::None);
  Assets assets(renderer, {.files = files, .uploadBudget = 0});
  const Load load = assets.loadInBackground({asset<Texture>("a"), asset<Texture>("b")});
  EXPECT_TRUE(files->readers.empty());
  // Each picture takes a frame to decode, one for its storage, and four for its rows.
  for (std::size_t frame = 0; frame < 12; ++frame) {
    EXPECT_FALSE(load.finished());
    assets.update(0);
    EXPECT_EQ(files->readers.size(), 1 + (frame / 6));
  }
  EXPECT_TRUE(load.finished() && load.errors().empty());
  EXPECT_THAT(files->readers, testing::Each(std::this_thread::get_id()));
}

TEST_F(WithNoThreads, ADroppedLoadNeverRunsAndFinishRunsTheRest) {
  const auto files = std::make_shared<WitnessFiles>();
  gfx::Renderer renderer(gfx::Backend::None);
  Assets assets(renderer, {.files = files});
  (void)assets.loadInBackground({asset<Texture>("dropped")});
  const Load load = assets.loadInBackground({asset<Texture>("a"), asset<Texture>("b")});
  assets.finish();
  EXPECT_TRUE(load.finished());
  EXPECT_EQ(files->readers.size(), 2U);
}

TEST_F(WithNoThreads, FramesNoticeASaveOnceItIsAtRest) {
  save("a.png", pngOf(kRed, {1, 1}));
  const Asset<Texture> texture = app.assets().get<Texture>("a.png");
  save("a.png", pngOf(kRed, {30, 30}));
  app.step(1, 0.1);
  EXPECT_EQ(texture->size(), IVec2(1, 1));
  app.step(3, 0.1);
  EXPECT_EQ(texture->size(), IVec2(30, 30));
}

TEST_F(WithNoThreads, AMixersUpdateKeepsItsStreamsFull) {
  const std::string wav = steadyWav(0.5F, 4);
  Mixer mixer({.realTime = true});
  const Voice voice = mixer.play(Sound::fromMemory(Bytes(wav.begin(), wav.end()), {.stream = true}, "music").value());
  std::vector<float> frame(1600);
  for (int i = 0; i < 120; ++i) {
    mixer.update();
    mixer.render(frame);
    ASSERT_EQ(std::ranges::count(frame, 0.5F), std::ssize(frame)) << "in frame " << i;
  }
  // Nothing else fills it.
  for (int i = 0; i < 100; ++i) mixer.render(frame);
  EXPECT_EQ(frame.back(), 0);
  EXPECT_TRUE(voice.playing());
}

}  // namespace
}  // namespace butai::test

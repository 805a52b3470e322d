#include "butai/audio/internal/mix_ahead.hpp"

#include <array>

#include <gmock/gmock.h>

#include "signals.hpp"
#include "support/files.hpp"

namespace butai::test {
namespace {

using audio::MixAhead;

constexpr std::size_t kGameFrame = 800;

/// A mixer that plays through a queue, beside one that a device's thread would call, and that is told the same.
class MixingAhead : public testing::Test {
 protected:
  template <class Call>
  void tellBoth(const Call& call) {
    call(mixer);
    call(reference);
  }

  /// One update of the game, and then so many frames until the next.
  void pass(std::size_t frames) {
    mixer.update();
    reference.update();
    ahead.update(std::exchange(sinceUpdate, frames));
    for (Samples& layer : layers) layer.resize(std::max(layer.size(), heard.size() + frames));
    for (std::size_t i = 0; i < frames; ++i) heard.push_back(layers[0][heard.size()] + layers[1][heard.size()]);
    const Samples next = listen(reference, static_cast<int>(frames));
    wanted.insert(wanted.end(), next.begin(), next.end());
  }

  void passFrames(int count) {
    for (int i = 0; i < count; ++i) pass(kGameFrame);
  }

  void queue(const MixAhead::Piece& piece) {
    const auto index = static_cast<std::size_t>(piece.layer);
    ++pieces[index];
    layers[index].resize(heard.size() + piece.start);
    for (std::size_t i = 2 * MixAhead::kOverlap; i < piece.samples.size(); i += 2) {
      layers[index].push_back(piece.samples[i]);
    }
  }

  Mixer mixer{{.maxVoices = 8}};
  Mixer reference{{.maxVoices = 8}};
  MixAhead ahead{mixer, [this](const MixAhead::Piece& piece) { queue(piece); }};
  const Sound music = mono(tone(220, 48'000, 50'000));
  const Sound effect = mono(tone(1500, 48'000, 3000));
  std::array<Samples, 2> layers;
  std::array<int, 2> pieces{};
  Samples heard, wanted;
  std::size_t sinceUpdate = 0;
};

TEST_F(MixingAhead, EveryChangeIsHeardAtOnceAndAsOnTheDesktop) {
  const Sound streamed = Sound::load(sourcePath("tests/audio/data/loop_as_time.ogg"), {.stream = true}).value();
  const std::vector<std::function<void(Mixer&)>> changes = {
      [&](Mixer& each) { each.playMusic(music); },
      [&](Mixer& each) { each.play(effect, {.pan = 0.3F, .pitch = 1.3F}); },
      [&](Mixer& each) { each.play(effect, {.volume = 4}); },  // Into the limiter.
      [&](Mixer& each) { each.setVolume(Bus::Music, 0.5F, 0.1); },
      [&](Mixer& each) { each.playMusic(streamed, {.crossfade = 0.1}); },
      [&](Mixer& each) { each.music().setPaused(true); },
      [&](Mixer& each) { each.music().setPaused(false); },
      [&](Mixer& each) { each.music().setTime(0.65); },
      [&](Mixer& each) { each.music().setPitch(3); },
      [&](Mixer& each) { each.setDucking(); },
      [&](Mixer& each) { each.play(music, {.volume = 3, .time = 0.95, .bus = Bus::Speech}); },
      [&](Mixer& each) {
        for (int i = 0; i < 60; ++i) each.play(effect, {.volume = 0.05F});
      },
      [&](Mixer& each) { each.stopAll(0.02); },
  };
  for (const auto& change : changes) {
    tellBoth(change);
    passFrames(3);
    ASSERT_LT(largestGap(heard, wanted), 1e-6F) << &change - changes.data();
  }
  EXPECT_GT(std::ranges::max(heard), 0.99F);
  EXPECT_EQ(heard.back(), 0);
}

TEST_F(MixingAhead, AStallRightAfterAChangeBreaksNeitherMusicNorAnEffect) {
  tellBoth([&](Mixer& each) { each.playMusic(music); });
  tellBoth([&](Mixer& each) { each.play(effect, {.times = 5}); });
  pass(33'000);
  // What starts in the stalled frame is heard from its beginning.
  tellBoth([&](Mixer& each) { each.play(effect); });
  passFrames(3);
  pass(47'000);
  passFrames(3);
  EXPECT_LT(largestGap(heard, wanted), 1e-6F);
}

TEST_F(MixingAhead, AfterALongerStallTheMusicGoesOnWhereItStopped) {
  tellBoth([&](Mixer& each) { each.playMusic(music); });
  pass(100'000);
  const auto stop = static_cast<std::ptrdiff_t>(std::ranges::search_n(heard, 9, 0.0F).begin() - heard.begin());
  pass(kGameFrame);
  EXPECT_GT(stop, 30'000);
  EXPECT_LT(largestGap({heard.end() - kGameFrame, heard.end()}, {wanted.begin() + stop, wanted.end()}), 1e-6F);
}

TEST_F(MixingAhead, VoicesAreNotAheadOfWhatIsHeard) {
  const Voice voice = mixer.play(effect);
  passFrames(4);
  EXPECT_DOUBLE_EQ(voice.time(), 3.0 * kGameFrame / 48'000);
  passFrames(1);
  EXPECT_FALSE(voice.playing());
}

TEST_F(MixingAhead, EffectsAndAVolumeThatIsSetAgainLeaveTheQueuedMusicAlone) {
  mixer.playMusic(music);
  passFrames(2);
  pieces = {};
  for (int i = 0; i < 10; ++i) {
    mixer.setVolume(Bus::Music, 1);
    mixer.music().setPan(0, 0.1);
    mixer.play(effect);
    passFrames(1);
  }
  EXPECT_THAT(pieces, testing::ElementsAre(0, 10));
}

}  // namespace
}  // namespace butai::test

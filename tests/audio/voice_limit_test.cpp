#include <gmock/gmock.h>

#include "signals.hpp"
#include "support/allocations.hpp"

namespace butai::test {
namespace {

/// Effects are silent here, so that the level tells which music and speech is heard.
class VoiceLimit : public testing::Test {
 protected:
  static Sound level(float value) { return mono(Samples(48'000, value)); }
  std::vector<Voice> playEffects(int count, const VoiceOptions& options = {}) {
    std::vector<Voice> voices(static_cast<std::size_t>(count));
    for (Voice& voice : voices) voice = mixer.play(silence, options);
    return voices;
  }
  float heard() { return listen(mixer, 512).back(); }

  Mixer mixer;
  Sound silence = level(0);
};

TEST_F(VoiceLimit, MusicChangesAfterAnyNumberOfEffectsInAFrame) {
  mixer.playMusic(level(0.125F));
  for (const int count : {63, 64, 127, 128, 160, 1000}) {
    heard();
    EXPECT_TRUE(playEffects(count).back().playing()) << count;
    const float tune = static_cast<float>(count) / 4096;
    EXPECT_TRUE(mixer.playMusic(level(tune)).playing()) << count;
    EXPECT_EQ(heard(), tune) << count;
    EXPECT_EQ(mixer.playingCount(), 64);
  }
}

TEST_F(VoiceLimit, MusicAndSpeechStartAmongLoopsAndStopNone) {
  const std::vector<Voice> loops = playEffects(64, {.loop = true});
  EXPECT_FALSE(mixer.play(silence));
  mixer.playMusic(level(0.25F));
  mixer.play(level(0.5F), {.bus = Bus::Speech});
  EXPECT_EQ(heard(), 0.75F);
  EXPECT_EQ(std::ranges::count_if(loops, &Voice::playing), 64);
}

TEST_F(VoiceLimit, EffectsCutOffNeitherSpeechNorTheFadeOfMusic) {
  mixer.play(level(0.25F), {.bus = Bus::Speech});
  const Voice music = mixer.playMusic(level(0.5F));
  heard();
  music.stop(1000);
  for (int frame = 0; frame < 10; ++frame) {
    playEffects(300);
    heard();
    for (const Voice& voice : playEffects(60)) voice.stop(1000);
    playEffects(60);
    heard();
    for (const Voice& voice : playEffects(60)) voice.stop(1000);
    EXPECT_NEAR(heard(), 0.75F, 1e-4F) << frame;
  }
}

TEST_F(VoiceLimit, EndlessSpeechAlwaysStartsAndLeavesTheMusic) {
  mixer.playMusic(level(0.5F));
  for (int i = 0; i < 500; ++i) ASSERT_TRUE(mixer.play(silence, {.bus = i % 2 == 0 ? Bus::Speech : Bus::Music})) << i;
  EXPECT_EQ(heard(), 0.5F);
}

TEST_F(VoiceLimit, LongFadesNeverUseUpTheVoices) {
  for (int i = 0; i < 500; ++i) {
    ASSERT_TRUE(mixer.playMusic(silence, {.crossfade = 100})) << i;
    listen(mixer, 1);
  }
  mixer.playMusic(level(0.5F));
  EXPECT_EQ(heard(), 0.5F);
}

TEST_F(VoiceLimit, TheLastOfManySeeksInAFrameCounts) {
  const Voice music = mixer.playMusic(silence);
  for (int i = 1; i <= 500; ++i) music.setTime(i / 1000.0);
  EXPECT_DOUBLE_EQ(music.time(), 0.5);
}

TEST_F(VoiceLimit, ABurstAllocatesNothing) {
  const std::size_t before = allocations().calls;
  for (int i = 0; i < 500; ++i) mixer.play(silence, {.bus = i % 3 == 0 ? Bus::Speech : Bus::Effects});
  EXPECT_EQ(allocations().calls, before);
}

}  // namespace
}  // namespace butai::test

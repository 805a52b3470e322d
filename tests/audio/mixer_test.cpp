#include "butai/audio/mixer.hpp"

#include <gmock/gmock.h>

#include "signals.hpp"
#include "support/allocations.hpp"

namespace butai::test {
namespace {

using namespace std::chrono_literals;
using testing::Each;
using testing::ElementsAre;

Sound steady(float level) { return mono(Samples(48'000, level)); }

TEST(Mixer, PlaysASoundUnchangedThenEnds) {
  Mixer mixer;
  const Voice voice = mixer.play(mono({0.1F, -0.2F, 0.3F}));
  EXPECT_TRUE(voice.playing());
  EXPECT_THAT(listen(mixer, 5), ElementsAre(0.1F, -0.2F, 0.3F, 0, 0));
  EXPECT_FALSE(voice.playing());
  EXPECT_EQ(mixer.playingCount(), 0);
}

TEST(Mixer, KeepsStereoSidesApart) {
  Mixer mixer;
  mixer.play(Sound::fromSamples(Samples{0.1F, 0.2F, 0.3F, 0.4F}, 2, 48'000).value());
  Samples out(5, 9);
  mixer.render(out);
  EXPECT_THAT(out, ElementsAre(0.1F, 0.2F, 0.3F, 0.4F, 0));
}

TEST(Mixer, ALoopOfAHundredSamplesHasNoGap) {
  Samples ramp;
  for (int i = 1; i <= 100; ++i) ramp.push_back(static_cast<float>(i) / 100);
  Mixer mixer;
  mixer.play(mono(ramp), {.loop = true});
  const Samples heard = listen(mixer, 1000);
  for (std::size_t i = 0; i < heard.size(); ++i) ASSERT_EQ(heard[i], ramp[i % 100]) << i;
}

TEST(Mixer, AResampledLoopHasNoSeam) {
  Mixer mixer;
  mixer.play(mono(tone(441, 44'100, 100), 44'100), {.loop = true});
  EXPECT_LT(largestGap(listen(mixer, 5000), tone(441, 48'000, 5000), 32), 1e-4F);
}

TEST(Mixer, PlaysIntroductionRepeatsAndEnding) {
  Mixer mixer;
  mixer.play(mono({0.1F, 0.2F, 0.3F, 0.4F}), {.times = 3, .loopPoints = LoopPoints{1, 3}});
  EXPECT_THAT(listen(mixer, 9), ElementsAre(0.1F, 0.2F, 0.3F, 0.2F, 0.3F, 0.2F, 0.3F, 0.4F, 0));
}

TEST(Mixer, KeepsAToneTrueAtAnyRateAndPitch) {
  for (const int rate : {8000, 22'050, 44'100, 96'000, 192'000}) {
    for (const float pitch : {0.5F, 1.0F, 1.5F}) {
      Mixer mixer;
      mixer.play(mono(tone(1000, rate, rate / 5), rate), {.pitch = pitch});
      EXPECT_LT(largestGap(listen(mixer, 3000), tone(1000.0 * pitch, 48'000, 3000), 400), 2e-4F)
          << rate << " " << pitch;
    }
  }
}

TEST(Mixer, DropsWhatWouldAlias) {
  Mixer mixer;
  mixer.play(mono(tone(30'000, 96'000, 9600), 96'000));
  EXPECT_LT(largestGap(listen(mixer, 3000), Samples(3000), 100), 1e-3F);
}

TEST(Mixer, GivesTheSameSamplesInBlocksOfAnySize) {
  const auto heard = [](int block) {
    Mixer mixer;
    mixer.play(mono(tone(440, 44'100, 999), 44'100), {.pitch = 1.3F, .times = 2, .fadeIn = 10ms}).setPan(1, 20ms);
    Samples all;
    for (int done = 0; done < 2100; done += block) {
      for (const float sample : listen(mixer, block)) all.push_back(sample);
    }
    return all;
  };
  EXPECT_EQ(heard(7), heard(2100));
}

TEST(Mixer, AppliesVolumePanBusAndMaster) {
  Mixer mixer;
  mixer.setVolume(Bus::Music, 0.5F);
  mixer.setVolume(0.5F);
  mixer.play(steady(0.5F), {.volume = 0.5F, .pan = -1, .bus = Bus::Music});
  mixer.play(steady(0.5F), {.pan = 1});
  EXPECT_THAT(listen(mixer, 4, 0), Each(0.0625F));
  EXPECT_THAT(listen(mixer, 4, 1), Each(0.25F));
  EXPECT_EQ(mixer.volume(Bus::Music), 0.5F);
}

TEST(Mixer, ARampStartsFromAJumpMadeJustBefore) {
  Mixer mixer;
  const Voice voice = mixer.play(steady(1));
  listen(mixer, 10);
  voice.setVolume(0);
  voice.setVolume(1, 100ms);
  const Samples heard = listen(mixer, 4801);
  EXPECT_EQ(heard[0], 0);
  EXPECT_EQ(heard[2400], 0.5F);
  EXPECT_EQ(heard[4800], 1);
}

TEST(Mixer, StopsWithoutAClick) {
  Mixer mixer;
  const Voice voice = mixer.play(steady(1));
  listen(mixer, 10);
  voice.stop();
  EXPECT_FALSE(voice.playing());
  const Samples heard = listen(mixer, 300);
  for (std::size_t i = 1; i < heard.size(); ++i) ASSERT_NEAR(heard[i], heard[i - 1], 0.01F);
  EXPECT_EQ(heard[0], 1);
  EXPECT_EQ(heard[240], 0);
}

TEST(Mixer, ACrossfadeKeepsThePower) {
  Mixer mixer;
  const Voice first = mixer.playMusic(steady(0.5F));
  first.setPan(-1);
  listen(mixer, 10);
  mixer.playMusic(steady(0.5F), {.crossfade = 100ms}).setPan(1);
  Samples out(10'000);
  mixer.render(out);
  for (std::size_t i = 0; i < out.size(); i += 2) ASSERT_NEAR(std::hypot(out[i], out[i + 1]), 0.5F, 1e-5F);
  EXPECT_EQ(out[1], 0);
  EXPECT_EQ(out[9998], 0);
  EXPECT_FALSE(first.playing());
  EXPECT_TRUE(mixer.music().playing());
}

TEST(Mixer, PausesSeeksAndResumes) {
  Mixer mixer;
  const Voice voice = mixer.play(steady(1));
  listen(mixer, 4800);
  voice.setPaused(true);
  EXPECT_EQ(listen(mixer, 4800).back(), 0);
  EXPECT_DOUBLE_EQ(voice.time(), 0.105);
  voice.setTime(0.5);
  EXPECT_THAT(listen(mixer, 100), Each(0));
  EXPECT_TRUE(voice.paused());
  voice.setPaused(false);
  EXPECT_EQ(listen(mixer, 4800).back(), 1);
  EXPECT_DOUBLE_EQ(voice.time(), 0.6);
}

TEST(Mixer, ReplacingASoundKeepsPlaceAndRepeats) {
  Mixer mixer;
  const Sound old = mono(Samples(1000, 0.25F));
  const Voice voice = mixer.play(old, {.times = 3});
  listen(mixer, 1500);
  mixer.replace(old, mono(Samples(1000, 0.5F)));
  EXPECT_TRUE(voice.playing());
  const Samples heard = listen(mixer, 1501);
  EXPECT_EQ(heard[1499], 0.5F);
  EXPECT_EQ(heard[1500], 0);
}

TEST(Mixer, LimitsLoudSumsAndRecovers) {
  Mixer mixer;
  for (int i = 0; i < 8; ++i) mixer.play(mono(tone(440, 48'000, 1000)));
  EXPECT_NEAR(largestGap(listen(mixer, 24'000), Samples(24'000)), 1, 1e-6F);
  mixer.play(steady(0.5F));
  EXPECT_THAT(listen(mixer, 4), Each(0.5F));
}

TEST(Mixer, ANewVoiceTakesThePlaceOfTheOldestEffect) {
  Mixer mixer({.maxVoices = 3});
  const Sound sound = steady(0.1F);
  const Voice music = mixer.playMusic(sound);
  const Voice oldest = mixer.play(sound);
  const Voice newer = mixer.play(sound);
  const Voice newest = mixer.play(sound);
  EXPECT_THAT((std::vector{music.playing(), oldest.playing(), newer.playing(), newest.playing()}),
              ElementsAre(true, false, true, true));
  oldest.setVolume(0);
  EXPECT_EQ(newest.volume(), 1);
}

TEST(Mixer, AGroupStopsOnlyItsOwnVoices) {
  Mixer mixer;
  mixer.play(steady(0.25F));
  Voice voice;
  {
    VoiceGroup group(mixer);
    voice = group.play(steady(0.5F));
    EXPECT_THAT(listen(mixer, 2), Each(0.75F));
  }
  EXPECT_FALSE(voice.playing());
  EXPECT_EQ(listen(mixer, 300).back(), 0.25F);
}

TEST(Mixer, VoicesAndGroupsOutliveItHarmlessly) {
  auto mixer = std::make_unique<Mixer>();
  VoiceGroup group(*mixer);
  const Voice voice = group.play(steady(1));
  mixer.reset();
  voice.setVolume(0.5F);
  voice.setTime(1);
  voice.stop();
  EXPECT_FALSE(voice.playing());
  EXPECT_FALSE(group.play(steady(1)).playing());
}

TEST(Mixer, SurvivesSenselessOptions) {
  Mixer mixer;
  const float nan = std::nanf("");
  EXPECT_FALSE(mixer.play(Sound(), {.loop = true}).playing());
  EXPECT_FALSE(mixer.play(steady(1), {.times = 0}).playing());
  mixer.play(steady(1), {.volume = nan, .pan = nan, .pitch = nan, .fadeIn = nan, .time = nan});
  mixer.play(steady(1), {.time = 1e30});
  mixer.play(mono({0, 0}, 768'000), {.pitch = 1e30F, .loop = true, .loopPoints = LoopPoints{9, -4}});
  mixer.play(mono({0}, 1), {.pitch = -1});
  EXPECT_THAT(listen(mixer, 300), Each(0));
}

TEST(Mixer, PlayingAndRenderingAllocateNothing) {
  Mixer mixer({.realTime = true});
  const Sound sound = mono(tone(440, 44'100, 500), 44'100);
  Samples out(512);
  const std::size_t before = allocations().calls;
  for (int frame = 0; frame < 100; ++frame) {
    mixer.play(sound).setPan(1, 10ms);
    mixer.render(out);
    mixer.update();
  }
  EXPECT_EQ(allocations().calls, before);
}

}  // namespace
}  // namespace butai::test

#include "butai/audio/sound.hpp"

#include <atomic>
#include <thread>

#include <gmock/gmock.h>

#include "butai/audio/internal/wav.hpp"
#include "encoding.hpp"
#include "support/allocations.hpp"
#include "support/files.hpp"

namespace butai::test {
namespace {

Samples heardFrom(const Sound& sound, const VoiceOptions& options, int frames) {
  Mixer mixer;
  mixer.play(sound, options);
  return listen(mixer, frames);
}

class SoundFormat : public testing::TestWithParam<int> {};

TEST_P(SoundFormat, DecodesToTheToneWithNoPadding) {
  const Samples original = tone(440, 48'000, 12'000);
  const Result<Sound> sound = Sound::fromMemory(encoded(original, GetParam()), {}, "tone");
  ASSERT_TRUE(sound) << sound.error().message();
  EXPECT_FALSE(sound->streamed());
  EXPECT_EQ(sound->frames(), 12'000);
  const bool lossless = GetParam() == kWav || GetParam() == kFlac;
  EXPECT_LT(largestGap(heardFrom(*sound, {}, 12'000), original, 1500), lossless ? 1e-4F : 0.03F);
}

TEST_P(SoundFormat, StreamedLoopsSoundLikeDecodedOnes) {
  const Bytes content = encoded(tone(443, 48'000, 50'000), GetParam());
  const Result<Sound> streamed = Sound::fromMemory(content, {.stream = true}, "tone");
  ASSERT_TRUE(streamed) << streamed.error().message();
  EXPECT_TRUE(streamed->streamed());
  for (const LoopPoints loop : {LoopPoints{}, LoopPoints{777, 9000}, LoopPoints{31'234, 0}}) {
    const VoiceOptions options{.times = 3, .loopPoints = loop};
    // Opus does not decode to the very same samples after a seek.
    EXPECT_LT(largestGap(heardFrom(*streamed, options, 110'000),
                         heardFrom(Sound::fromMemory(content, {}, "tone").value(), options, 110'000)),
              GetParam() == kOpus ? 0.01F : 1e-5F)
        << loop.start;
  }
}

TEST_P(SoundFormat, HalfAFileIsAnErrorThatNamesIt) {
  const Bytes content = encoded(tone(440, 48'000, 48'000), GetParam());
  for (const std::size_t size : {std::size_t{0}, std::size_t{20}, content.size() / 2, content.size() * 9 / 10}) {
    for (const bool stream : {false, true}) {
      const auto sound = Sound::fromMemory(Bytes(content.data(), content.data() + size), {.stream = stream}, "half");
      ASSERT_FALSE(sound) << size << " " << stream;
      EXPECT_EQ(sound.error().file, "half");
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Each, SoundFormat, testing::Values(kWav, kFlac, kVorbis, kOpus, kMp3));

TEST(Wav, HoldsItsSamplesAfterAPlainHeader) {
  const Bytes file = audio::encodeWav(std::vector<std::int16_t>{1, -2, 258, 32767}, 2, 22'050).value();
  ASSERT_EQ(file.size(), 44U + 8U);
  EXPECT_EQ(Bytes(file.begin() + 44, file.end()), (Bytes{1, 0, 254, 255, 2, 1, 255, 127}));
  const Sound sound = Sound::fromMemory(file).value();
  EXPECT_EQ(sound.frames(), 2);
  EXPECT_EQ(sound.channels(), 2);
  EXPECT_EQ(sound.sampleRate(), 22'050);
  EXPECT_FALSE(audio::encodeWav({}, 0, 22'050));
}

TEST(Sound, ALongOneIsStreamed) {
  EXPECT_TRUE(Sound::fromMemory(encoded(Samples(std::size_t{48'000} * 11), kFlac), {}, "long").value().streamed());
}

TEST(Sound, ReadsTheLoopOfAWav) {
  const Bytes content = encoded(Samples(1000), kWav, 1, [](SNDFILE* file) {
    SF_INSTRUMENT instrument{.loop_count = 1, .loops = {{.mode = SF_LOOP_FORWARD, .start = 100, .end = 900}}};
    sf_command(file, SFC_SET_INSTRUMENT, &instrument, sizeof(instrument));
  });
  EXPECT_EQ(Sound::fromMemory(content, {}, "a").value().loopPoints(), (LoopPoints{100, 900}));
}

TEST(Sound, ReadsLoopTags) {
  for (const char* name : {"tagged.ogg", "tagged.flac"}) {
    EXPECT_EQ(Sound::load(sourcePath("tests/audio/data") + "/" + name).value().loopPoints(), (LoopPoints{100, 900}))
        << name;
  }
}

TEST(Sound, MixesSurroundDown) {
  const Samples frame = {0.1F, 0.2F, 0.1F, 0.9F, 0, 0.1F};
  Mixer mixer;
  mixer.play(Sound::fromMemory(encoded(frame, SF_FORMAT_WAV | SF_FORMAT_FLOAT, 6), {}, "5.1").value());
  Samples out(2);
  mixer.render(out);
  EXPECT_NEAR(out[0], 0.1707F, 1e-4F);
  EXPECT_NEAR(out[1], 0.3414F, 1e-4F);
}

TEST(Sound, RefusesWhatIsNoSound) {
  EXPECT_EQ(Sound::load("no such.wav").error().code, ErrorCode::NotFound);
  EXPECT_THAT(Sound::fromMemory(Bytes(100, 'x'), {}, "a.wav").error().message(),
              testing::HasSubstr("a.wav: not a WAV"));
  EXPECT_FALSE(Sound::fromMemory(encoded({std::nanf("")}, SF_FORMAT_WAV | SF_FORMAT_FLOAT), {}, "nan"));
  EXPECT_FALSE(Sound::fromSamples(Samples(3), 2, 48'000));
  EXPECT_FALSE(Sound::fromSamples(Samples(2), 2, 0));
}

TEST(Stream, DamageInTheMiddleEndsTheVoiceAndIsReported) {
  Samples samples(20'000);
  samples[10'000] = std::nanf("");
  std::vector<std::string> reported;
  Mixer mixer({.onWarning = [&](const Error& error) { reported.push_back(error.file); }});
  const Bytes content = encoded(samples, SF_FORMAT_WAV | SF_FORMAT_FLOAT);
  const Voice voice = mixer.playMusic(Sound::fromMemory(content, {.stream = true}, "bad.wav").value());
  listen(mixer, 12'000);
  mixer.update();
  EXPECT_FALSE(voice.playing());
  EXPECT_THAT(reported, testing::ElementsAre("bad.wav"));
}

TEST(Stream, InRealTimeLosesNothingAndNeverAllocatesInRender) {
  Samples ramp;
  for (int i = 1; i <= 30'000; ++i) ramp.push_back(static_cast<float>(i) / 32'768);
  Mixer mixer({.realTime = true});
  const Bytes content = encoded(ramp, SF_FORMAT_WAV | SF_FORMAT_FLOAT);
  const Voice voice = mixer.play(Sound::fromMemory(content, {.stream = true}, "ramp").value(), {.times = 6});

  Samples out(512);
  std::size_t heard = 0;
  const std::size_t before = allocations().calls;
  while (voice.playing()) {
    mixer.render(out);
    // This listens faster than any device, so it meets silence while the stream catches up.
    if (out[0] == 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    for (std::size_t i = 0; i < out.size() && out[i] != 0; i += 2) ASSERT_EQ(out[i], ramp[heard++ % ramp.size()]);
  }
  EXPECT_EQ(allocations().calls, before);
  EXPECT_EQ(heard, ramp.size() * 6);
}

TEST(Stream, TheGameMayDoAnythingWhileAnotherThreadRenders) {
  const Bytes content = encoded(tone(440, 48'000, 4000), kFlac);
  Mixer mixer({.maxVoices = 4, .realTime = true});
  std::atomic<bool> done = false;
  std::atomic<int> blocks = 0;
  std::size_t allocated = 0;
  std::thread device([&] {
    Samples out(256);
    const std::size_t before = allocations().calls;
    for (; !done; blocks.fetch_add(1, std::memory_order_relaxed)) mixer.render(out);
    allocated = allocations().calls - before;
  });
  for (int i = 0; i < 100 || blocks.load(std::memory_order_relaxed) < 500; ++i) {
    // Each sound is dropped while it plays.
    const Sound sound = Sound::fromMemory(content, {.stream = i % 2 == 0}, "tone").value();
    const Voice voice = i % 5 == 0 ? mixer.playMusic(sound, {.crossfade = 0.01}) : mixer.play(sound, {.pitch = 1.1F});
    voice.setVolume(0.5F, 0.01);
    voice.setTime(voice.time() + 0.01);
    mixer.setVolume(Bus::Effects, 0.5F);
    mixer.replace(sound, mono(Samples(100)));
    mixer.update();
    EXPECT_LE(mixer.playingCount(), 4);
  }
  done = true;
  device.join();
  EXPECT_EQ(allocated, 0U);
}

}  // namespace
}  // namespace butai::test

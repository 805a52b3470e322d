#include <gmock/gmock.h>

#include "audio/loop_tags.hpp"
#include "signals.hpp"
#include "support/files.hpp"

namespace butai::test {
namespace {

using namespace std::string_literals;

std::string soundFile(const std::string& name) { return readText(sourcePath("tests/audio/data/" + name)); }

Result<Sound> soundOf(std::string_view content, bool stream = false) {
  return Sound::fromMemory(Bytes(content.begin(), content.end()), {.stream = stream}, "sound");
}

std::string bareMp3() { return soundFile("mp3_leading_zeros.mp3").substr(417); }

/// An ID3 tag that states `size` bytes, of under 128, and has `filled`.
std::string id3Tag(char size, std::size_t filled) { return "ID3\x03\0\0\0\0\0"s + size + std::string(filled, 'x'); }

class OddSound : public testing::TestWithParam<const char*> {};

TEST_P(OddSound, LastsAboutASecondAndLoopsWhetherStreamedOrNot) {
  for (const bool stream : {false, true}) {
    const Result<Sound> sound = soundOf(soundFile(GetParam()), stream);
    ASSERT_TRUE(sound) << sound.error().message();
    EXPECT_NEAR(sound->duration(), 1.02, 0.03);
    Mixer mixer({.onWarning = [](const Error& error) { ADD_FAILURE() << error.message(); }});
    const Voice voice = mixer.playMusic(*sound);
    listen(mixer, 120'000);
    mixer.update();
    EXPECT_TRUE(voice.playing());
    EXPECT_GT(std::ranges::max(listen(mixer, 1000)), 0.2F);
  }
}

INSTANTIATE_TEST_SUITE_P(Each, OddSound,
                         testing::Values("mp3_leading_zeros.mp3", "mp3_padding_after_id3.mp3", "wav_libmp3lame.wav",
                                         "ogg_length_slightly_over.ogg", "wav_data_size_2_over.wav"));

TEST(SoundContainer, WhatLiesBeforeAnMp3sFirstFrameChangesNothing) {
  const std::int64_t frames = soundOf(bareMp3()).value().frames();
  EXPECT_EQ(frames, 40 * 1152);
  for (const std::string& before : {std::string(100'000, '\0'), id3Tag(20, 20) + id3Tag(5, 5), id3Tag(20, 9000),
                                    std::string(9, '\0') + id3Tag(20, 20), "half of a frame \xFF"s}) {
    const Result<Sound> sound = soundOf(before + bareMp3());
    ASSERT_TRUE(sound) << before.size() << " " << sound.error().message();
    EXPECT_EQ(sound->frames(), frames) << before.size();
  }
}

TEST(SoundContainer, AnId3TagMayLieBeforeAnyFormat) {
  for (const char* name : {"tagged.ogg", "tagged.flac"}) {
    EXPECT_EQ(soundOf(id3Tag(20, 20) + soundFile(name)).value().loopPoints(), (LoopPoints{100, 900})) << name;
  }
}

TEST(SoundContainer, FlacInOggIsFlac) {
  const Sound bare = soundOf(soundFile("tagged.flac")).value();
  for (const bool stream : {false, true}) {
    const Sound wrapped = soundOf(soundFile("flac_in.ogg"), stream).value();
    EXPECT_EQ(wrapped.frames(), bare.frames());
    EXPECT_EQ(wrapped.loopPoints(), (LoopPoints{100, 900}));
  }
}

TEST(SoundContainer, AnMp4IsNamedWhateverItsExtension) {
  EXPECT_THAT(soundOf("\0\0\0 ftypM4A "s).error().message(), testing::HasSubstr("convert it to Ogg"));
}

TEST(SoundContainer, OtherFilesAreNotTakenForSounds) {
  EXPECT_FALSE(Sound::recognizes(Bytes(5000, 0)));
  EXPECT_FALSE(Sound::recognizes(Bytes(5000, 0xFF)));
  for (const char* name : {"assets/fox/fox.png", "assets/models/kit.glb", "tests/text/data/squares.ttf"}) {
    EXPECT_FALSE(Sound::recognizes(asBytes(readText(sourcePath(name))))) << name;
  }
}

TEST(SoundContainer, AWavMayLackALittleAndNoMore) {
  const std::string wav = soundFile("wav_data_size_2_over.wav");
  EXPECT_EQ(soundOf(wav.substr(0, wav.size() - 42)).value().frames(), 44'078);
  EXPECT_EQ(soundOf(wav.substr(0, wav.size() - 2000)).value().frames(), 43'099);
  EXPECT_THAT(soundOf(wav.substr(0, wav.size() - 6000)).error().cause, testing::HasSubstr("cut off"));
}

TEST(LoopTags, AreReadWithUnderscoresAndAsTimes) {
  for (const char* name : {"loop_underscore.ogg", "loop_as_time.ogg"}) {
    EXPECT_EQ(soundOf(soundFile(name)).value().loopPoints(), (LoopPoints{11'025, 33'075})) << name;
  }
}

TEST(LoopTags, HaveManySpellings) {
  const auto loopOf = [](const std::vector<std::string>& tags) { return audio::taggedLoop(tags, 1000); };
  EXPECT_EQ(loopOf({"Loop-Start= 5 ", "loop_length=10", "LOOPEND=7"}), (LoopPoints{5, 15}));
  EXPECT_EQ(loopOf({"LOOP_BEGIN=:20", "LOOP END=1:02:03.5"}), (LoopPoints{20'000, 3'723'500}));
  EXPECT_EQ(loopOf({"LOOPPOINT=0.25"}), (LoopPoints{250, 0}));
  EXPECT_EQ(loopOf({"LOOP_END=70"}), (LoopPoints{0, 70}));
  EXPECT_EQ(loopOf({"TITLE=LOOPSTART=5", "LOOPSTART", "LOOPSTART=-1", "LOOPEND=1.2.3"}), std::nullopt);
  EXPECT_EQ(loopOf({"LOOPSTART=" + std::string(400, '9')}), std::nullopt);
}

}  // namespace
}  // namespace butai::test

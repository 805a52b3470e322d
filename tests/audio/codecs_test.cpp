// The browser's decoders against libsndfile.

#include <ostream>
#include <random>

#include <gmock/gmock.h>

#include "audio/container.hpp"
#include "audio/decoder.hpp"
#include "encoding.hpp"

namespace butai::test {
namespace {

Samples decodedFrom(audio::Decoder& decoder, std::int64_t first) {
  Samples all;
  Samples block(1002);
  while (const std::int64_t count = decoder.read(first, block)) {
    all.insert(all.end(), block.begin(), block.begin() + (count * decoder.channels()));
    first += count;
  }
  return all;
}

void expectDecodedAlike(ByteView content, float slack, float slackAfterSeek) {
  const auto desktop = audio::openWithSndfile(audio::soundPart(content));
  const auto browser = audio::openWithCodecs(audio::soundPart(content));
  EXPECT_EQ(browser->channels(), desktop->channels());
  EXPECT_EQ(browser->sampleRate(), desktop->sampleRate());
  EXPECT_EQ(browser->loopPoints(), desktop->loopPoints());
  const Samples wanted = decodedFrom(*desktop, 0);
  const Samples got = decodedFrom(*browser, 0);
  ASSERT_EQ(got.size(), wanted.size());
  EXPECT_LE(largestGap(got, wanted), slack);
  const std::int64_t frames = std::ssize(wanted) / desktop->channels();
  for (const std::int64_t first : {frames * 7 / 8, frames / 50, std::int64_t{0}}) {
    const Samples rest = decodedFrom(*browser, first);
    ASSERT_EQ(std::ssize(rest), (frames - first) * desktop->channels()) << first;
    EXPECT_LE(largestGap(rest, {wanted.end() - std::ssize(rest), wanted.end()}), slackAfterSeek) << first;
  }
}

/// Another note in each channel.
Samples chord(int channels, int frames) {
  Samples samples(static_cast<std::size_t>(channels) * frames);
  for (int channel = 0; channel < channels; ++channel) {
    const Samples note = tone(311.0 * (channel + 1), 48'000, frames);
    for (std::size_t i = 0; i < note.size(); ++i) samples[(i * channels) + channel] = note[i];
  }
  return samples;
}

struct Encoding {
  const char* name;
  int format, channels, rate;
  float slack;

  friend std::ostream& operator<<(std::ostream& out, const Encoding& encoding) { return out << encoding.name; }
};

class Codec : public testing::TestWithParam<Encoding> {
 protected:
  static Bytes fileOf(int frames) {
    const Encoding& encoding = GetParam();
    return encoded(chord(encoding.channels, frames), encoding.format, encoding.channels, nullptr, encoding.rate);
  }
};

TEST_P(Codec, GivesTheLengthAndSamplesOfTheDesktop) {
  // Opus does not decode to the very same samples after a seek.
  const float slack = GetParam().slack;
  for (const int frames : {700, 30'001}) {
    expectDecodedAlike(fileOf(frames), slack, GetParam().format == kOpus ? 0.01F : slack);
  }
}

TEST_P(Codec, ADamagedFilePlaysOrIsAnErrorThatNamesIt) {
  const Bytes whole = fileOf(3000);
  std::minstd_rand random(static_cast<unsigned>(whole.size()));
  for (int round = 0; round < 40; ++round) {
    Bytes content = whole;
    const std::size_t reach = round % 2 == 0 ? std::min<std::size_t>(100, content.size()) : content.size();
    for (int i = 0; i < 3; ++i) content[random() % reach] = static_cast<std::uint8_t>(random());
    const Result<Sound> sound = Sound::fromMemory(content, {.stream = round % 4 < 2}, "damaged");
    if (sound) {
      EXPECT_LT(sound->frames(), 100'000) << round;
    } else {
      EXPECT_EQ(sound.error().file, "damaged") << round;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Each, Codec,
                         testing::ValuesIn(std::to_array<Encoding>({
                             {"Wav8", SF_FORMAT_WAV | SF_FORMAT_PCM_U8, 1, 8000, 0},
                             {"Wav16", kWav, 2, 44'100, 0},
                             {"Wav24Surround", SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, 6, 96'000, 0},
                             {"Wav32", SF_FORMAT_WAV | SF_FORMAT_PCM_32, 1, 768'000, 0},
                             {"WavDouble", SF_FORMAT_WAV | SF_FORMAT_DOUBLE, 2, 48'000, 0},
                             {"WavALaw", SF_FORMAT_WAV | SF_FORMAT_ALAW, 1, 8000, 0},
                             {"WavULaw", SF_FORMAT_WAV | SF_FORMAT_ULAW, 2, 8000, 0},
                             {"WavImaAdpcm", SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM, 2, 22'050, 0},
                             {"WavMsAdpcm", SF_FORMAT_WAV | SF_FORMAT_MS_ADPCM, 2, 44'100, 0},
                             {"WavMsAdpcmMono", SF_FORMAT_WAV | SF_FORMAT_MS_ADPCM, 1, 11'025, 0},
                             {"Flac16", kFlac, 2, 44'100, 0},
                             {"Flac24Surround", SF_FORMAT_FLAC | SF_FORMAT_PCM_24, 6, 48'000, 0},
                             {"Vorbis", kVorbis, 2, 44'100, 0},
                             {"VorbisSurround", kVorbis, 6, 48'000, 0},
                             {"Opus", kOpus, 2, 48'000, 0},
                             {"OpusSpeech", kOpus, 1, 16'000, 0},
                             {"OpusSurround", kOpus, 6, 24'000, 0},
                             {"Mp3", kMp3, 2, 44'100, 1e-5F},
                             {"Mpeg2", kMp3, 1, 22'050, 1e-5F},
                             {"Mpeg25", kMp3, 2, 8000, 1e-5F},
                         })),
                         testing::PrintToStringParamName());

Bytes dataFile(const std::string& name) { return diskFiles().read(sourcePath("tests/audio/data/" + name)).value(); }

TEST(Codecs, OddFilesSoundAsOnTheDesktop) {
  for (const char* name : {"loop_as_time.ogg", "mp3_leading_zeros.mp3", "mp3_padding_after_id3.mp3", "tagged.flac",
                           "wav_data_size_2_over.wav", "wav_libmp3lame.wav"}) {
    SCOPED_TRACE(name);
    expectDecodedAlike(dataFile(name), 1e-5F, 1e-5F);
  }
}

TEST(Codecs, ATagAfterAnMp3TakesNothingFromIt) {
  Bytes content = dataFile("mp3_leading_zeros.mp3");
  content.insert(content.end(), {'T', 'A', 'G'});
  content.resize(content.size() + 125, 0xFF);
  expectDecodedAlike(content, 1e-5F, 1e-5F);
}

TEST(Codecs, AFileWhoseWriterCouldNotGoBackIsReadToItsEnd) {
  Bytes wav = encoded(chord(2, 5000), kWav, 2);
  std::fill_n(wav.begin() + 4, 4, 0xFF);
  std::fill_n(wav.begin() + 40, 4, 0xFF);
  expectDecodedAlike(wav, 0, 0);
  std::fill_n(wav.begin() + 4, 4, 0);
  std::fill_n(wav.begin() + 40, 4, 0);
  wav[4] = 8;
  expectDecodedAlike(wav, 0, 0);
  Bytes flac = encoded(chord(2, 9000), kFlac, 2);
  std::fill_n(flac.begin() + 22, 4, 0);
  expectDecodedAlike(flac, 0, 0);
}

TEST(Codecs, ARareEncodingIsRefusedByName) {
  const Result<Sound> sound = Sound::fromMemory(encoded(chord(1, 900), SF_FORMAT_WAV | SF_FORMAT_GSM610), {}, "a.wav");
  EXPECT_EQ(sound.error().code, ErrorCode::Unsupported);
  EXPECT_THAT(sound.error().message(), testing::ContainsRegex("a.wav.*0x0031.*convert"));
}

}  // namespace
}  // namespace butai::test

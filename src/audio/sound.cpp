#include "butai/audio/sound.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "audio/container.hpp"
#include "audio/decoder.hpp"
#include "audio/sound_data.hpp"
#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/letter_case.hpp"
#include "butai/core/limits.hpp"

namespace butai {
namespace {

constexpr std::int64_t kStreamAboveSeconds = 10;
constexpr std::size_t kMostSamples = limits::kFileBytes / sizeof(float);

void checkSampleRate(int rate, ErrorCode code) {
  if (rate < 1 || rate > 768'000) throw Failure({.code = code, .cause = "the sample rate is not from 1 to 768,000 Hz"});
}

/// Decodes from `first` to the end, keeping the samples if there is a place for them, and returns the sound's length.
std::int64_t decodeFrom(audio::Decoder& decoder, std::int64_t first, std::vector<float>* samples) {
  std::array<float, 4096> block{};
  std::int64_t frames = first;
  while (const std::int64_t count = decoder.read(frames, block)) {
    frames += count;
    if (samples == nullptr) continue;
    samples->insert(samples->end(), block.data(), block.data() + (count * decoder.channels()));
    if (samples->size() > kMostSamples) {
      throw Failure({.code = ErrorCode::LimitExceeded,
                     .cause = "the decoded sound is larger than 256 MiB",
                     .remedy = "stream it"});
    }
  }
  const std::int64_t slack = std::min(audio::Decoder::kLengthSlack, frames);
  if (decoder.statesLength() && decoder.frames() - frames > slack) audio::failCutOff();
  return frames;
}

/// The length of a sound that is to be streamed, after making sure that its end is there.
std::int64_t checkedLength(audio::Decoder& decoder) {
  constexpr std::int64_t kTail = 2 * audio::Decoder::kLengthSlack;
  return decodeFrom(decoder, decoder.statesLength() ? std::max<std::int64_t>(decoder.frames() - kTail, 0) : 0, nullptr);
}

const std::shared_ptr<const audio::SoundData>& silence() {
  static const auto kSilence = std::make_shared<const audio::SoundData>();
  return kSilence;
}

}  // namespace

Sound::Sound() : data_(silence()) {}
Sound::Sound(std::shared_ptr<const audio::SoundData> data) : data_(std::move(data)) {}

Result<Sound> Sound::load(std::string_view path, const SoundOptions& options) {
  const FileSource& files = options.files != nullptr ? *options.files : diskFiles();
  return readInAnyCase(files, path).and_then([&](Bytes&& content) {
    return fromMemory(std::move(content), options, path);
  });
}

Result<Sound> Sound::fromMemory(Bytes content, const SoundOptions& options, std::string_view file) {
  return guarded(file, [&] {
    const ByteView part = audio::soundPart(content);
    if (audio::endsEarly(part)) audio::failCutOff();
    if (Bytes flac = audio::flacInOgg(part); !flac.empty()) content = std::move(flac);
    auto data = std::make_shared<audio::SoundData>();
    const auto decoder = audio::Decoder::open(content);
    checkSampleRate(decoder->sampleRate(), ErrorCode::Unsupported);
    data->file = file;
    data->channels = decoder->channels();
    data->sampleRate = decoder->sampleRate();
    const bool stream = options.stream.value_or(decoder->frames() > kStreamAboveSeconds * decoder->sampleRate());
    data->frames = stream ? checkedLength(*decoder) : decodeFrom(*decoder, 0, &data->samples);
    data->samples.shrink_to_fit();
    data->loop = audio::fitted(decoder->loopPoints().value_or(LoopPoints{}), data->frames);
    if (stream) data->encoded = std::move(content);
    data->openDecoder = audio::Decoder::open;
    return Sound(std::move(data));
  });
}

Result<Sound> Sound::fromSamples(std::span<const float> samples, int channels, int sampleRate) {
  return guarded({}, [&] {
    checkSampleRate(sampleRate, ErrorCode::InvalidArgument);
    if ((channels != 1 && channels != 2) || std::ssize(samples) % channels != 0) {
      throw Failure({.code = ErrorCode::InvalidArgument, .cause = "samples must be whole frames of 1 or 2 channels"});
    }
    if (!std::ranges::all_of(samples, [](float sample) { return std::isfinite(sample); })) {
      throw Failure({.code = ErrorCode::InvalidArgument, .cause = "a sample is not a finite number"});
    }
    const std::int64_t frames = std::ssize(samples) / channels;
    return Sound(std::make_shared<audio::SoundData>(audio::SoundData{.channels = channels,
                                                                     .sampleRate = sampleRate,
                                                                     .frames = frames,
                                                                     .loop = {0, frames},
                                                                     .samples = {samples.begin(), samples.end()}}));
  });
}

int Sound::channels() const { return data_->channels; }
int Sound::sampleRate() const { return data_->sampleRate; }
std::int64_t Sound::frames() const { return data_->frames; }
Seconds Sound::duration() const { return static_cast<double>(data_->frames) / data_->sampleRate; }
bool Sound::streamed() const { return data_->streamed(); }
LoopPoints Sound::loopPoints() const { return data_->loop; }

}  // namespace butai

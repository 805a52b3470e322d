#include "app/audio_output.hpp"

#include <algorithm>
#include <cmath>

#include "butai/audio/internal/wav.hpp"
#include "butai/core/internal/optional_library.hpp"

namespace butai {
namespace {

constexpr int kStereo = 2;

}  // namespace

AudioOutput::AudioOutput(Assets& assets, Mode mode)
    : assets_(&assets),
      mode_(mode),
      mixer_({.realTime = mode == Mode::Device && SoundDevice::hasThread(),
              .onWarning = [&assets](const Error& error) { assets.warn(error); }}),
      audio_(assets, mixer_) {}

void AudioOutput::update(Seconds elapsed) {
  audio_.update(elapsed);
  mixer_.update();
  if (mode_ == Mode::Device && !device_ && mixer_.playingCount() > 0) openDevice();
  lastMixed_.clear();
  if (!device_ || !device_->keepPlaying()) mixHere(elapsed);
}

void AudioOutput::openDevice() {
  Result<std::unique_ptr<SoundDevice>> opened = SoundDevice::open(mixer_);
  if (opened) {
    device_ = std::move(*opened);
    return;
  }
  mode_ = Mode::Silent;
  assets_->warn({.code = ErrorCode::DeviceFailed,
                 .cause = "there is no sound device, so the game is silent: " + opened.error().cause});
}

void AudioOutput::mixHere(Seconds elapsed) {
  const double mostAtOnce = 10.0 * mixer_.sampleRate();
  // The slack keeps a frame of 1/60 s at exactly 800 samples, and the room keeps other lengths from allocating.
  for (owedFrames_ += elapsed * mixer_.sampleRate(); owedFrames_ > 0.999;) {
    const double frames = std::min(std::floor(owedFrames_ + 0.001), mostAtOnce);
    owedFrames_ -= frames;
    lastMixed_.reserve(static_cast<std::size_t>(mixer_.sampleRate()));
    lastMixed_.resize(static_cast<std::size_t>(frames) * kStereo);
    mixer_.render(lastMixed_);
    if (mode_ != Mode::Recorded) continue;
    for (const float sample : lastMixed_) recording_.push_back(static_cast<std::int16_t>(std::lround(sample * 32767)));
  }
}

Result<> AudioOutput::save(std::string_view path) const {
  return guarded(path, [&] {
    const Result<Bytes> wav =
        BUTAI_IF_BUILT(BUTAI_WITH_SNDFILE, "WAV sounds", audio::encodeWav(recording_, kStereo, mixer_.sampleRate()));
    valueOrThrow(writeFile(path, valueOrThrow(wav)));
  });
}

}  // namespace butai

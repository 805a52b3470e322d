#include "app/audio_output.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <SDL3/SDL_audio.h>
#include <SDL3/SDL_init.h>

#include "butai/audio/internal/wav.hpp"
#include "butai/core/internal/optional_library.hpp"

namespace butai {
namespace {

constexpr int kStereo = 2;

/// Runs on SDL's audio thread. No other thread uses the stream while it plays, so SDL's lock on it is never waited for.
void SDLCALL feedDevice(void* mixer, SDL_AudioStream* stream, int wantedBytes, int /*totalBytes*/) {
  constexpr int kFrameBytes = kStereo * sizeof(float);
  constexpr int kChunkFrames = 512;
  std::array<float, std::size_t{kChunkFrames} * kStereo> samples;
  for (int left = (wantedBytes + kFrameBytes - 1) / kFrameBytes; left > 0; left -= kChunkFrames) {
    const int frames = std::min(left, kChunkFrames);
    static_cast<Mixer*>(mixer)->render(std::span(samples).first(static_cast<std::size_t>(frames) * kStereo));
    SDL_PutAudioStreamData(stream, samples.data(), frames * kFrameBytes);
  }
}

}  // namespace

AudioOutput::AudioOutput(Assets& assets, Mode mode)
    : assets_(&assets),
      mode_(mode),
      mixer_({.realTime = mode == Mode::Device, .onWarning = [&assets](const Error& error) { assets.warn(error); }}),
      audio_(assets, mixer_) {}

AudioOutput::~AudioOutput() {
  if (stream_ == nullptr) return;
  SDL_DestroyAudioStream(stream_);  // It returns once the audio thread is done with the mixer.
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void AudioOutput::update(Seconds elapsed) {
  audio_.update(elapsed);
  mixer_.update();
  if (mode_ == Mode::Device && stream_ == nullptr && mixer_.playingCount() > 0) openDevice();
  if (stream_ == nullptr) mixHere(elapsed);
}

void AudioOutput::openDevice() {
  const SDL_AudioSpec format{SDL_AUDIO_F32, kStereo, mixer_.sampleRate()};
  const bool started = SDL_InitSubSystem(SDL_INIT_AUDIO);
  if (started) stream_ = SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &format, feedDevice, &mixer_);
  if (stream_ != nullptr) {
    lastMixed_.clear();
    SDL_ResumeAudioStreamDevice(stream_);
    return;
  }
  const std::string cause = SDL_GetError();
  if (started) SDL_QuitSubSystem(SDL_INIT_AUDIO);
  mode_ = Mode::Silent;
  assets_->warn(
      {.code = ErrorCode::DeviceFailed, .cause = "there is no sound device, so the game is silent: " + cause});
}

void AudioOutput::mixHere(Seconds elapsed) {
  const double mostAtOnce = 10.0 * mixer_.sampleRate();
  lastMixed_.clear();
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

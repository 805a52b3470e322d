#include "app/audio_output.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <SDL3/SDL_audio.h>
#include <SDL3/SDL_init.h>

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

void appendLittleEndian(Bytes& out, std::size_t value, int size) {
  for (int i = 0; i < size; ++i) out.push_back(static_cast<std::uint8_t>(value >> (8 * i)));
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
    for (const float sample : lastMixed_) {
      appendLittleEndian(recording_, static_cast<std::size_t>(std::lround(sample * 32767)), 2);
    }
  }
}

Result<> AudioOutput::save(std::string_view path) const {
  constexpr std::size_t kFrameBytes = 4;
  constexpr std::size_t kPcm = 1;
  const auto rate = static_cast<std::size_t>(mixer_.sampleRate());
  Bytes file;
  const auto tag = [&](std::string_view name, std::size_t size) {
    for (const char letter : name) file.push_back(static_cast<std::uint8_t>(letter));
    appendLittleEndian(file, std::min<std::size_t>(size, UINT32_MAX), 4);
  };
  tag("RIFF", 36 + recording_.size());
  tag("WAVEfmt ", 16);
  appendLittleEndian(file, kPcm, 2);
  appendLittleEndian(file, kStereo, 2);
  appendLittleEndian(file, rate, 4);
  appendLittleEndian(file, rate * kFrameBytes, 4);
  appendLittleEndian(file, kFrameBytes, 2);
  appendLittleEndian(file, 16, 2);
  tag("data", recording_.size());
  file.insert(file.end(), recording_.begin(), recording_.end());
  return writeFile(path, file);
}

}  // namespace butai

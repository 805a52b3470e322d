#include "app/sound_device.hpp"

#include <algorithm>
#include <array>

#include <SDL3/SDL_audio.h>
#include <SDL3/SDL_init.h>

namespace butai {
namespace {

constexpr int kDeviceChannels = 2;

/// Runs on SDL's audio thread. No other thread uses the stream while it plays, so SDL's lock on it is never waited for.
void SDLCALL feedDevice(void* mixer, SDL_AudioStream* stream, int wantedBytes, int /*totalBytes*/) {
  constexpr int kFrameBytes = kDeviceChannels * sizeof(float);
  constexpr int kChunkFrames = 512;
  std::array<float, std::size_t{kChunkFrames} * kDeviceChannels> samples;
  for (int left = (wantedBytes + kFrameBytes - 1) / kFrameBytes; left > 0; left -= kChunkFrames) {
    const int frames = std::min(left, kChunkFrames);
    static_cast<Mixer*>(mixer)->render(std::span(samples).first(static_cast<std::size_t>(frames) * kDeviceChannels));
    SDL_PutAudioStreamData(stream, samples.data(), frames * kFrameBytes);
  }
}

class SdlSoundDevice final : public SoundDevice {
 public:
  explicit SdlSoundDevice(SDL_AudioStream* stream) : stream_(stream) { SDL_ResumeAudioStreamDevice(stream); }
  SdlSoundDevice(const SdlSoundDevice&) = delete;
  SdlSoundDevice& operator=(const SdlSoundDevice&) = delete;
  ~SdlSoundDevice() override {
    SDL_DestroyAudioStream(stream_);  // It returns once the audio thread is done with the mixer.
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
  }

  bool keepPlaying() override { return true; }

 private:
  SDL_AudioStream* stream_;
};

}  // namespace

bool SoundDevice::hasThread() { return true; }

Result<std::unique_ptr<SoundDevice>> SoundDevice::open(Mixer& mixer) {
  const SDL_AudioSpec format{SDL_AUDIO_F32, kDeviceChannels, mixer.sampleRate()};
  const bool started = SDL_InitSubSystem(SDL_INIT_AUDIO);
  SDL_AudioStream* stream =
      started ? SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &format, feedDevice, &mixer) : nullptr;
  if (stream != nullptr) return std::make_unique<SdlSoundDevice>(stream);
  Error error{.code = ErrorCode::DeviceFailed, .cause = SDL_GetError()};
  if (started) SDL_QuitSubSystem(SDL_INIT_AUDIO);
  return failure(std::move(error));
}

}  // namespace butai

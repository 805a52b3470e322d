// Web Audio. web/page/sound.js is the other side.

#include "app/sound_device.hpp"

#include <optional>

#include "butai/audio/internal/mix_ahead.hpp"
#include "butai/core/internal/page.hpp"

BUTAI_FROM_PAGE("sound", "open") bool openPageSound(void* device, int sampleRate, std::size_t overlap);
BUTAI_FROM_PAGE("sound", "close") void closePageSound(void* device);
BUTAI_FROM_PAGE("sound", "keepPlaying") bool keepPageSoundPlaying();
BUTAI_FROM_PAGE("sound", "queue")
void queuePageSound(int layer, std::size_t start, const float* samples, std::size_t count);

namespace butai {
namespace {

class PageSoundDevice final : public SoundDevice {
 public:
  explicit PageSoundDevice(Mixer& mixer) : mixer_(&mixer) {}
  PageSoundDevice(const PageSoundDevice&) = delete;
  PageSoundDevice& operator=(const PageSoundDevice&) = delete;
  ~PageSoundDevice() override { closePageSound(this); }

  bool keepPlaying() override {
    const bool plays = keepPageSoundPlaying();
    if (!plays) ahead_.reset();
    return plays;
  }

  void mix(std::size_t playedFrames) {
    if (!ahead_) ahead_.emplace(*mixer_, queue);
    ahead_->update(playedFrames);
  }

 private:
  static void queue(const audio::MixAhead::Piece& piece) {
    queuePageSound(static_cast<int>(piece.layer), piece.start, piece.samples.data(), piece.samples.size());
  }

  Mixer* mixer_;
  std::optional<audio::MixAhead> ahead_;
};

}  // namespace

bool SoundDevice::hasThread() { return false; }

Result<std::unique_ptr<SoundDevice>> SoundDevice::open(Mixer& mixer) {
  auto device = std::make_unique<PageSoundDevice>(mixer);
  if (openPageSound(device.get(), mixer.sampleRate(), audio::MixAhead::kOverlap)) return device;
  return failure({.code = ErrorCode::DeviceFailed, .cause = "the browser has no Web Audio, or another App has it"});
}

}  // namespace butai

BUTAI_FOR_PAGE("butai_mixSound") void mixPageSound(void* device, std::size_t playedFrames) {
  static_cast<butai::PageSoundDevice*>(device)->mix(playedFrames);
}

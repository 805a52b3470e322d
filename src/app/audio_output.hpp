#pragma once

#include <memory>
#include <span>
#include <vector>

#include "app/sound_device.hpp"
#include "butai/scene/audio.hpp"

namespace butai {

/// The App's mixer, and where its samples go: to a sound device, or else into a buffer, in step with the game's time.
class AudioOutput {
 public:
  enum class Mode : std::uint8_t {
    Device,  ///< It is opened at the first sound, so a silent program never asks for one.
    Silent,
    Recorded,  ///< Silent, and all samples are kept.
  };

  AudioOutput(Assets& assets, Mode mode);

  /// Call it after the game's update.
  void update(Seconds elapsed);
  /// Writes what was recorded as a WAV file.
  [[nodiscard]] Result<> save(std::string_view path) const;

  [[nodiscard]] Mixer& mixer() { return mixer_; }
  [[nodiscard]] Audio& audio() { return audio_; }
  [[nodiscard]] std::span<const float> lastMixed() const { return lastMixed_; }

 private:
  void openDevice();
  void mixHere(Seconds elapsed);

  Assets* assets_;
  Mode mode_;
  Mixer mixer_;
  Audio audio_;
  std::unique_ptr<SoundDevice> device_;
  double owedFrames_ = 0;
  std::vector<float> lastMixed_;
  std::vector<std::int16_t> recording_;
};

}  // namespace butai

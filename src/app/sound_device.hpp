#pragma once

#include <memory>

#include "butai/audio/mixer.hpp"

namespace butai {

/// Takes a mixer's samples to the speakers. Each platform has its own.
class SoundDevice {
 public:
  /// Whether it mixes on a thread of its own.
  [[nodiscard]] static bool hasThread();
  /// The mixer must outlive the device.
  [[nodiscard]] static Result<std::unique_ptr<SoundDevice>> open(Mixer& mixer);
  virtual ~SoundDevice() = default;

  /// Call it once a frame. False while it may not play, and then the caller is to move the mixer on.
  virtual bool keepPlaying() = 0;
};

}  // namespace butai

#pragma once

#include <string>
#include <vector>

#include "butai/audio/sound.hpp"

namespace butai::audio {

class Decoder;

struct SoundData {
  static const std::shared_ptr<const SoundData>& of(const Sound& sound) { return sound.data_; }

  [[nodiscard]] bool streamed() const { return !encoded.empty(); }

  std::string file;
  int channels = 1;
  int sampleRate = 48'000;
  std::int64_t frames = 0;
  LoopPoints loop;
  std::vector<float> samples;  ///< Interleaved; empty if streamed.
  Bytes encoded;               ///< The file; empty unless streamed.
  /// For `encoded`. The mixer calls it through this, so that a game which loads no sound links no decoder.
  std::unique_ptr<Decoder> (*openDecoder)(ByteView) = nullptr;
};

/// Loop points that lie within a sound and are not empty, or else the whole sound.
[[nodiscard]] inline LoopPoints fitted(LoopPoints loop, std::int64_t frames) {
  if (loop.end <= 0 || loop.end > frames) loop.end = frames;
  if (loop.start < 0 || loop.start >= loop.end) return {0, frames};
  return loop;
}

}  // namespace butai::audio

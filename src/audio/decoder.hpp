#pragma once

#include <memory>
#include <mutex>

#include "butai/audio/sound.hpp"

namespace butai::audio {

/// libsndfile keeps the outcome of opening in globals of its own.
inline std::mutex openingMutex;

/// Reads a sound file in memory, giving one or two channels. It throws Failure.
class Decoder {
 public:
  /// Encoders misstate a length by up to a block or two of frames. A sound that lacks more is cut off.
  static constexpr std::int64_t kLengthSlack = 4096;

  /// The content must outlive the decoder.
  [[nodiscard]] static std::unique_ptr<Decoder> open(ByteView content);
  virtual ~Decoder() = default;

  [[nodiscard]] virtual int channels() const = 0;
  [[nodiscard]] virtual int sampleRate() const = 0;
  /// What the file claims, which may be more than it holds.
  [[nodiscard]] virtual std::int64_t frames() const = 0;
  /// False where `frames` is only an estimate.
  [[nodiscard]] virtual bool statesLength() const = 0;
  [[nodiscard]] virtual std::optional<LoopPoints> loopPoints() const = 0;

  /// Reads interleaved frames from `first` on, and returns how many; fewer than fit only at the end of the audio.
  virtual std::int64_t read(std::int64_t first, std::span<float> samples) = 0;
};

/// Takes what `soundPart` gives.
[[nodiscard]] std::unique_ptr<Decoder> openWithSndfile(ByteView content);

/// Throws the Failure for audio that stops before its stated end.
[[noreturn]] void failCutOff();

}  // namespace butai::audio

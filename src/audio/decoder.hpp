#pragma once

#include <mutex>
#include <vector>

#include <sndfile.h>

#include "butai/audio/sound.hpp"

namespace butai::audio {

/// libsndfile keeps the outcome of opening in globals of its own.
inline std::mutex openingMutex;

/// libsndfile over bytes in memory, giving one or two channels. It throws Failure.
class Decoder {
 public:
  /// Encoders misstate a length by up to a block or two of frames. A sound that lacks more is cut off.
  static constexpr std::int64_t kLengthSlack = 4096;

  /// The content must outlive the decoder.
  explicit Decoder(ByteView content);
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;

  [[nodiscard]] int channels() const { return info_.channels == 1 ? 1 : 2; }
  [[nodiscard]] int sampleRate() const { return info_.samplerate; }
  /// What the file claims, which may be more than it holds.
  [[nodiscard]] std::int64_t frames() const { return info_.frames; }
  /// False where `frames` is only an estimate.
  [[nodiscard]] bool statesLength() const;
  /// Throws if audio that ends at this frame is cut off.
  void checkEnd(std::int64_t end) const;
  [[nodiscard]] std::optional<LoopPoints> loopPoints() const;

  /// Reads interleaved frames from `first` on, and returns how many; fewer than fit only at the end of the audio.
  std::int64_t read(std::int64_t first, std::span<float> samples);

 private:
  [[nodiscard]] bool isMpeg() const;
  void seek(std::int64_t frame);
  std::int64_t readMixedDown(std::span<float> samples);

  ByteView content_;
  sf_count_t offset_ = 0;
  std::int64_t nextFrame_ = 0;
  SF_INFO info_{};
  std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file_{nullptr, sf_close};
  std::vector<float> surround_;
};

/// Throws the Failure for audio that stops before its stated end.
[[noreturn]] void failCutOff();

}  // namespace butai::audio

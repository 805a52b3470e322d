#pragma once

#include <memory>
#include <mutex>
#include <vector>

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

  [[nodiscard]] int channels() const { return format_.channels == 1 ? 1 : 2; }
  [[nodiscard]] int sampleRate() const { return format_.sampleRate; }
  /// What the file claims, which may be more than it holds.
  [[nodiscard]] std::int64_t frames() const { return format_.frames; }
  /// False where `frames` is only an estimate.
  [[nodiscard]] bool statesLength() const { return format_.statesLength; }
  [[nodiscard]] virtual std::optional<LoopPoints> loopPoints() const = 0;

  /// Reads interleaved frames from `first` on, and returns how many; fewer than fit only at the end of the audio.
  std::int64_t read(std::int64_t first, std::span<float> samples);

 protected:
  /// As the file has it.
  struct Format {
    int channels = 0;
    int sampleRate = 0;
    std::int64_t frames = 0;
    bool statesLength = true;
    bool hasOggOrder = false;  ///< Of its channels. Otherwise they are in WAV's.
    bool runsUp = false;       ///< Whether samples are right only some time after a seek.
  };

  [[nodiscard]] const Format& format() const { return format_; }
  void setFormat(const Format& format);

 private:
  /// Gives the next frames, with all of the file's channels, and returns how many. 0 is the end.
  virtual std::int64_t decode(float* samples, std::int64_t frames) = 0;
  /// Goes to a frame or to one before it, and returns which.
  virtual std::int64_t seekTowards(std::int64_t frame) = 0;

  std::int64_t decodeAll(float* samples, std::int64_t frames);
  void seek(std::int64_t frame);
  std::int64_t readMixedDown(std::span<float> samples);

  Format format_;
  std::int64_t nextFrame_ = 0;
  std::vector<float> surround_;
};

/// These take what `soundPart` gives. A build has at most one.
[[nodiscard]] std::unique_ptr<Decoder> openWithSndfile(ByteView content);
[[nodiscard]] std::unique_ptr<Decoder> openWithCodecs(ByteView content);

/// Throws the Failure for audio that stops before its stated end.
[[noreturn]] void failCutOff();
/// Throws the Failure for a file that a library refuses.
[[noreturn]] void failToDecode(std::string_view reason);

}  // namespace butai::audio

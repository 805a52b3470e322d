#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "butai/core/error.hpp"
#include "butai/core/files.hpp"
#include "butai/core/time.hpp"

namespace butai {

namespace audio {
struct SoundData;
}  // namespace audio

/// The part of a sound that repeats, in frames (samples of one channel) at the sound's own rate. What comes before it
/// is an introduction, and what comes after it is played once the repeats have run out.
struct LoopPoints {
  std::int64_t start = 0;
  std::int64_t end = 0;  ///< The first frame past the loop. 0 means the end of the sound.

  friend bool operator==(const LoopPoints&, const LoopPoints&) = default;
};

/// How a sound is read.
struct SoundOptions {
  /// Whether to keep the file's bytes and decode while playing. By default, sounds longer than ten seconds do.
  std::optional<bool> stream = {};
  /// Where the file comes from; the disk by default. Assets ignores it, and uses its own.
  const FileSource* files = nullptr;
};

/// Immutable audio, mono or stereo. Copies share it, and a voice keeps it alive for as long as it plays.
class Sound {
 public:
  /// A sound of no length.
  Sound();

  /// Reads WAV, Ogg (Vorbis, Opus or FLAC), FLAC or MP3, told from the content. More than two channels are mixed down
  /// to stereo. Safe on any thread.
  [[nodiscard]] static Result<Sound> load(std::string_view path, const SoundOptions& options = {});
  /// The same from memory. `file` is the name that errors give.
  [[nodiscard]] static Result<Sound> fromMemory(Bytes content, const SoundOptions& options = {},
                                                std::string_view file = {});
  /// Whether a file's content begins like one of those formats.
  [[nodiscard]] static bool recognizes(ByteView content);
  /// From interleaved samples of one or two channels, where full scale is 1.
  [[nodiscard]] static Result<Sound> fromSamples(std::span<const float> samples, int channels, int sampleRate);

  /// As it is stored. A frame is one sample of each channel.
  [[nodiscard]] int channels() const;
  [[nodiscard]] int sampleRate() const;
  [[nodiscard]] std::int64_t frames() const;
  [[nodiscard]] Seconds duration() const;
  [[nodiscard]] bool streamed() const;
  /// From a WAV's `smpl` chunk, or tags such as LOOPSTART and LOOPLENGTH or LOOP_END; otherwise the whole sound.
  [[nodiscard]] LoopPoints loopPoints() const;

  /// Whether both are copies of one sound.
  friend bool operator==(const Sound&, const Sound&) = default;

 private:
  friend struct audio::SoundData;
  explicit Sound(std::shared_ptr<const audio::SoundData> data);

  std::shared_ptr<const audio::SoundData> data_;
};

}  // namespace butai

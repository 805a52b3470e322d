#pragma once

#include <array>
#include <atomic>

#include "audio/controls.hpp"
#include "audio/looped_timeline.hpp"
#include "audio/resampler.hpp"
#include "audio/sound_data.hpp"
#include "audio/stream.hpp"
#include "butai/audio/mixer.hpp"

/// The audio thread's half of a voice. Nothing here allocates, frees or locks.
namespace butai::audio {

inline constexpr std::size_t kBlockFrames = 256;

/// What the voices of one mixer share while they are mixed.
struct MixContext {
  static constexpr std::int64_t kSourceFrames = 4096;

  int sampleRate = 0;
  bool realTime = false;
  std::int64_t jumpFrames = 0;  ///< How long a sudden change takes.
  Resampler resampler;
  std::array<std::array<float, kSourceFrames + (2 * Resampler::kReach)>, 2> source{};
  std::array<std::array<float, kBlockFrames>, 2> resampled{};
};

/// All of a voice that changes as it is mixed. Mixing a copy tells what is to come, unless the game steers it.
struct VoiceProgress {
  std::int64_t position = 0;  ///< On the timeline.
  std::uint64_t fraction = 0;
  Ramp volume = {}, left = {}, right = {}, presence = {};
  float pitch = 1;
  bool leaving = false;  ///< Its presence is going to 0.
  bool stopping = false;

  [[nodiscard]] bool hasLeft() const { return leaving && !presence.moving(); }
};

/// A place for one voice. `state` says which thread may touch the plain members.
class Playback {
 public:
  enum class State : std::uint8_t {
    Free,     ///< The game's thread may set it up.
    Playing,  ///< Both threads may read what `setUp` was given, and either may take it: to mix it, or to end it.
    Mixing,   ///< The audio thread is moving it on.
    Ended,    ///< The game's thread may clear it.
  };

  void setUp(std::shared_ptr<const SoundData> sound, std::shared_ptr<Stream> stream, const LoopedTimeline& timeline,
             std::int64_t start, Bus bus);
  void clear();

  /// Changes the state from Playing, unless the other thread has done so first.
  bool take(State next) {
    State expected = State::Playing;
    return state.load(std::memory_order_relaxed) == expected &&
           state.compare_exchange_strong(expected, next, std::memory_order_acquire);
  }

  /// Takes what the game has last posted. False if that changes nothing.
  bool followControls(const MixContext& context);
  /// Adds the next frames, at most kBlockFrames, to an interleaved stereo buffer. False once it has ended.
  bool mixInto(std::span<float> out, MixContext& context);

  [[nodiscard]] const VoiceProgress& progress() const { return progress_; }
  /// As `mixInto`, but it moves on a copy of the progress, and leaves the voice where it is.
  bool mixFrom(VoiceProgress& progress, std::span<float> out, MixContext& context);
  /// False if the next block from there lies further ahead of the voice than its stream can hold.
  [[nodiscard]] bool reaches(const VoiceProgress& progress, const MixContext& context) const;

  [[nodiscard]] const std::shared_ptr<const SoundData>& sound() const { return sound_; }
  [[nodiscard]] const Stream* stream() const { return stream_.get(); }
  [[nodiscard]] const LoopedTimeline& timeline() const { return timeline_; }
  [[nodiscard]] Bus bus() const { return bus_; }
  /// Whether the audio thread has come to it yet.
  [[nodiscard]] bool begun() const { return begun_.load(std::memory_order_relaxed); }
  /// On the timeline.
  [[nodiscard]] std::int64_t position() const { return position_.load(std::memory_order_relaxed); }

  std::atomic<State> state = State::Free;
  TripleBuffer<VoiceControls> controls;
  std::uint64_t stopOrder = 0;  ///< Above 0 once it was told to stop. Only the game's thread uses it.

 private:
  /// Copies a stretch of the timeline into the context, with silence beyond its ends.
  void gather(std::int64_t first, std::int64_t end, MixContext& context);
  void addResampled(VoiceProgress& progress, std::span<float> out, const MixContext& context) const;
  /// The sound's frames for one of the output.
  [[nodiscard]] double speedAt(float pitch, const MixContext& context) const;

  std::shared_ptr<const SoundData> sound_;
  std::shared_ptr<Stream> stream_;
  LoopedTimeline timeline_;
  Bus bus_ = Bus::Effects;
  VoiceProgress progress_;
  std::atomic<std::int64_t> position_ = 0;  ///< That of `progress_`, for the game's thread.
  std::atomic<bool> begun_ = false;
};

}  // namespace butai::audio

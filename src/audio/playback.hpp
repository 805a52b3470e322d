#pragma once

#include <array>
#include <atomic>

#include "audio/controls.hpp"
#include "audio/looped_timeline.hpp"
#include "audio/resampler.hpp"
#include "audio/sound_data.hpp"
#include "audio/stream.hpp"
#include "butai/audio/mixer.hpp"

/// The audio thread's half of the mixer. Nothing here allocates, frees or locks.
namespace butai::audio {

inline constexpr std::size_t kBuses = 3;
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

  /// Adds the next frames, at most kBlockFrames, to an interleaved stereo buffer. False once it has ended.
  bool mixInto(std::span<float> out, MixContext& context);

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
  void addResampled(std::span<float> out, const MixContext& context);

  std::shared_ptr<const SoundData> sound_;
  std::shared_ptr<Stream> stream_;
  LoopedTimeline timeline_;
  Bus bus_ = Bus::Effects;
  std::atomic<std::int64_t> position_ = 0;
  std::uint64_t fraction_ = 0;
  std::atomic<bool> begun_ = false;
  Ramp volume_, left_, right_, presence_;
};

/// Sums the voices through their buses, the master volume and a limiter.
class BusMixer {
 public:
  /// One for each bus, then the master.
  using Volumes = std::array<LevelRequest, kBuses + 1>;

  BusMixer(int sampleRate, bool realTime, std::size_t places);

  void render(std::span<float> samples);

  std::vector<Playback> playbacks;
  TripleBuffer<Volumes> volumes;
  TripleBuffer<LevelRequest> ducking;  ///< A factor on the music.

 private:
  void renderBlock(std::span<float> out);

  MixContext context_;
  std::array<Ramp, kBuses + 1> ramps_;
  Ramp ducked_;
  std::array<std::array<float, kBlockFrames * 2>, kBuses> buses_{};
  float limiterGain_ = 1;
  bool begun_ = false;
};

}  // namespace butai::audio

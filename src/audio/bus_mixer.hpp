#pragma once

#include <array>
#include <vector>

#include "audio/playback.hpp"

/// The audio thread's half of the mixer. Nothing here allocates, frees or locks while it mixes.
namespace butai::audio {

inline constexpr std::size_t kBuses = 3;

/// A block of interleaved stereo for each bus.
using BusBlocks = std::array<std::array<float, kBlockFrames * 2>, kBuses>;

/// The volumes as they are heard.
struct BusLevels {
  std::array<Ramp, kBuses + 1> volumes;  ///< One for each bus, then the master.
  Ramp ducked;

  /// Fills `out` with the buses at their volumes. No sample is other than finite.
  void sum(const BusBlocks& buses, std::span<float> out);
};

/// Ducks at once under a peak past full scale, and is back to exactly 1 within half a second.
struct Limiter {
  float gain = 1;

  void apply(std::span<float> samples, int sampleRate);
};

/// Sums the voices through their buses, the master volume and a limiter.
class BusMixer {
 public:
  /// One for each bus, then the master.
  using Volumes = std::array<LevelRequest, kBuses + 1>;

  BusMixer(int sampleRate, bool realTime, std::size_t places);

  void render(std::span<float> samples);

  // For mixing ahead, on the game's thread.

  /// Moves on as if the game had posted nothing since the volumes and voices last followed it.
  void skip(std::size_t frames);
  /// False if that changes nothing.
  bool followVolumes();
  [[nodiscard]] const BusLevels& levels() const { return levels_; }
  [[nodiscard]] const Limiter& limiter() const { return limiter_; }
  [[nodiscard]] MixContext& context() { return context_; }

  std::vector<Playback> playbacks;
  TripleBuffer<Volumes> volumes;
  TripleBuffer<LevelRequest> ducking;  ///< A factor on the music.

 private:
  void renderBlock(std::span<float> out, bool followsVoices);

  MixContext context_;
  BusLevels levels_;
  BusBlocks buses_{};
  Limiter limiter_;
  bool begun_ = false;
};

}  // namespace butai::audio

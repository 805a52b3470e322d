#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace butai::audio {

/// Reads a signal between its samples with a Kaiser-windowed sinc. Reading faster than one sample a step takes a
/// wider filter, which removes what would otherwise alias.
class Resampler {
 public:
  /// Positions and steps are in fixed point, so that they add up the same however the output is cut into blocks.
  static constexpr unsigned kFractionBits = 32;
  static constexpr std::uint64_t kOne = std::uint64_t{1} << kFractionBits;
  /// No filter looks further than this many samples to either side.
  static constexpr std::int64_t kReach = 128;

  Resampler();

  /// Fills `out` from `position` on. `in` must be readable for kReach samples around every position.
  void read(const float* in, std::uint64_t position, std::uint64_t step, std::span<float> out) const;

 private:
  struct Filter {
    double fastestStep;
    std::size_t taps;
    std::vector<float> weights;  ///< A row of taps for each phase between two samples, both ends included.
  };

  std::vector<Filter> filters_;
};

}  // namespace butai::audio

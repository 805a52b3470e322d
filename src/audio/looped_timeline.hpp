#pragma once

#include <algorithm>
#include <cstdint>

#include "butai/audio/sound.hpp"

namespace butai::audio {

/// A sound with its repeats laid end to end. A voice moves along this line and never jumps, so the resampler sees
/// the join of a loop as it sees any other pair of frames.
struct LoopedTimeline {
  /// Frames of the sound that follow one another on the timeline.
  struct Run {
    std::int64_t frame;
    std::int64_t count;
  };

  /// Far enough to be endless, and near enough to add to.
  static constexpr std::int64_t kEndless = std::int64_t{1} << 61U;

  std::int64_t frames = 0;
  LoopPoints loop;
  std::int64_t repeats = 0;  ///< Passes through the loop after the first.

  [[nodiscard]] std::int64_t loopLength() const { return std::max<std::int64_t>(loop.end - loop.start, 1); }
  [[nodiscard]] std::int64_t length() const { return frames + (repeats * loopLength()); }

  /// How many repeats have begun by `at`.
  [[nodiscard]] std::int64_t repeatsBy(std::int64_t at) const {
    return at < loop.end ? 0 : std::min((at - loop.start) / loopLength(), repeats);
  }

  [[nodiscard]] Run runAt(std::int64_t at) const {
    const std::int64_t begun = repeatsBy(at);
    const std::int64_t frame = at - (begun * loopLength());
    return {frame, (begun < repeats ? loop.end : frames) - frame};
  }
};

}  // namespace butai::audio

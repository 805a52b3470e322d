#pragma once

#include <cmath>
#include <cstdint>
#include <limits>

#include "butai/rig/tracks.hpp"
#include "rig/compile/array_pool.hpp"
#include "rig/tracks/clip_blend.hpp"

namespace butai::rig {

/// The remainder that keeps the sign of `value`, as std::fmod gives it, at a fraction of the cost.
[[nodiscard]] inline double remainderOf(double value, double period) {
  period = std::abs(period);
  const double size = std::abs(value);
  if (size < period) return value;
  // A period that came from a float times a count this small is exact.
  constexpr double kMostPeriods = 1 << 28;
  const double periods = size / period;
  if (!(periods < kMostPeriods)) return std::fmod(value, period);
  const double rest = size - (static_cast<double>(static_cast<std::int32_t>(periods)) * period);
  return rest >= 0 && rest < period ? std::copysign(rest, value) : std::fmod(value, period);
}

/// One playing, fading or queued animation. Times are doubles because rounding would move a transition by a frame.
struct alignas(kCacheLine) Entry {
  /// Playing alone reads no more than these first bytes.
  static constexpr std::size_t kClockBytes = 2 * kCacheLine;

  /// A moment at which the entry was applied.
  struct Moment {
    double animationTime = -1, trackTime = -1;
  };

  const Binding* binding = nullptr;  ///< Null for the empty animation.
  /// The entry beneath it, the one that fades in over it and the one queued after it.
  std::int32_t from = kNone, to = kNone, next = kNone;
  bool alive = false;
  bool loop = false, reverse = false, additive = false, holdPrevious = false, shortestRotation = false;
  bool skipsEarlierEvents = false;
  bool silent = false;  ///< It only stands for the pose below, which another entry fades in from.
  std::int32_t nextFree = kNone;
  double time = 0, speed = 1, delay = 0;
  double start = 0, end = 0;
  double trackEnd = std::numeric_limits<double>::infinity();
  Moment applied, last;
  double stepped = 0;  ///< How far the latest advance moved `time`.
  float weight = 1;
  std::int32_t track = 0;

  std::int32_t animation = kNone;
  std::uint32_t generation = 0;  ///< Tells it from all other entries but its copies in snapshots.
  /// The track time from which the latest advance passed events. For a queued entry, its predecessor's track time when
  /// it began to wait: to be due before that is not to be late.
  double stepStart = 0;
  double mixDuration = 0, mixTime = 0;
  MixCurve mixCurve = nullptr;
  TrackThresholds thresholds;
  float interruptedShare = 1;  ///< How far the entry beneath had faded in when this one interrupted it.
  bool hasWeightLeft = false;  ///< Whether it still had some weight when it was last applied.
  bool frozen = false;         ///< Its timelines stay held or not held as they are.
  bool heldUntil = false;
  Pooled<MixRole> roles;  ///< For each timeline, then for each channel. Empty until they are assigned.
  Pooled<float> arcs;     ///< Empty while it remembers no directions.

  /// Begins an advance, in which the clock may stand still.
  void beginStep() {
    stepStart = time;
    stepped = 0;
  }
  void step(double length) {
    time += length;
    stepped = length;
  }

  [[nodiscard]] double span() const { return end - start; }
  [[nodiscard]] bool wasApplied() const { return applied.trackTime != -1; }
  [[nodiscard]] double animationTimeAt(double trackTime) const {
    if (!loop) return start + trackTime < end ? start + trackTime : end;
    return span() == 0 ? start : start + remainderOf(trackTime, span());
  }
  [[nodiscard]] double animationTime() const { return animationTimeAt(time); }
  /// How much of the fade into this entry is done, from 0 to 1.
  [[nodiscard]] float progress() const { return progressAt(mixTime); }
  [[nodiscard]] float progressAt(double elapsed) const;
};

}  // namespace butai::rig

#pragma once

#include <cstdint>
#include <optional>

#include "butai/core/time.hpp"

namespace butai {

/// How an animation plays on a track of a rig or model. Its TrackEntry or ClipEntry can change that afterwards.
struct TrackOptions {
  bool loop = false;
  /// How long it takes to fade in; by default the mix time for the pair of animations.
  /// On an empty track, giving one fades in from the pose below.
  std::optional<Seconds> mix = {};
  /// `play`: the wait before it starts. `queue`: if positive, how long after the previous entry's start this one
  /// takes over; otherwise an offset from the moment at which the fade ends just as the previous entry does.
  Seconds delay = 0;
  /// The track time to begin at.
  Seconds time = 0;
  float alpha = 1;
  double timeScale = 1;
  bool reverse = false;
  /// Add to the tracks below rather than replace them.
  bool additive = false;
  /// The part of the animation that plays; by default all of it.
  Seconds start = 0;
  std::optional<Seconds> end = {};
};

/// What happened on a track: `TrackEvent::Type` and `ClipEvent::Type`.
enum class TrackEventType : std::uint8_t {
  Start,      ///< The entry became its track's current one.
  Interrupt,  ///< Another entry took over; this one may still be fading out.
  Complete,   ///< It reached its end, or the end of a loop.
  End,        ///< It no longer affects the pose.
  Dispose,    ///< It is gone: after End, or alone for a queued entry that never started.
  User,       ///< An event that the animator keyed.
};

}  // namespace butai

#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

/// What the tracks of rigs and of models have in common. Their clocks differ: a rig changes entries between steps, as
/// Spine does, and a model cuts the step at the very moment.
namespace butai::track_logic {

/// Sums of frame times fall a little short of the moments that they should reach.
inline constexpr double kSlack = 1e-6;
/// A step of absurd length, or a loop of hardly any, leaves out whole loops beyond this many events.
inline constexpr double kMostEventsInStep = 65'536;

/// The track time at which an entry that is `span` long next reaches its end, or `time` if that lies behind it.
[[nodiscard]] inline double nextEnd(double time, double span, bool loop) {
  return span == 0 ? time : loop ? span * (1 + std::trunc(time / span)) : (std::max)(span, time);
}

/// The track time of its predecessor at which a queued entry takes over. See `TrackOptions::delay`.
[[nodiscard]] inline double takeOverTime(double delay, double predecessorEnd, double mix) {
  return delay > 0 ? delay : delay + (predecessorEnd - mix);
}

/// The lengths of crossfades between pairs of animations. A `View` of a `Key` finds one without allocating.
template <class Key, class View = Key>
struct MixTimes {
  struct Pair {
    Key from, to;
    double duration;
  };

  void set(View from, View to, double duration) {
    auto at = std::ranges::lower_bound(pairs, std::pair(from, to), {}, keyOf);
    if (at == pairs.end() || keyOf(*at) != std::pair(from, to)) at = pairs.insert(at, {Key(from), Key(to), 0});
    at->duration = duration;
  }
  [[nodiscard]] double between(View from, View to) const {
    const auto at = std::ranges::lower_bound(pairs, std::pair(from, to), {}, keyOf);
    return at != pairs.end() && keyOf(*at) == std::pair(from, to) ? at->duration : byDefault;
  }
  static std::pair<View, View> keyOf(const Pair& pair) { return {pair.from, pair.to}; }

  double byDefault = 0;
  std::vector<Pair> pairs;  ///< Sorted.
};

/// Events, oldest first. Each stays, polled or not, until the update after the one that it is part of.
template <class Events>
struct EventQueue {
  /// Null if none is left.
  [[nodiscard]] const auto* poll() { return polled < items.size() ? &items[polled++] : nullptr; }
  void endUpdate() { old = static_cast<std::uint32_t>(items.size()); }
  /// `count` is at most `old`.
  void dropOld(std::uint32_t count) {
    items.erase(items.begin(), items.begin() + count);
    old -= count;
    polled -= (std::min)(polled, count);
  }

  Events items;
  std::uint32_t old = 0, polled = 0;  ///< How many there were when the last update ended, and how many were polled.
};

}  // namespace butai::track_logic

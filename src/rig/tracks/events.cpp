// Queues each event key and each end that an entry's clock has passed, once, in the order of passing.

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <tuple>
#include <utility>

#include <hwy/base.h>

#include "rig/tracks/player.hpp"

namespace butai::rig {
namespace {

using track_logic::kMostEventsInStep;
using track_logic::kSlack;

/// An entry's event keys in the order in which its clock meets them. A place in that order says how many lie behind.
class KeySequence {
 public:
  explicit KeySequence(const Entry& entry) : entry_(entry) {
    if (entry.binding == nullptr) return;
    keys_ = entry.binding->clip.eventKeys;
    duration_ = entry.binding->clip.source->duration;
    if (keys_.empty()) return;
    // A key's time is a float, and one at 0.7 belongs to a range that starts or ends at the double 0.7.
    const double slack = duration_ * std::numeric_limits<float>::epsilon();
    first = countUpTo(entry.start - slack, false);
    last = std::max(first, countUpTo(entry.end + slack, true));
  }

  /// The place once the clock has reached an animation time, and the place just short of that.
  [[nodiscard]] std::size_t placeAt(double time) const {
    return time >= entry_.end ? last : std::clamp(countUpTo(time, true), first, last);
  }
  [[nodiscard]] std::size_t placeBefore(double time) const {
    return time <= entry_.start ? first : std::clamp(countUpTo(time, false), first, last);
  }

  [[nodiscard]] std::size_t countUpTo(double time, bool inclusive) const {
    const auto behind = [&](double at) { return inclusive ? at <= time : at < time; };
    if (!entry_.reverse) return std::ranges::partition_point(keys_, behind, &Key::time) - keys_.begin();
    return keys_.end() -
           std::ranges::partition_point(keys_, [&](const Key& key) { return !behind(duration_ - key.time); });
  }

  /// Queues the keys between two places, going from the first to the second.
  void queue(Player& player, std::int32_t index, std::size_t from, std::size_t to) const {
    if (from == to) return;
    if (entry_.reverse) std::tie(from, to) = std::pair(keys_.size() - from, keys_.size() - to);
    const auto queueRun = [&](std::size_t begin, std::size_t end) {
      for (const Key& key : keys_.subspan(begin, end - begin)) {
        player.addEvent(TrackEvent::Type::User, index,
                        static_cast<std::int32_t>(&key - entry_.binding->clip.source->keys.data()));
      }
    };
    if (from < to) return queueRun(from, to);
    // Keys of one moment keep the animator's order in either direction.
    while (from > to) {
      std::size_t begin = from - 1;
      while (begin > to && keys_[begin - 1].time == keys_[begin].time) --begin;
      queueRun(begin, std::exchange(from, begin));
    }
  }

  std::size_t first = 0, last = 0;  ///< The places at the start and at the end of the entry's range.

 private:
  const Entry& entry_;
  std::span<const Key> keys_;
  double duration_ = 0;
};

/// The track times up to which keys and ends count. An entry's clock may overshoot the moment at which it gave way.
struct EventLimits {
  double keys, ends;
};

/// The mix time at which a fade's progress reaches a threshold, if it has by now.
std::optional<double> mixTimeAtThreshold(const Entry& fadingIn, float threshold) {
  if (fadingIn.progress() < threshold) return std::nullopt;
  if (fadingIn.mixCurve == nullptr) return threshold * fadingIn.mixDuration;
  double before = 0, after = fadingIn.mixTime;
  for (int halving = 0; halving < 32; ++halving) {
    const double middle = (before + after) / 2;
    (fadingIn.progressAt(middle) < threshold ? before : after) = middle;
  }
  return after;
}

EventLimits eventLimitsOf(const Player& player, const Entry& entry) {
  constexpr double kNoLimit = std::numeric_limits<double>::infinity();
  if (entry.to == kNone) {
    if (!entry.loop) return {kNoLimit, kNoLimit};
    if (entry.next == kNone) return {entry.trackEnd + kSlack, entry.trackEnd + kSlack};
    const Entry& queued = player.entries[entry.next];
    const double gone = queued.delay + (queued.mixDuration * std::max(entry.speed, 1.0)) + kSlack;
    return {gone, gone};
  }
  const Entry& successor = player.entries[entry.to];
  const auto trackTimeAt = [&](double mixTime) { return entry.time - ((successor.mixTime - mixTime) * entry.speed); };
  EventLimits limits = {-kNoLimit, kNoLimit};
  if (entry.loop && entry.speed > 0) limits.ends = trackTimeAt(successor.mixDuration) + kSlack;
  if (entry.thresholds.events > 0) {
    const std::optional<double> reached = mixTimeAtThreshold(successor, entry.thresholds.events);
    limits.keys = !reached ? limits.ends : entry.speed > 0 ? trackTimeAt(*reached) : -kNoLimit;
  }
  return limits;
}

/// One entry's latest step, as a walk from one position to another: a count of loops, and a place among the keys.
class EventWalk {
 public:
  EventWalk(Player& player, std::int32_t index)
      : player_(player),
        index_(index),
        entry_(player.entries[index]),
        keys_(entry_),
        limits_(eventLimitsOf(player, entry_)),
        repeats_(entry_.loop && entry_.span() > 0) {}

  void forward(double animationTime) {
    const double from = entry_.stepStart, to = std::min(entry_.time, std::max(limits_.ends, from));
    if (repeats_ || keys_.first < keys_.last || !entry_.wasApplied()) {
      Position at = origin();
      const Position end = positionAt(to);
      walk(at, limits_.keys >= to ? end : limits_.keys > from ? positionAt(limits_.keys) : at, true);
      walk(at, end, false);
    }
    const bool ended = animationTime >= entry_.end &&
                       (entry_.applied.animationTime < entry_.end || entry_.animationTimeAt(from) < entry_.end);
    if (entry_.loop ? !repeats_ : ended) complete();
  }

  /// Under a negative time scale. Nothing completes, and no key lies before track time 0.
  void backward() {
    if (limits_.keys < entry_.time) return;
    const auto before = [this](double time) {
      return Position{loopAt(time), time < 0 ? keys_.first : keys_.placeBefore(entry_.animationTimeAt(time))};
    };
    Position at = entry_.wasApplied() ? before(entry_.stepStart) : positionAt(entry_.stepStart);
    const Position end = before(entry_.time);
    for (int loops = loopsBetween(end, at); loops > 0; --loops) {
      keys_.queue(player_, index_, std::exchange(at.place, keys_.last), keys_.first);
    }
    keys_.queue(player_, index_, at.place, std::min(end.place, at.place));
  }

 private:
  struct Position {
    double loop;
    std::size_t place;
  };

  [[nodiscard]] double loopAt(double time) const {
    const double span = entry_.span();
    return repeats_ && time >= span ? std::round((time - remainderOf(time, span)) / span) : 0;
  }

  [[nodiscard]] Position positionAt(double time) const {
    return {loopAt(time), time < 0 ? keys_.first : keys_.placeAt(entry_.animationTimeAt(time))};
  }

  /// Up to where keys have fired. Since the last update, the game may have set the clock or the range.
  [[nodiscard]] Position origin() const {
    const Entry::Moment& applied = entry_.applied;
    const double from = entry_.stepStart, loop = loopAt(from);
    if (from < 0) return {0, keys_.first};
    if (!entry_.wasApplied() && applied.animationTime < entry_.start) {
      return {loop, entry_.skipsEarlierEvents ? keys_.first
                                              : std::min(keys_.countUpTo(applied.animationTime, true), keys_.first)};
    }
    if (!entry_.wasApplied()) return {loop, keys_.placeAt(applied.animationTime)};
    // Setting the clock back passes nothing, and setting it forward passes the end of one loop at most.
    if (from < applied.trackTime) return {loop, keys_.placeBefore(entry_.animationTimeAt(from))};
    const bool early = applied.trackTime < 0 || applied.animationTime < entry_.start;
    return {from > applied.trackTime && loopAt(applied.trackTime) < loop ? loop - 1 : loop,
            early ? keys_.first : keys_.placeAt(applied.animationTime)};
  }

  [[nodiscard]] int loopsBetween(Position earlier, Position later) const {
    const double most = std::max(kMostEventsInStep / static_cast<double>(keys_.last - keys_.first + 1), 1.0);
    const double loops = later.loop - earlier.loop;
    return loops > 0 ? static_cast<int>(std::min(loops, most)) : 0;
  }

  void walk(Position& at, Position to, bool withKeys) {
    for (int loops = loopsBetween(at, to); loops > 0; --loops) {
      if (withKeys) keys_.queue(player_, index_, at.place, keys_.last);
      complete();
      at.place = keys_.first;
    }
    if (withKeys && to.place > at.place) keys_.queue(player_, index_, at.place, to.place);
    at = to;
  }

  void complete() { player_.addEvent(TrackEvent::Type::Complete, index_); }

  Player& player_;
  std::int32_t index_;
  const Entry& entry_;
  KeySequence keys_;
  EventLimits limits_;
  bool repeats_;
};

/// Not inlined, so that the steps which pass nothing do not pay for its frame.
HWY_NOINLINE void walkStep(Player& player, std::int32_t index, double animationTime) {
  const Entry& entry = player.entries[index];
  EventWalk walk(player, index);
  entry.time < entry.stepStart ? walk.backward() : walk.forward(animationTime);
}

/// Most steps go a little way forward, and pass neither a key nor an end.
bool passesNothing(const Entry& entry, double now) {
  const double last = entry.applied.animationTime, step = entry.time - entry.stepStart;
  if (entry.applied.trackTime != entry.stepStart || !(entry.stepStart >= 0 && step >= 0)) return false;
  if (!entry.loop && last == entry.end && now == last) return true;
  // Half a step is margin enough to tell going round a loop from rounding.
  if (!(entry.start <= last && last + (step / 2) <= now && now < entry.end && step < entry.span())) return false;
  if (entry.binding == nullptr || entry.binding->clip.eventKeys.empty()) return true;
  const std::span<const Key> keys = entry.binding->clip.eventKeys;
  const auto next = std::ranges::partition_point(keys, [last](const Key& key) { return key.time <= last; });
  return !entry.reverse && (next == keys.end() || next->time > now);
}

}  // namespace

void queueEvents(Player& player, std::int32_t index, double animationTime, const Rules& rules) {
  if (player.imitatesSpineRuntime) return queueSpineRuntimeEvents(player, index, animationTime, rules);
  if (!passesNothing(player.entries[index], animationTime)) walkStep(player, index, animationTime);
}

}  // namespace butai::rig

// Queues events as Spine's own runtime of each version does, with what that loses or repeats, for conformance traces.

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "rig/tracks/player.hpp"

namespace butai::rig {
namespace {

using KeyRuns = std::array<std::span<const Key>, 2>;

/// The keys after `last` and up to `now`. Time that went back has wrapped round, which gives two runs.
KeyRuns keysPassed(std::span<const Key> keys, double last, double now) {
  const auto after = [&](double time) {
    return std::ranges::partition_point(keys, [time](const Key& key) { return key.time <= time; });
  };
  if (last <= now) return {{{after(last), after(now)}, {}}};
  return {{{after(last), keys.end()}, {keys.begin(), after(now)}}};
}

KeyRuns keysPassedBackward(std::span<const Key> keys, double last, double now) {
  const auto from = [&](double time) {
    return std::ranges::partition_point(keys, [time](const Key& key) { return key.time < time; });
  };
  if (last >= now) return {{{from(now), from(last)}, {}}};
  return {{{keys.begin(), from(last)}, {from(now), keys.end()}}};
}

bool completes(const Entry& entry, double animationTime, const Rules& rules) {
  if (!entry.loop) return animationTime >= entry.end && entry.last.animationTime < entry.end;
  const double span = entry.span();
  if (span == 0) return true;
  if (!rules.completeCountsLoops) return remainderOf(entry.last.trackTime, span) > remainderOf(entry.time, span);
  const double loops = std::floor(entry.time / span);
  return loops >= 1 && loops > entry.last.trackTime / span;
}

}  // namespace

void queueSpineRuntimeEvents(Player& player, std::int32_t index, double animationTime, const Rules& rules) {
  const Entry& entry = player.entries[index];
  const bool withKeys = entry.to == kNone || player.entries[entry.to].progress() < entry.thresholds.events;
  bool completionDue = completes(entry, animationTime, rules);
  const auto complete = [&] {
    if (std::exchange(completionDue, false)) player.addEvent(TrackEvent::Type::Complete, index);
  };
  if (!withKeys || entry.binding == nullptr || entry.binding->clip.eventKeys.empty() ||
      (entry.reverse && !rules.reverseFiresEvents)) {
    return complete();
  }
  const Clip& clip = entry.binding->clip;
  const double duration = clip.source->duration;
  const KeyRuns runs =
      entry.reverse ? keysPassedBackward(clip.eventKeys, duration - entry.last.animationTime, duration - animationTime)
                    : keysPassed(clip.eventKeys, entry.last.animationTime, animationTime);
  // Events from before the end of a loop come before its completion, and the rest after it.
  const double span = entry.span();
  const bool strict = rules.eventsStayInLoopRange || entry.skipsEarlierEvents;
  bool wrapped = false;
  for (const std::span<const Key> run : runs) {
    for (const Key& key : run) {
      if (span == 0) {
        wrapped = entry.reverse;
      } else if (const double into = remainderOf(entry.last.trackTime, span); !wrapped) {
        wrapped =
            entry.reverse ? key.time >= span - into : key.time < into + (entry.skipsEarlierEvents ? entry.start : 0);
      }
      if (wrapped) complete();
      if ((key.time > entry.end && (strict || !wrapped)) || (key.time < entry.start && (strict || wrapped))) continue;
      player.addEvent(TrackEvent::Type::User, index, static_cast<std::int32_t>(&key - clip.source->keys.data()));
    }
  }
  complete();
}

}  // namespace butai::rig

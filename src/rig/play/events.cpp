// Finds the event keys that an entry passes, and whether it completes.

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "rig/play/player.hpp"

namespace butai::rig {
namespace {

using KeyRuns = std::array<std::span<const Key>, 2>;

/// The keys after `last` and up to `now`. Time that went back has wrapped round, which gives two runs.
KeyRuns keysPassed(std::span<const Key> keys, double last, double now, bool lapped) {
  const auto after = [&](double time) {
    return std::ranges::partition_point(keys, [time](const Key& key) { return key.time <= time; });
  };
  if (last <= now && !lapped) return {{{after(last), after(now)}, {}}};
  return {{{after(last), keys.end()}, {keys.begin(), after(now)}}};
}

KeyRuns keysPassedBackward(std::span<const Key> keys, double last, double now, bool lapped) {
  const auto from = [&](double time) {
    return std::ranges::partition_point(keys, [time](const Key& key) { return key.time < time; });
  };
  if (last >= now && !lapped) return {{{from(now), from(last)}, {}}};
  return {{{keys.begin(), from(last)}, {from(now), keys.end()}}};
}

bool completes(const Entry& entry, double animationTime, const Rules& rules) {
  if (!entry.loop) return animationTime >= entry.end && entry.last.animationTime < entry.end;
  const double span = entry.span();
  if (span == 0) return true;
  if (!rules.completeCountsLoops) return remainderOf(entry.last.trackTime, span) > remainderOf(entry.time, span);
  const double loops = entry.time / span;
  // Converting is far quicker than std::floor where the processor has no instruction for that.
  return loops >= 1 &&
         (loops < 1e18 ? static_cast<double>(static_cast<std::int64_t>(loops)) : loops) > entry.last.trackTime / span;
}

/// Most steps go a little way forward and pass no key.
bool passesNoKey(const Entry& entry, double now) {
  const double last = entry.last.animationTime;
  if (entry.reverse || !(last < now)) return false;
  const std::span<const Key> keys = entry.binding->clip.eventKeys;
  const auto next = std::ranges::partition_point(keys, [last](const Key& key) { return key.time <= last; });
  return next == keys.end() || next->time > now;
}

}  // namespace

void queueEvents(Player& player, std::int32_t index, double animationTime, bool withKeys, const Rules& rules) {
  const Entry& entry = player.entries[index];
  bool completionDue = completes(entry, animationTime, rules);
  const auto complete = [&] {
    if (std::exchange(completionDue, false)) player.notify(TrackEvent::Type::Complete, index);
  };
  if (!withKeys || entry.binding == nullptr || entry.binding->clip.eventKeys.empty() ||
      (entry.reverse && !rules.reverseFiresEvents) || passesNoKey(entry, animationTime)) {
    return complete();
  }
  const Clip& clip = entry.binding->clip;
  const double duration = clip.source->duration;
  // A step of whole loops ends where it began, and has passed every key.
  const bool lapped = entry.loop && entry.span() > 0 && animationTime == entry.last.animationTime &&
                      entry.time - entry.last.trackTime > entry.span() / 2 && entry.stepped > 0;
  const KeyRuns runs = entry.reverse ? keysPassedBackward(clip.eventKeys, duration - entry.last.animationTime,
                                                          duration - animationTime, lapped)
                                     : keysPassed(clip.eventKeys, entry.last.animationTime, animationTime, lapped);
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
      player.notify(TrackEvent::Type::User, index, static_cast<std::int32_t>(&key - clip.source->keys.data()));
    }
  }
  complete();
}

}  // namespace butai::rig

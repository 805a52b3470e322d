// The advance stage: the part of Player that moves time on.
//
// It decides from where entries were last applied, not from where they are about to be. So a queued entry starts in the
// update after it fell due, with the time that it missed added to its clock, as in Spine.

#include <algorithm>
#include <utility>

#include "rig/tracks/player.hpp"

namespace butai::rig {

float Entry::progressAt(double elapsed) const {
  if (mixDuration == 0 || elapsed >= mixDuration) return 1;
  const auto linear = static_cast<float>(std::max(elapsed / mixDuration, -1e6));
  if (mixCurve == nullptr) return linear;
  const float eased = mixCurve(linear);
  return eased > 0 ? std::min(eased, 1.0F) : 0;
}

void Player::advance(double dt, const Rules& rules) {
  dt *= timeScale;
  bool emptied = false;
  for (Track& track : tracks) {
    if (advanceTrack(track.current, dt, rules)) continue;
    track.current = kNone;
    emptied = true;
  }
  if (emptied) std::erase_if(tracks, [](const Track& track) { return track.current == kNone; });
}

bool Player::advanceTrack(std::int32_t current, double dt, const Rules& rules) {
  Entry& entry = entries[current];
  double own = dt * entry.speed;
  entry.last = entry.applied;
  entry.beginStep();
  if (entry.delay > 0) {
    entry.delay -= own;
    if (entry.delay > 0) return true;
    own = -entry.delay;
    entry.delay = 0;
  }
  if (entry.next != kNone) {
    if (entry.time != entry.applied.trackTime) entries[entry.next].stepStart = entry.time;
    if (entry.last.trackTime - entries[entry.next].delay >= 0) {
      startQueued(current, dt, own, rules);
      return true;
    }
  } else if (entry.from == kNone && entry.last.trackTime >= entry.trackEnd) {
    finish(current);
    return false;
  }
  if (entry.from != kNone) advanceFades(current, dt, rules);
  entry.step(own);
  return true;
}

void Player::startQueued(std::int32_t current, double dt, double own, const Rules& rules) {
  Entry& old = entries[current];
  const std::int32_t index = old.next;
  Entry& queued = entries[index];
  const double overdue = std::max(queued.stepStart - queued.delay, 0.0);
  const double late = old.last.trackTime - std::exchange(queued.delay, 0);
  const double head = rules.mixTimeFollowsTimeScale ? late + (dt * queued.speed)
                      : old.speed == 0              ? 0
                                                    : ((late / old.speed) + dt) * queued.speed;
  const double base = rules.queuedStartAssignsTime ? 0 : queued.time;
  queued.time = base + head;
  // It makes up for the events of the time by which it is late, and not of time that had passed when it was queued.
  const double skipped = old.speed > 0 ? std::min(overdue, late) / old.speed * queued.speed : 0;
  queued.stepStart = base + (head > 0 ? std::min(skipped, head) : 0);
  if (queued.next != kNone) entries[queued.next].stepStart = queued.stepStart;
  queued.stepped = dt * queued.speed;
  old.step(own);
  begin(index, current, true);
  for (Entry* entry = &queued; entry->from != kNone; entry = &entries[entry->from]) {
    entry->mixTime += rules.mixTimeFollowsTimeScale ? own : dt;
    if (entry != &queued) entries[entry->from].beginStep();
  }
}

/// Steps the entries beneath a current one. All go once every fade is over, and one sooner if it has ceased to show.
void Player::advanceFades(std::int32_t current, double dt, const Rules& rules) {
  bool allOver = true;
  for (std::int32_t index = oldestBeneath(current); index != current; index = entries[index].to) {
    Entry& old = entries[index];
    Entry& successor = entries[old.to];
    old.last = old.applied;
    old.beginStep();
    const bool begun = rules.fadeNeedsMixTime ? successor.mixTime > 0 : successor.wasApplied();
    const bool stalled = rules.mixTimeFollowsTimeScale && successor.speed == 0;
    if (!begun || !(successor.mixTime >= successor.mixDuration || stalled)) {
      old.step(dt * old.speed);
      successor.mixTime += rules.mixTimeFollowsTimeScale ? dt * successor.speed : dt;
      allOver = false;
    } else if (!old.hasWeightLeft || successor.mixDuration == 0) {
      successor.from = old.from;
      successor.interruptedShare = old.interruptedShare;
      if (old.from != kNone) entries[old.from].to = old.to;
      if (rules.compensatedMixing && !old.hasWeightLeft) {
        for (std::int32_t above = old.to; above != current; above = entries[above].to) entries[above].frozen = true;
      }
      finish(index);
    }
  }
  if (allOver) finishBeneath(current);
}

}  // namespace butai::rig

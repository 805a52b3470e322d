#pragma once

#include <utility>

#include <hwy/base.h>

#include "rig/pose/puppet_state.hpp"

namespace butai::rig {

/// The usual case, which needs no roles and no weights.
[[nodiscard]] inline bool playsAlone(const Entry& entry) {
  return entry.binding != nullptr && entry.track == 0 && entry.from == kNone && entry.weight == 1 && !entry.additive &&
         entry.delay <= 0 && entry.time < entry.trackEnd;
}

/// The commonest update: a single clip moves on and passes no key that changes a slot, no event and no end. It does
/// what advancing and applying would, or else returns false having done nothing.
HWY_INLINE bool advanceSingleClip(PuppetState& puppet, double dt, SingleClipPose& lane) {
  SingleClip& singleClip = puppet.singleClip;
  Player& player = puppet.player;
  if (singleClip.binding == nullptr || player.tracks.size() != 1) return false;
  // One that is alive, has been applied and is not fading out is the track's current entry.
  Entry& entry = player.entries[singleClip.entry];
  if (!entry.alive || entry.to != kNone) return false;
  const double step = dt * player.timeScale * entry.speed, trackTime = entry.time + step;
  if (entry.binding != singleClip.binding || !playsAlone(entry) || entry.next != kNone || entry.reverse ||
      entry.applied.trackTime != entry.time || !(step > 0 && trackTime < entry.trackEnd) || !lane.suits(singleClip)) {
    return false;
  }
  // Near an end, rounding decides in which frame the entry completes.
  const double margin = trackTime * 1e-12, time = entry.animationTimeAt(trackTime), last = entry.applied.animationTime;
  if (!(entry.time > 0 && time - step > entry.start + margin && time + margin < entry.end) ||
      !(singleClip.start <= last && last < time && time < singleClip.end)) {
    return false;
  }
  entry.last = std::exchange(entry.applied, {time, trackTime});
  entry.step(step);
  singleClip.time = sampleTime(time);
  lane.due = true;
  return true;
}

}  // namespace butai::rig

// Track entries: their ids and their properties.

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "rig_c/objects.hpp"

namespace butai::capi {
namespace {

static_assert(kEntryBit == 1 << rig::DirectAccess::kNumberBits);

/// By ButaiMixCurve.
constexpr std::array<MixCurve, 4> kMixCurves = {nullptr, [](float t) { return t * t * (3 - (2 * t)); },
                                                [](float t) { return t * t; }, [](float t) { return t * (2 - t); }};

/// From BUTAI_ENTRY_EVENT_THRESHOLD on.
constexpr std::array kThresholds = {&TrackThresholds::events, &TrackThresholds::attachments,
                                    &TrackThresholds::drawOrder, &TrackThresholds::attachmentAlpha};

TrackEntry liveEntry(const PuppetObject& object, ButaiEntry id) {
  if (TrackEntry entry = object.findEntry(id)) return entry;
  passOnFailure(id);
  refuse(BUTAI_ERROR_INVALID_ID, fmt::format("{} is not a live track entry of the puppet {}", id, object.id));
}

double entryProperty(const TrackEntry& entry, std::int32_t property) {
  switch (property) {
    case BUTAI_ENTRY_TRACK:
      return entry.track();
    case BUTAI_ENTRY_MIXING_FROM:
      return idOf(entry.mixingFrom());
    case BUTAI_ENTRY_NEXT:
      return idOf(entry.next());
    case BUTAI_ENTRY_FINISHED:
      return entry.finished();
    case BUTAI_ENTRY_ANIMATION:
      return rig::DirectAccess::animationOf(entry);
    case BUTAI_ENTRY_LOOP:
      return entry.loop();
    case BUTAI_ENTRY_DELAY:
      return entry.delay();
    case BUTAI_ENTRY_TRACK_TIME:
      return entry.trackTime();
    case BUTAI_ENTRY_ANIMATION_TIME:
      return entry.animationTime();
    case BUTAI_ENTRY_TRACK_END:
      return entry.trackEnd();
    case BUTAI_ENTRY_LOOP_START:
    case BUTAI_ENTRY_LOOP_START_FIRING:
      return entry.loopStart();
    case BUTAI_ENTRY_LOOP_END:
      return entry.loopEnd();
    case BUTAI_ENTRY_LAST_TIME:
      return entry.lastTime();
    case BUTAI_ENTRY_TIME_SCALE:
      return entry.timeScale();
    case BUTAI_ENTRY_ALPHA:
      return entry.alpha();
    case BUTAI_ENTRY_MIX_DURATION:
      return entry.mixDuration();
    case BUTAI_ENTRY_MIX_TIME:
      return entry.mixTime();
    case BUTAI_ENTRY_MIX_CURVE:
      return static_cast<double>(std::ranges::find(kMixCurves, rig::DirectAccess::mixCurveOf(entry)) -
                                 kMixCurves.begin());
    case BUTAI_ENTRY_REVERSE:
      return entry.reverse();
    case BUTAI_ENTRY_ADDITIVE:
      return entry.additive();
    case BUTAI_ENTRY_HOLD_PREVIOUS:
      return entry.holdPrevious();
    case BUTAI_ENTRY_SHORTEST_ROTATION:
      return entry.shortestRotation();
    case BUTAI_ENTRY_EVENT_THRESHOLD:
    case BUTAI_ENTRY_ATTACHMENT_THRESHOLD:
    case BUTAI_ENTRY_DRAW_ORDER_THRESHOLD:
    case BUTAI_ENTRY_ATTACHMENT_ALPHA_THRESHOLD:
      return entry.thresholds().*kThresholds[property - BUTAI_ENTRY_EVENT_THRESHOLD];
    default:
      refuseValue("a ButaiEntryProperty", property);
  }
}

const TrackEntry& setEntryProperty(const TrackEntry& entry, std::int32_t property, double value) {
  switch (property) {
    case BUTAI_ENTRY_ANIMATION:
      return entry.setAnimation(choiceOf(value, std::numeric_limits<int>::max(), "an animation's index"));
    case BUTAI_ENTRY_LOOP:
      return entry.setLoop(flagOf(value));
    case BUTAI_ENTRY_DELAY:
      return entry.setDelay(value);
    case BUTAI_ENTRY_TRACK_TIME:
      return entry.setTrackTime(value);
    case BUTAI_ENTRY_ANIMATION_TIME:
      return entry.setAnimationTime(value);
    case BUTAI_ENTRY_TRACK_END:
      return entry.setTrackEnd(value);
    case BUTAI_ENTRY_LOOP_START:
      return entry.setLoopStart(value);
    case BUTAI_ENTRY_LOOP_START_FIRING:
      return entry.setLoopStart(value, EarlierEvents::Fire);
    case BUTAI_ENTRY_LOOP_END:
      return entry.setLoopEnd(value);
    case BUTAI_ENTRY_LAST_TIME:
      return entry.setLastTime(value);
    case BUTAI_ENTRY_TIME_SCALE:
      return entry.setTimeScale(value);
    case BUTAI_ENTRY_ALPHA:
      return entry.setAlpha(static_cast<float>(value));
    case BUTAI_ENTRY_MIX_DURATION:
      return entry.setMixDuration(value);
    case BUTAI_ENTRY_MIX_TIME:
      return entry.setMixTime(value);
    case BUTAI_ENTRY_MIX_CURVE:
      return entry.setMixCurve(kMixCurves[choiceOf(value, BUTAI_CURVE_EASE_OUT, "a ButaiMixCurve")]);
    case BUTAI_ENTRY_REVERSE:
      return entry.setReverse(flagOf(value));
    case BUTAI_ENTRY_ADDITIVE:
      return entry.setAdditive(flagOf(value));
    case BUTAI_ENTRY_HOLD_PREVIOUS:
      return entry.setHoldPrevious(flagOf(value));
    case BUTAI_ENTRY_SHORTEST_ROTATION:
      return entry.setShortestRotation(flagOf(value));
    case BUTAI_ENTRY_EVENT_THRESHOLD:
    case BUTAI_ENTRY_ATTACHMENT_THRESHOLD:
    case BUTAI_ENTRY_DRAW_ORDER_THRESHOLD:
    case BUTAI_ENTRY_ATTACHMENT_ALPHA_THRESHOLD: {
      TrackThresholds thresholds = entry.thresholds();
      thresholds.*kThresholds[property - BUTAI_ENTRY_EVENT_THRESHOLD] = static_cast<float>(value);
      return entry.setThresholds(thresholds);
    }
    default:
      refuseValue("a ButaiEntryProperty to set", property);
  }
}

}  // namespace

TrackEntry PuppetObject::findEntry(ButaiEntry entry) const {
  return entry >= kEntryBit ? direct.entry(static_cast<std::uint32_t>(entry - kEntryBit)) : TrackEntry();
}

extern "C" {

int32_t butai_entry_alive(ButaiPuppet puppet, ButaiEntry entry) {
  return call([&] {
    const auto* object = find<PuppetObject>(puppet);
    return object != nullptr && object->findEntry(entry);
  });
}

double butai_entry_get(ButaiPuppet puppet, ButaiEntry entry, int32_t property) {
  return call([&] { return entryProperty(liveEntry(get<PuppetObject>(puppet), entry), property); });
}

int32_t butai_entry_set(ButaiPuppet puppet, ButaiEntry entry, int32_t property, double value) {
  return call([&] { setEntryProperty(liveEntry(get<PuppetObject>(puppet), entry), property, value); });
}

int32_t butai_entry_reset_rotation_directions(ButaiPuppet puppet, ButaiEntry entry) {
  return call([&] { liveEntry(get<PuppetObject>(puppet), entry).resetRotationDirections(); });
}
}

}  // namespace butai::capi

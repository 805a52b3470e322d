#include <algorithm>
#include <cmath>
#include <limits>

#include "butai/rig/tracks.hpp"
#include "rig/pose/puppet_state.hpp"

namespace butai {
namespace {

using rig::Entry;

template <class T>
T fieldOf(const TrackEntry& handle, T Entry::* field) {
  const Entry* entry = rig::PuppetState::entryOf(handle);
  return entry != nullptr ? entry->*field : T{};
}

/// The entry, unless it is gone or one of the numbers meant for it makes no sense.
Entry* editable(const TrackEntry& handle, std::string_view what, std::initializer_list<double> numbers) {
  const rig::PuppetState* puppet = rig::PuppetState::ownerOf(handle);
  return puppet != nullptr && puppet->accepts(what, numbers) ? rig::PuppetState::entryOf(handle) : nullptr;
}

template <class T>
const TrackEntry& setNumber(const TrackEntry* handle, T Entry::* field, std::string_view what, double number) {
  if (Entry* entry = editable(*handle, what, {number})) entry->*field = static_cast<T>(number);
  return *handle;
}

template <class T>
const TrackEntry& setField(const TrackEntry* handle, T Entry::* field, T value) {
  if (Entry* entry = rig::PuppetState::entryOf(*handle)) entry->*field = value;
  return *handle;
}

TrackEntry linked(const TrackEntry& handle, std::int32_t Entry::* link) {
  rig::PuppetState* puppet = rig::PuppetState::ownerOf(handle);
  return puppet != nullptr ? puppet->entryHandle(fieldOf(handle, link)) : TrackEntry();
}

}  // namespace

TrackEntry::operator bool() const { return rig::PuppetState::ownerOf(*this) != nullptr; }
int TrackEntry::track() const { return fieldOf(*this, &Entry::track); }

std::string_view TrackEntry::animation() const {
  const rig::PuppetState* puppet = rig::PuppetState::ownerOf(*this);
  if (puppet == nullptr || puppet->player.entries[index_].animation == rig::kNone) return {};
  return puppet->data->animationInfos[puppet->player.entries[index_].animation].name;
}

const TrackEntry& TrackEntry::setAnimation(NameOrIndex animation) const {
  rig::PuppetState* puppet = rig::PuppetState::ownerOf(*this);
  const std::optional<std::size_t> index =
      puppet != nullptr ? puppet->indexOrReport(puppet->rig.findAnimation(animation)) : std::nullopt;
  if (!index) return *this;
  Entry& entry = puppet->player.entries[index_];
  puppet->rebind(entry, static_cast<std::int32_t>(*index));
  entry.start = 0;
  entry.end = puppet->data->animations[*index].duration;
  return *this;
}

TrackEntry TrackEntry::mixingFrom() const { return linked(*this, &Entry::from); }
TrackEntry TrackEntry::next() const { return linked(*this, &Entry::next); }

bool TrackEntry::finished() const {
  const Entry* entry = rig::PuppetState::entryOf(*this);
  return entry != nullptr && entry->time >= entry->span();
}

bool TrackEntry::loop() const { return fieldOf(*this, &Entry::loop); }
const TrackEntry& TrackEntry::setLoop(bool loop) const { return setField(this, &Entry::loop, loop); }

Seconds TrackEntry::delay() const { return fieldOf(*this, &Entry::delay); }
const TrackEntry& TrackEntry::setDelay(Seconds delay) const { return setNumber(this, &Entry::delay, "a delay", delay); }

Seconds TrackEntry::trackTime() const { return fieldOf(*this, &Entry::time); }
const TrackEntry& TrackEntry::setTrackTime(Seconds time) const {
  return setNumber(this, &Entry::time, "a track time", time);
}

Seconds TrackEntry::animationTime() const {
  const Entry* entry = rig::PuppetState::entryOf(*this);
  return entry != nullptr ? entry->animationTime() : 0;
}

const TrackEntry& TrackEntry::setAnimationTime(Seconds time) const {
  Entry* entry = editable(*this, "an animation time", {time});
  if (entry == nullptr) return *this;
  const double span = std::max(entry->span(), 0.0);
  const bool loops = entry->loop && span > 0;
  // The very end of a loop would be the start of the next.
  const double into = std::clamp(time - entry->start, 0.0, loops ? span * (1 - 1e-9) : span);
  entry->time = (loops ? std::floor(entry->time / span) * span : 0) + into;
  entry->last.animationTime = entry->applied.animationTime = entry->animationTime();
  if (entry->wasApplied()) entry->last.trackTime = entry->applied.trackTime = entry->time;
  return *this;
}

Seconds TrackEntry::trackEnd() const { return fieldOf(*this, &Entry::trackEnd); }

const TrackEntry& TrackEntry::setTrackEnd(Seconds time) const {
  // Any huge time is a way of saying never.
  if (time > rig::kLongestTime) return setField(this, &Entry::trackEnd, std::numeric_limits<double>::infinity());
  return setNumber(this, &Entry::trackEnd, "a track end", time);
}

Seconds TrackEntry::loopStart() const { return fieldOf(*this, &Entry::start); }

const TrackEntry& TrackEntry::setLoopStart(Seconds time, EarlierEvents earlier) const {
  if (Entry* entry = editable(*this, "a loop start", {time})) {
    entry->start = time;
    entry->skipsEarlierEvents = earlier == EarlierEvents::Skip;
  }
  return *this;
}

Seconds TrackEntry::loopEnd() const { return fieldOf(*this, &Entry::end); }
const TrackEntry& TrackEntry::setLoopEnd(Seconds time) const {
  return setNumber(this, &Entry::end, "a loop end", time);
}

Seconds TrackEntry::lastTime() const { return *this ? fieldOf(*this, &Entry::applied).animationTime : 0; }

const TrackEntry& TrackEntry::setLastTime(Seconds time) const {
  if (Entry* entry = editable(*this, "a last time", {time}))
    entry->last.animationTime = entry->applied.animationTime = time;
  return *this;
}

double TrackEntry::timeScale() const { return fieldOf(*this, &Entry::speed); }
const TrackEntry& TrackEntry::setTimeScale(double scale) const {
  return setNumber(this, &Entry::speed, "a time scale", scale);
}

float TrackEntry::alpha() const { return fieldOf(*this, &Entry::weight); }
const TrackEntry& TrackEntry::setAlpha(float alpha) const { return setNumber(this, &Entry::weight, "an alpha", alpha); }

Seconds TrackEntry::mixDuration() const { return fieldOf(*this, &Entry::mixDuration); }
const TrackEntry& TrackEntry::setMixDuration(Seconds duration) const {
  return setNumber(this, &Entry::mixDuration, "a mix time", duration);
}
Seconds TrackEntry::mixTime() const { return fieldOf(*this, &Entry::mixTime); }
const TrackEntry& TrackEntry::setMixTime(Seconds time) const {
  return setNumber(this, &Entry::mixTime, "a mix time", time);
}
const TrackEntry& TrackEntry::setMixCurve(MixCurve curve) const { return setField(this, &Entry::mixCurve, curve); }

bool TrackEntry::reverse() const { return fieldOf(*this, &Entry::reverse); }
const TrackEntry& TrackEntry::setReverse(bool reverse) const { return setField(this, &Entry::reverse, reverse); }

bool TrackEntry::additive() const { return fieldOf(*this, &Entry::additive); }
const TrackEntry& TrackEntry::setAdditive(bool additive) const { return setField(this, &Entry::additive, additive); }

bool TrackEntry::holdPrevious() const { return fieldOf(*this, &Entry::holdPrevious); }
const TrackEntry& TrackEntry::setHoldPrevious(bool hold) const { return setField(this, &Entry::holdPrevious, hold); }

bool TrackEntry::shortestRotation() const { return fieldOf(*this, &Entry::shortestRotation); }
const TrackEntry& TrackEntry::setShortestRotation(bool shortest) const {
  return setField(this, &Entry::shortestRotation, shortest);
}

const TrackEntry& TrackEntry::resetRotationDirections() const {
  if (Entry* entry = rig::PuppetState::entryOf(*this)) entry->arcs.clear();
  return *this;
}

TrackThresholds TrackEntry::thresholds() const { return fieldOf(*this, &Entry::thresholds); }

const TrackEntry& TrackEntry::setThresholds(const TrackThresholds& thresholds) const {
  Entry* entry =
      editable(*this, "a threshold",
               {thresholds.events, thresholds.attachments, thresholds.drawOrder, thresholds.attachmentAlpha});
  if (entry != nullptr) entry->thresholds = thresholds;
  return *this;
}

}  // namespace butai

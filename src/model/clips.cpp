#include "butai/model/clips.hpp"

#include <cmath>
#include <functional>

#include "model/tracks.hpp"

namespace butai {
namespace {

using ClipState = model::Tracks::Entry;

template <class Member>
auto clipField(const ClipEntry& handle, Member member) {
  const ClipState* entry = model::Tracks::find(handle);
  return entry != nullptr ? std::invoke(member, *entry) : std::remove_cvref_t<decltype(std::invoke(member, *entry))>{};
}

template <class T>
const ClipEntry& setClipField(const ClipEntry* handle, T ClipState::* member, T value) {
  ClipState* entry = model::Tracks::find(*handle);
  if (entry != nullptr && std::isfinite(static_cast<double>(value))) entry->*member = value;
  return *handle;
}

}  // namespace

ClipEntry::operator bool() const { return model::Tracks::find(*this) != nullptr; }
int ClipEntry::track() const { return clipField(*this, &ClipState::track); }
std::string_view ClipEntry::animation() const { return model::Tracks::nameOf(*this); }
Seconds ClipEntry::duration() const { return clipField(*this, &ClipState::length); }
bool ClipEntry::finished() const { return clipField(*this, &ClipState::completed); }

bool ClipEntry::loop() const { return clipField(*this, &ClipState::loop); }
const ClipEntry& ClipEntry::setLoop(bool loop) const {
  // The clock is wound back to the loop in progress, which then plays to its end rather than jumping there.
  if (!loop && this->loop()) setTrackTime(animationTime() - clipField(*this, &ClipState::start));
  return setClipField(this, &ClipState::loop, loop);
}

Seconds ClipEntry::trackTime() const { return clipField(*this, &ClipState::time); }
const ClipEntry& ClipEntry::setTrackTime(Seconds time) const {
  if (time < duration()) setClipField(this, &ClipState::completed, false);
  return setClipField(this, &ClipState::time, time < 0 ? 0.0 : static_cast<double>(time));
}
Seconds ClipEntry::animationTime() const { return clipField(*this, &ClipState::clipTime); }

double ClipEntry::timeScale() const { return clipField(*this, &ClipState::timeScale); }
const ClipEntry& ClipEntry::setTimeScale(double scale) const {
  return setClipField(this, &ClipState::timeScale, scale < 0 ? 0 : scale);
}
bool ClipEntry::reverse() const { return clipField(*this, &ClipState::reverse); }
const ClipEntry& ClipEntry::setReverse(bool reverse) const { return setClipField(this, &ClipState::reverse, reverse); }
float ClipEntry::alpha() const { return clipField(*this, &ClipState::alpha); }
const ClipEntry& ClipEntry::setAlpha(float alpha) const { return setClipField(this, &ClipState::alpha, alpha); }

}  // namespace butai

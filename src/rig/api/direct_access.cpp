#include "butai/rig/internal/direct_access.hpp"

#include <algorithm>

#include "rig/pose/puppet_state.hpp"

namespace butai::rig {
namespace {

/// Generations are unique in the process.
std::uint32_t entryNumber(std::uint32_t generation) { return generation & ((1U << DirectAccess::kNumberBits) - 1); }

Timeline eventTimelineOf(const Animation& animation) {
  const auto found = std::ranges::find(animation.timelines, Keyed::Event, &Timeline::type);
  return found != animation.timelines.end() ? *found : Timeline{};
}

}  // namespace

DirectAccess::DirectAccess(const Puppet& puppet) : state_(PuppetState::ownerOf(puppet.bone(0))) {}

std::uint32_t DirectAccess::numberOf(const TrackEntry& entry) {
  return entryNumber(PuppetState::entryOf(entry)->generation);
}

TrackEntry DirectAccess::entry(std::uint32_t number) const {
  const Pooled<Entry>& entries = state_->player.entries;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (entries[i].alive && entryNumber(entries[i].generation) == number)
      return state_->entryHandle(static_cast<std::int32_t>(i));
  }
  return {};
}

std::int32_t DirectAccess::animationOf(const TrackEntry& entry) { return PuppetState::entryOf(entry)->animation; }
MixCurve DirectAccess::mixCurveOf(const TrackEntry& entry) { return PuppetState::entryOf(entry)->mixCurve; }

std::size_t DirectAccess::trackCount() const { return state_->player.tracks.size(); }

std::uint32_t DirectAccess::currentEntryAt(std::size_t place) const {
  return entryNumber(state_->player.entries[state_->player.tracks[place].current].generation);
}

std::optional<DirectAccess::Event> DirectAccess::pollEvent() const {
  const QueuedEvent* const queued = state_->player.events.poll();
  if (queued == nullptr) return std::nullopt;
  return Event{state_->eventOf(*queued), entryNumber(queued->generation), queued->animation};
}

std::size_t DirectAccess::eventKeyCount(std::size_t animation) const {
  return eventTimelineOf(state_->data->animations[animation]).keyCount;
}

DirectAccess::Event DirectAccess::eventKey(std::size_t animation, std::size_t key) const {
  const QueuedEvent queued = {
      .type = TrackEvent::Type::User,
      .animation = static_cast<std::int32_t>(animation),
      .key = static_cast<std::int32_t>(eventTimelineOf(state_->data->animations[animation]).firstKey + key)};
  return {.event = state_->eventOf(queued), .animation = queued.animation};
}

Seconds DirectAccess::defaultMix() const { return state_->player.mixTimes.byDefault; }
PhysicsMode DirectAccess::physicsMode() const { return state_->physicsMode; }
bool DirectAccess::skinningOnUpdate() const { return state_->skinningOnUpdate; }

}  // namespace butai::rig

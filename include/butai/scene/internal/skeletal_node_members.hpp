#pragma once

// The members of SkeletalNode. Character and Model instantiate them, so that no game has to.

#include <algorithm>
#include <map>

#include "butai/scene/handlers.hpp"
#include "butai/scene/skeletal_node.hpp"

namespace butai {

template <class Player, class Entry, class Event>
struct SkeletalNode<Player, Entry, Event>::SkeletalState {
  std::vector<SlotHolder> holders;
  detail::Handlers<const Event&> handlers;
  bool listens = false;
  std::vector<std::pair<int, std::function<void()>>> deferred;  ///< With their tracks.
  std::map<int, std::pair<Entry, std::uint64_t>> started;       ///< What `playOnce` last began on each track.
};

template <class Player, class Entry, class Event>
SkeletalNode<Player, Entry, Event>::SkeletalNode(Scene& scene, Player* player) : AnimatedNode(scene), player_(player) {}

template <class Player, class Entry, class Event>
SkeletalNode<Player, Entry, Event>::~SkeletalNode() = default;

template <class Player, class Entry, class Event>
Entry SkeletalNode<Player, Entry, Event>::play(int track, NameOrIndex animation, const TrackOptions& options) {
  if (fileIsLoaded()) return player_->play(track, animation, options);
  dropDeferred(track);
  return deferCall(track, [=, this, kept = KeptName(animation)] { play(track, kept, options); });
}

template <class Player, class Entry, class Event>
Entry SkeletalNode<Player, Entry, Event>::queue(int track, NameOrIndex animation, const TrackOptions& options) {
  if (fileIsLoaded()) return player_->queue(track, animation, options);
  return deferCall(track, [=, this, kept = KeptName(animation)] { queue(track, kept, options); });
}

template <class Player, class Entry, class Event>
Entry SkeletalNode<Player, Entry, Event>::fadeOut(int track, Seconds duration) {
  dropDeferred(track);
  return player_->fadeOut(track, duration);
}

template <class Player, class Entry, class Event>
void SkeletalNode<Player, Entry, Event>::setMix(NameOrIndex from, NameOrIndex to, Seconds duration) {
  if (fileIsLoaded()) return player_->setMix(from, to, duration);
  deferCall(kMixes,
            [=, this, keptFrom = KeptName(from), keptTo = KeptName(to)] { setMix(keptFrom, keptTo, duration); });
}

template <class Player, class Entry, class Event>
void SkeletalNode<Player, Entry, Event>::onEvent(std::function<void(const Event&)> handler) {
  needState().handlers.add(*this, std::move(handler));
  if (std::exchange(state_->listens, true)) return;
  player_->setEventHandler([this](const Event& event) {
    placeHolders();
    state_->handlers.call(*this, event);
  });
}

template <class Player, class Entry, class Event>
Entry SkeletalNode<Player, Entry, Event>::deferCall(int track, std::function<void()> call) {
  needState().deferred.emplace_back(track, std::move(call));
  return {};
}

template <class Player, class Entry, class Event>
void SkeletalNode<Player, Entry, Event>::dropDeferred(int track) {
  if (state_) std::erase_if(state_->deferred, [track](const auto& call) { return call.first == track; });
}

template <class Player, class Entry, class Event>
auto SkeletalNode<Player, Entry, Event>::slotHolders() -> std::span<SlotHolder> {
  return state_ ? state_->holders : std::span<SlotHolder>();
}

template <class Player, class Entry, class Event>
Ref<Node> SkeletalNode<Player, Entry, Event>::holderOf(std::string_view name) {
  placeHolders();
  const auto known = std::ranges::find(needState().holders, name, &SlotHolder::name);
  if (known != state_->holders.end()) return known->node;
  Ref<Node> node = add();
  bindHolder(state_->holders.emplace_back(SlotHolder{std::string(name), node, {}}));
  placeHolders();
  if (const auto slot = findSlot(name); !slot && fileIsLoaded() && alive()) scene().warn(slot.error());
  return node;
}

template <class Player, class Entry, class Event>
void SkeletalNode<Player, Entry, Event>::placeHolders() {
  if (!state_) return;
  std::erase_if(state_->holders, [this](const SlotHolder& holder) { return holder.node->parent() != this; });
  for (SlotHolder& holder : state_->holders) {
    const bool placed = holder.slot && placeHolder(*holder.node, *holder.slot);
    if (std::exchange(holder.placed, placed) != placed) holder.node->setVisible(placed);
  }
}

template <class Player, class Entry, class Event>
void SkeletalNode<Player, Entry, Event>::applyToNewFile() {
  if (!state_) return;
  for (SlotHolder& holder : state_->holders) bindHolder(holder);
  for (const auto& [track, call] : std::exchange(state_->deferred, {})) call();
  placeHolders();
}

template <class Player, class Entry, class Event>
void SkeletalNode<Player, Entry, Event>::removed() {
  if (!state_) return;
  state_->holders.clear();
  state_->handlers.clear();
}

template <class Player, class Entry, class Event>
auto SkeletalNode<Player, Entry, Event>::needState() -> SkeletalState& {
  if (!state_) state_ = std::make_unique<SkeletalState>();
  return *state_;
}

template <class Player, class Entry, class Event>
void SkeletalNode<Player, Entry, Event>::bindHolder(SlotHolder& holder) const {
  const Result<std::size_t> slot = findSlot(holder.name);
  holder.slot = slot ? std::optional(*slot) : std::nullopt;
}

template <class Player, class Entry, class Event>
Result<> SkeletalNode<Player, Entry, Event>::playOnce(const AnimationCue& cue) {
  if (!fileIsLoaded()) return {};
  return findAnimation(cue.name).map([&](std::size_t index) {
    needState().started[cue.track] = {play(cue.track, index, {.mix = cue.mix, .timeScale = cue.speed}), cue.id};
  });
}

template <class Player, class Entry, class Event>
auto SkeletalNode<Player, Entry, Event>::progressOn(int track) const -> std::optional<PlayProgress> {
  const Entry entry = current(track);
  if (!entry || entry.loop()) return std::nullopt;
  const bool isCued = state_ && state_->started.contains(track) && state_->started[track].first == entry;
  return PlayProgress{entry.animation(), lengthOf(entry) - entry.trackTime(), entry.timeScale(),
                      isCued ? state_->started[track].second : 0};
}

}  // namespace butai

#pragma once

#include <map>
#include <span>

#include "butai/rig/tracks.hpp"
#include "butai/scene/animated_node.hpp"
#include "butai/scene/handlers.hpp"
#include "butai/scene/scene.hpp"

namespace butai {

/// What Character and Model share: tracks, events, and holders, which are children that follow a slot or a joint.
/// The `Player` is a Puppet or a model::Instance, and the calls below are as they are there. While the node's file is
/// missing they give dead entries, and are made again when it loads.
template <class Player, class Entry, class Event>
class SkeletalNode : public AnimatedNode {
 public:
  /// Starts an animation now, or after the track's last one.
  Entry play(int track, NameOrIndex animation, const TrackOptions& options = {}) {
    if (fileIsLoaded()) return player_->play(track, animation, options);
    dropDeferred(track);
    return deferCall(track, [=, this, kept = KeptName(animation)] { play(track, kept, options); });
  }
  Entry queue(int track, NameOrIndex animation, const TrackOptions& options = {}) {
    if (fileIsLoaded()) return player_->queue(track, animation, options);
    return deferCall(track, [=, this, kept = KeptName(animation)] { queue(track, kept, options); });
  }
  Entry fadeOut(int track, Seconds duration) {
    dropDeferred(track);
    return player_->fadeOut(track, duration);
  }
  [[nodiscard]] Entry current(int track) const { return player_->current(track); }

  /// The length of a crossfade: for any pair of animations, and for one pair.
  void setDefaultMix(Seconds duration) { player_->setDefaultMix(duration); }
  void setMix(NameOrIndex from, NameOrIndex to, Seconds duration) {
    if (fileIsLoaded()) return player_->setMix(from, to, duration);
    deferCall(kMixes,
              [=, this, keptFrom = KeptName(from), keptTo = KeptName(to)] { setMix(keptFrom, keptTo, duration); });
  }
  [[nodiscard]] double timeScale() const final { return player_->timeScale(); }
  void setTimeScale(double scale) { player_->setTimeScale(scale); }

  /// Adds a handler for every event of its tracks. It may do anything, even remove the node.
  void onEvent(std::function<void(const Event&)> handler) {
    needState().handlers.add(*this, std::move(handler));
    if (std::exchange(state_->listens, true)) return;
    player_->setEventHandler([this](const Event& event) {
      placeHolders();
      state_->handlers.call(*this, event);
    });
  }

 protected:
  SkeletalNode(Scene& scene, Player* player) : AnimatedNode(scene), player_(player) {}

  [[nodiscard]] virtual bool fileIsLoaded() const = 0;
  [[nodiscard]] virtual Result<std::size_t> findAnimation(std::string_view name) const = 0;
  [[nodiscard]] virtual Seconds lengthOf(const Entry& entry) const = 0;
  [[nodiscard]] virtual Result<std::size_t> findSlot(std::string_view name) const = 0;
  /// Puts a holder where its slot is. False if the slot has no place at present.
  virtual bool placeHolder(Node& holder, std::size_t slot) = 0;

  /// A NameOrIndex that outlives the call that it was given to.
  struct KeptName {
    explicit KeptName(NameOrIndex given) : name(given.name), index(given.index) {}
    operator NameOrIndex() const { return index ? NameOrIndex(*index) : NameOrIndex(name); }

    std::string name;
    std::optional<std::size_t> index;
  };
  /// These stand in for a track's number.
  static constexpr int kSkins = -1, kMixes = -2;
  /// Keeps a call until the file loads.
  Entry deferCall(int track, std::function<void()> call) {
    needState().deferred.emplace_back(track, std::move(call));
    return {};
  }
  void dropDeferred(int track) {
    if (state_) std::erase_if(state_->deferred, [track](const auto& call) { return call.first == track; });
  }

  struct SlotHolder {
    std::string name;
    Ref<Node> node;
    std::optional<std::size_t> slot;
    bool placed = true;  ///< Its visibility is set only when this changes, and is the game's in between.
  };
  [[nodiscard]] std::span<SlotHolder> slotHolders() { return state_ ? state_->holders : std::span<SlotHolder>(); }
  /// The holder of a name, made anew if the game has removed the last one or moved it elsewhere.
  Ref<Node> holderOf(std::string_view name) {
    placeHolders();
    const auto known = std::ranges::find(needState().holders, name, &SlotHolder::name);
    if (known != state_->holders.end()) return known->node;
    Ref<Node> node = add();
    bindHolder(state_->holders.emplace_back(SlotHolder{std::string(name), node, {}}));
    placeHolders();
    if (const auto slot = findSlot(name); !slot && fileIsLoaded() && alive()) scene().warn(slot.error());
    return node;
  }
  void placeHolders() {
    if (!state_) return;
    std::erase_if(state_->holders, [this](const SlotHolder& holder) { return holder.node->parent() != this; });
    for (SlotHolder& holder : state_->holders) {
      const bool placed = holder.slot && placeHolder(*holder.node, *holder.slot);
      if (std::exchange(holder.placed, placed) != placed) holder.node->setVisible(placed);
    }
  }
  /// False for one that has only ever played animations, and so has no holders.
  [[nodiscard]] bool mayHaveHolders() const { return state_ != nullptr; }

  /// To be called once the player has the data of another file.
  void applyToNewFile() {
    if (!state_) return;
    for (SlotHolder& holder : state_->holders) bindHolder(holder);
    for (const auto& [track, call] : std::exchange(state_->deferred, {})) call();
    placeHolders();
  }

  void removed() override {
    if (!state_) return;
    state_->holders.clear();
    state_->handlers.clear();
  }
  void setAnimationSpeed(int track, double speed) override { current(track).setTimeScale(speed); }

 private:
  /// Made on first use, so that a crowd stays small in the cache.
  struct SkeletalState {
    std::vector<SlotHolder> holders;
    detail::Handlers<const Event&> handlers;
    bool listens = false;
    std::vector<std::pair<int, std::function<void()>>> deferred;  ///< With their tracks.
    std::map<int, std::pair<Entry, std::uint64_t>> started;       ///< What `playOnce` last began on each track.
  };

  SkeletalState& needState() {
    if (!state_) state_ = std::make_unique<SkeletalState>();
    return *state_;
  }

  void bindHolder(SlotHolder& holder) const {
    const Result<std::size_t> slot = findSlot(holder.name);
    holder.slot = slot ? std::optional(*slot) : std::nullopt;
  }

  Result<> playOnce(const AnimationCue& cue) final {
    if (!fileIsLoaded()) return {};
    return findAnimation(cue.name).map([&](std::size_t index) {
      needState().started[cue.track] = {play(cue.track, index, {.mix = cue.mix, .timeScale = cue.speed}), cue.id};
    });
  }

  [[nodiscard]] std::optional<PlayProgress> progressOn(int track) const final {
    const Entry entry = current(track);
    if (!entry || entry.loop()) return std::nullopt;
    const bool isCued = state_ && state_->started.contains(track) && state_->started[track].first == entry;
    return PlayProgress{entry.animation(), lengthOf(entry) - entry.trackTime(), entry.timeScale(),
                        isCued ? state_->started[track].second : 0};
  }

  Player* player_;
  std::unique_ptr<SkeletalState> state_;
};

}  // namespace butai

#pragma once

#include <span>

#include "butai/rig/tracks.hpp"
#include "butai/scene/animated_node.hpp"
#include "butai/scene/scene.hpp"

namespace butai {

/// What Character and Model share: tracks, events, and holders, which are children that follow a slot or a joint.
/// The `Player` is a Puppet or a model::Instance, and the calls below are as they are there. While the node's file is
/// missing they give dead entries, and are made again when it loads.
template <class Player, class Entry, class Event>
class SkeletalNode : public AnimatedNode {
 public:
  /// Starts an animation now, or after the track's last one.
  Entry play(int track, NameOrIndex animation, const TrackOptions& options = {});
  Entry queue(int track, NameOrIndex animation, const TrackOptions& options = {});
  Entry fadeOut(int track, Seconds duration);
  [[nodiscard]] Entry current(int track) const { return player_->current(track); }

  /// The length of a crossfade: for any pair of animations, and for one pair.
  void setDefaultMix(Seconds duration) { player_->setDefaultMix(duration); }
  void setMix(NameOrIndex from, NameOrIndex to, Seconds duration);
  [[nodiscard]] double timeScale() const final { return player_->timeScale(); }
  void setTimeScale(double scale) { player_->setTimeScale(scale); }

  /// Adds a handler for every event of its tracks. It may do anything, even remove the node.
  void onEvent(std::function<void(const Event&)> handler);

 protected:
  SkeletalNode(Scene& scene, Player* player);
  ~SkeletalNode() override;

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
  Entry deferCall(int track, std::function<void()> call);
  void dropDeferred(int track);

  struct SlotHolder {
    std::string name;
    Ref<Node> node;
    std::optional<std::size_t> slot;
    bool placed = true;  ///< Its visibility is set only when this changes, and is the game's in between.
  };
  [[nodiscard]] std::span<SlotHolder> slotHolders();
  /// The holder of a name, made anew if the game has removed the last one or moved it elsewhere.
  Ref<Node> holderOf(std::string_view name);
  void placeHolders();
  /// False for one that has only ever played animations, and so has no holders.
  [[nodiscard]] bool mayHaveHolders() const { return state_ != nullptr; }

  /// To be called once the player has the data of another file.
  void applyToNewFile();

  void removed() override;
  void setAnimationSpeed(int track, double speed) override { current(track).setTimeScale(speed); }

 private:
  /// Made on first use, so that a crowd stays small in the cache.
  struct SkeletalState;

  SkeletalState& needState();

  void bindHolder(SlotHolder& holder) const;

  Result<> playOnce(const AnimationCue& cue) final;

  [[nodiscard]] std::optional<PlayProgress> progressOn(int track) const final;

  Player* player_;
  std::unique_ptr<SkeletalState> state_;
};

}  // namespace butai

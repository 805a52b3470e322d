#pragma once

#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string_view>

#include "butai/assets/textured_rig.hpp"
#include "butai/audio/mixer.hpp"
#include "butai/gfx/renderer.hpp"
#include "butai/rig/puppet.hpp"
#include "butai/scene/node.hpp"

namespace butai {

class CharacterSystem;

/// How the sounds of events play.
struct EventAudioOptions {
  float volume = 1;  ///< A factor on each event's own.
  Bus bus = Bus::Effects;
};

/// A Spine character. A stage updates all of its characters as one Crowd, after its nodes' `update` and before their
/// `lateUpdate`. One that is off the screen is not skinned, and its events still fire.
///
/// Its own space has y down and the rig's origin at the node's position. Physics feels the node move and turn. While
/// its file is missing it draws nothing; the animations, mixes and skins that it was given apply when the file loads.
class Character : public Node, public Animated {
 public:
  /// In the setup pose.
  Character(Scene& scene, const AssetArg<TexturedRig>& rig);
  ~Character() override;

  /// Changes to another rig. Tracks, skins and slots carry over wherever their names still exist.
  void setRig(const AssetArg<TexturedRig>& rig);
  [[nodiscard]] const Asset<TexturedRig>& asset() const { return asset_; }
  [[nodiscard]] const Rig& rig() const { return puppet_.rig(); }

  /// For all that is not repeated below. Leave its updating, placement and event handler to this node.
  [[nodiscard]] Puppet& puppet() { return puppet_; }
  [[nodiscard]] const Puppet& puppet() const { return puppet_; }

  // As on Puppet.

  TrackEntry play(int track, NameOrIndex animation, const TrackOptions& options = {});
  TrackEntry queue(int track, NameOrIndex animation, const TrackOptions& options = {});
  TrackEntry fadeOut(int track, Seconds duration);
  TrackEntry queueFadeOut(int track, Seconds duration, Seconds delay = 0);
  [[nodiscard]] TrackEntry current(int track) const { return puppet_.current(track); }
  void setDefaultMix(Seconds duration) { puppet_.setDefaultMix(duration); }
  void setMix(NameOrIndex from, NameOrIndex to, Seconds duration);
  [[nodiscard]] double timeScale() const { return puppet_.timeScale(); }
  void setTimeScale(double scale) { puppet_.setTimeScale(scale); }
  [[nodiscard]] Bone bone(NameOrIndex bone) const { return puppet_.bone(bone); }
  [[nodiscard]] Slot slot(NameOrIndex slot) const { return puppet_.slot(slot); }

  /// Wears one skin or several, and shows their setup attachments.
  void setSkin(NameOrIndex skin) { setSkins({skin}); }
  void setSkins(std::span<const NameOrIndex> skins);
  void setSkins(std::initializer_list<NameOrIndex> skins) { setSkins(std::span(skins.begin(), skins.size())); }

  /// Adds a handler for every event of its tracks. It may do anything, even remove the character.
  void onEvent(std::function<void(const TrackEvent&)> handler);
  /// The same for the events of one name that the animator keyed.
  void onEvent(std::string_view name, std::function<void(const TrackEvent&)> handler);
  /// Has events that name a sound play it on the stage, with their volume and balance; none turns that off. A sound is
  /// looked for beside the skeleton, in a folder `audio` in or beside the skeleton's, and then as an asset's name.
  void playEventAudio(const std::optional<EventAudioOptions>& options = EventAudioOptions{});

  /// The child that follows a slot's bone, has the slot's alpha, and is drawn just over the slot's attachment. Put
  /// things in it: `fox->inSlot("held")->add<Sprite>("sword.png")`. For an unknown name it stays hidden.
  Ref<Node> inSlot(std::string_view slot);

  /// Moves the node, rather than the bone, by a bone's keyed movement; none turns that off.
  void setRootMotion(const std::optional<RootMotion>& motion);

  /// Sets the position without physics feeling it.
  void teleport(Vec2 position);
  /// A move of more than this in one frame, in the rig's units, is a teleport too. The default is 500.
  void setTeleportDistance(float distance) { teleportDistance_ = distance; }

  /// The box around its triangles, and whether one of them holds a point.
  [[nodiscard]] Rect localBounds() const override { return puppet_.bounds(); }
  [[nodiscard]] bool contains(Vec2 point) const override;

 protected:
  void draw(Canvas& canvas) override;
  void removed() override;
  Result<Seconds> startAnimation(const AnimationCue& cue) override;
  void setAnimationSpeed(int track, double speed) override;
  [[nodiscard]] std::optional<Seconds> animationTimeLeft(const AnimationCue& cue) const override;

 private:
  friend class CharacterSystem;
  struct Shared;
  struct Extras;
  struct EventAudio;

  Extras& extras();
  void takeRig();
  void beforeUpdate();
  void afterUpdate();
  void feelMotion();
  void placeHolders();
  [[nodiscard]] bool mayBeSeen(const Canvas& canvas) const;
  void drawWithHolders(Canvas& canvas);

  CharacterSystem* system_;
  Asset<TexturedRig> asset_;
  std::shared_ptr<Shared> shared_;
  Puppet puppet_;
  std::unique_ptr<Extras> extras_;
  std::shared_ptr<EventAudio> eventAudio_;
  detail::PuppetCache cache_;
  std::uint32_t version_;
  std::uint32_t placeInSystem_ = 0;
  std::uint32_t placeInDrawing_ = 0;  ///< How many characters came before it when it was last drawn.
  double playedAhead_ = 0;            ///< The part of this frame that `animate` has had it play already.
  bool wasDrawn_ = true;
  bool skinningOnUpdate_ = true;
  float teleportDistance_ = 500;
  std::optional<Affine3> lastWorld_;  ///< Where physics last felt it.
  detail::CuedEntries<TrackEntry> cued_;
};

}  // namespace butai

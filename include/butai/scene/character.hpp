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
#include "butai/scene/skeletal_node.hpp"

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
class Character : public SkeletalNode<Puppet, TrackEntry, TrackEvent> {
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

  /// As on Puppet. SkeletalNode has `play`, `queue`, `fadeOut`, `current`, the mixes and the time scale.
  TrackEntry queueFadeOut(int track, Seconds duration, Seconds delay = 0);
  [[nodiscard]] Bone bone(NameOrIndex bone) const { return puppet_.bone(bone); }
  [[nodiscard]] Slot slot(NameOrIndex slot) const { return puppet_.slot(slot); }

  /// Wears one skin or several, and shows their setup attachments.
  void setSkin(NameOrIndex skin) { setSkins({skin}); }
  void setSkins(std::span<const NameOrIndex> skins);
  void setSkins(std::initializer_list<NameOrIndex> skins) { setSkins(std::span(skins.begin(), skins.size())); }

  /// Adds a handler for every event, or for those of one name that the animator keyed.
  using SkeletalNode::onEvent;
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

 private:
  friend class CharacterSystem;
  struct Shared;
  struct EventAudio;

  [[nodiscard]] bool fileIsLoaded() const final { return static_cast<bool>(asset_); }
  [[nodiscard]] Result<std::size_t> findAnimation(std::string_view name) const final;
  [[nodiscard]] Seconds lengthOf(const TrackEntry& entry) const final { return entry.loopEnd() - entry.loopStart(); }
  [[nodiscard]] Result<std::size_t> findSlot(std::string_view name) const final { return rig().findSlot(name); }
  bool placeHolder(Node& holder, std::size_t slot) final;
  void followAsset() final;
  void advanceAnimations(Seconds elapsed) final;

  void takeRig();
  void beforeUpdate();
  void afterUpdate();
  void passMotionToPhysics();
  [[nodiscard]] bool mayBeSeen(const Canvas& canvas) const;
  void drawWithHolders(Canvas& canvas);

  CharacterSystem* system_;
  Asset<TexturedRig> asset_;
  std::shared_ptr<Shared> shared_;
  Puppet puppet_;
  std::shared_ptr<EventAudio> eventAudio_;
  detail::PuppetCache cache_;
  std::uint32_t version_;
  std::uint32_t placeInSystem_ = 0;
  std::uint32_t placeInDrawing_ = 0;  ///< How many characters came before it when it was last drawn.
  bool wasDrawn_ = true;
  bool skinningOnUpdate_ = true;
  bool movesWithRoot_ = false;
  float teleportDistance_ = 500;
  std::optional<Affine3> lastWorld_;  ///< Where physics last felt it.
};

}  // namespace butai

#pragma once

#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "butai/assets/textured_rig.hpp"
#include "butai/audio/mixer.hpp"
#include "butai/core/option_values.hpp"
#include "butai/gfx/renderer.hpp"
#include "butai/rig/puppet.hpp"
#include "butai/scene/skeletal_node.hpp"

namespace butai {

class CharacterSystem;
class SlotImages;
struct SheetRegion;
extern template class SkeletalNode<Puppet, TrackEntry, TrackEvent>;

/// How the sounds of events play.
struct EventAudioOptions {
  float volume = 1;  ///< A factor on each event's own.
  Bus bus = Bus::Effects;
};

/// Where `setSlotImage` puts a picture. A mesh keeps its own shape, and heeds only `attachment`.
struct SlotImageOptions {
  std::string attachment = {};  ///< Only for the attachments of this name. Empty is all of the slot's.
  OptionalNumbers<Vec2> size =
      {};              ///< In the rig's units. None fills the region, or with no region is the picture's size.
  Vec2 offset{0, 0};   ///< From the region's middle, or the bone, along its axes and with y down.
  float rotation = 0;  ///< Clockwise degrees.
};

/// What an item in a slot does not take from its bone. It always moves with it.
struct SlotItemOptions {
  bool upright = false;           ///< It is neither turned nor flipped on the stage, as a lantern hangs.
  bool unscaled = false;          ///< It has its own size on the stage, whatever the bone's and the character's scale.
  bool ignoresBoneScale = false;  ///< It is scaled with the character, but not squashed or sheared by the bones.

  friend bool operator==(const SlotItemOptions&, const SlotItemOptions&) = default;
};

/// The slots of two characters whose bounding boxes overlap. It tests false if none do.
struct BoxOverlap {
  Slot slot = {};
  Slot otherSlot = {};

  explicit operator bool() const { return static_cast<bool>(slot); }
};

/// See `Character::snapshot`.
class CharacterSnapshot {
  friend class Character;

  PuppetSnapshot puppet_;
  std::shared_ptr<SlotImages> images_;
  std::optional<Affine3> lastWorld_;
  bool movesWithRoot_ = false;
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
  /// A child of that one, for things that keep upright or unscaled: `inSlot("held", {.upright = true})`.
  Ref<Node> inSlot(std::string_view slot, const SlotItemOptions& options);

  /// Puts a picture, or a region of a sheet, on the slot's regions and meshes, as `Slot::replaceImage` describes. It
  /// stays through changes of skin and rig, and follows its file. While that is missing, the slot has its own.
  void setSlotImage(std::string_view slot, const AssetArg<Texture>& image, const SlotImageOptions& options = {});
  void setSlotImage(std::string_view slot, const SheetRegion& region, const SlotImageOptions& options = {});
  /// Takes off all of a slot's pictures, or the one that was set for an attachment.
  void clearSlotImage(std::string_view slot, std::string_view attachment = {});
  /// A picture at its own size, to place and to give to `Slot::setImage` of this character, which keeps it.
  [[nodiscard]] LooseImage addImage(const AssetArg<Texture>& image);

  // Points and bounding boxes on the stage: in the layer's space, as `worldPosition` is.

  /// A slot's point attachment under `key`, shown or not; by default the one that is shown. Degrees are clockwise.
  [[nodiscard]] std::optional<PointPose> worldPoint(NameOrIndex slot, std::string_view key = {}) const;
  /// The corners of the bounding box that a slot shows, or none.
  [[nodiscard]] std::vector<Vec2> worldBoundingBox(NameOrIndex slot) const;
  /// The first slot whose bounding box holds a point, or whose outline a segment crosses; a dead one if none does.
  [[nodiscard]] Slot hitBoundingBox(Vec2 point) const;
  [[nodiscard]] Slot hitBoundingBox(Vec2 from, Vec2 to) const;
  /// The first of its bounding boxes that overlaps one of another character's. A slot's name leaves out that
  /// character's other boxes. Characters in different layers are compared as they lie on the screen.
  [[nodiscard]] BoxOverlap overlaps(const Character& other, std::string_view slot = {},
                                    std::string_view otherSlot = {}) const;

  /// Moves the node, rather than the bone, by a bone's keyed movement; none turns that off.
  void setRootMotion(const std::optional<RootMotion>& motion);

  /// Sets the position without physics feeling it.
  void teleport(Vec2 position);
  /// A move of more than this in one frame, in the rig's units, is a teleport too. The default is 500.
  void setTeleportDistance(float distance) { teleportDistance_ = distance; }

  /// As on Puppet, with its slots' pictures and where physics last felt it. Put the node's transform back yourself.
  void snapshot(CharacterSnapshot& into) const;
  bool restore(const CharacterSnapshot& snapshot);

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
  SlotImages& slotImages();
  void warnOfUnknownPage() const;
  void beforeUpdate();
  void afterUpdate();
  void passMotionToPhysics();
  [[nodiscard]] bool mayBeSeen(const Canvas& canvas) const;
  /// False if its pose is too large for the device.
  bool drawPacked(Canvas& canvas);
  void drawTriangles(Canvas& canvas);
  /// Calls `drawThrough` with each holder in the order that `orderOf` gives, and draws that holder after it.
  template <class OrderOf, class DrawThrough>
  void drawHolders(Canvas& canvas, const OrderOf& orderOf, const DrawThrough& drawThrough);

  CharacterSystem* system_;
  Asset<TexturedRig> asset_;
  std::shared_ptr<Shared> shared_;
  Puppet puppet_;
  std::uint32_t version_;
  std::uint32_t placeInSystem_ = 0;
  std::uint32_t placeInDrawing_ = 0;  ///< How many characters came before it when it was last drawn.
  bool wasDrawn_ = true;
  bool skinningOnUpdate_ = true;
  bool skinsOnDevice_ = true;
  bool movesWithRoot_ = false;
  // A crowd's frame reads none of the rest, unless it has physics or the processor skins it.
  float teleportDistance_ = 500;
  std::optional<Affine3> lastWorld_;  ///< Where physics last felt it.
  detail::PuppetCache cache_;
  std::shared_ptr<EventAudio> eventAudio_;
};

}  // namespace butai

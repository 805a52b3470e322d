#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "butai/core/color.hpp"
#include "butai/core/math.hpp"

namespace butai {

namespace rig {
struct PuppetState;
}

/// A bone's transform relative to its parent, with y up and counter-clockwise degrees, as in the editor.
struct BonePose {
  Vec2 position = {0, 0};
  float rotation = 0;
  Vec2 scale = {1, 1};
  Vec2 shear = {0, 0};
};

/// Values that take the place of a bone's animated ones on every update, before constraints run.
struct BoneOverride {
  std::optional<Vec2> position = {};
  std::optional<float> rotation = {};
  std::optional<Vec2> scale = {};
  std::optional<Vec2> shear = {};
  float alpha = 1;
  /// Add to the animated values (and multiply the scale) rather than replace them.
  bool additive = false;
};

/// One bone of one puppet. Like a TrackEntry it may outlive the puppet, and then converts to false and does nothing.
class Bone {
 public:
  Bone() = default;

  /// False once the puppet is gone, and while its rig has no bone of this name: through a reload or another change of
  /// rig, the handle goes by name. `index` is its present place in `Rig::bones()`.
  explicit operator bool() const;
  [[nodiscard]] std::size_t index() const;
  /// False while it belongs to a skin that is not worn.
  [[nodiscard]] bool active() const;

  /// From the bone's space to the puppet's, as last posed.
  [[nodiscard]] Affine world() const;

  /// The animated local pose. What is set stays until an animation keys it. In Spine 3.5 to 3.8 its rotation may differ
  /// from the official runtime's by whole turns.
  [[nodiscard]] BonePose pose() const;
  const Bone& setPose(const BonePose& pose) const;

  /// Holds values against the animations until it is cleared. It replaces an earlier override.
  const Bone& setOverride(const BoneOverride& values) const;
  /// Holds the bone's origin at a point of the puppet's space, wherever its parent goes, until it is cleared.
  const Bone& pin(Vec2 point) const;
  /// Ends an override and a pin.
  const Bone& clearOverride() const;

 private:
  friend struct rig::PuppetState;

  std::weak_ptr<rig::PuppetState> owner_;
  std::uint32_t id_ = 0;
};

/// A picture from outside the atlas, to show in a slot.
struct LooseImage {
  /// The renderer's own number for the texture, which comes back as `DrawBatch::page`. Keep clear of the rig's pages.
  /// A Character gives such numbers with `addImage`.
  std::uint32_t page = 0;
  Vec2 size = {0, 0};
  /// Places the picture's centre in the space of the slot's bone.
  Affine placement = {};
  Rect uv = {0, 0, 1, 1};
};

/// A picture from outside the atlas, to take the place of an attachment's own. It stands for that picture as the artist
/// drew it, however the atlas has trimmed or turned it.
struct ReplacementImage {
  std::uint32_t page = 0;  ///< As for a LooseImage. The picture is the whole page.
  Vec2 pixels = {0, 0};    ///< Its own size, for a slot in which it has no attachment to fill.
  /// These two do not apply to meshes: a size in the place of the region's, and a transform about its middle.
  std::optional<Vec2> size = {};
  Affine placement = {};
};

/// Where a point attachment is, in the puppet's space.
struct PointPose {
  Vec2 position = {0, 0};
  float rotation = 0;
};

/// One slot of one puppet. Like a TrackEntry it may outlive the puppet, and then converts to false and does nothing.
class Slot {
 public:
  Slot() = default;

  /// False once the puppet is gone, and while its rig has no slot of this name: through a reload or another change of
  /// rig, the handle goes by name. `index` is its present place in `Rig::slots()`.
  explicit operator bool() const;
  [[nodiscard]] std::size_t index() const;
  [[nodiscard]] Bone bone() const;
  /// Its place in the present draw order, 0 at the back.
  [[nodiscard]] std::size_t order() const;

  /// The attachment that it shows, as an index into `Rig::attachments()`.
  [[nodiscard]] std::optional<std::size_t> attachment() const;
  /// Shows what the worn skins, or else the default one, have under `key`; an empty key shows nothing.
  /// It stays until an animation keys the slot.
  const Slot& setAttachment(std::string_view key) const;

  /// The animated colour. What is set stays until an animation keys it.
  [[nodiscard]] Color color() const;
  const Slot& setColor(Color color) const;

  // Animations never undo the next four.

  /// Multiplies the animated colour.
  [[nodiscard]] Color tint() const;
  const Slot& setTint(Color tint) const;
  [[nodiscard]] bool visible() const;
  const Slot& setVisible(bool visible) const;
  /// Draws a picture in place of the attachment; none gives the slot back.
  const Slot& setImage(const std::optional<LooseImage>& image) const;
  /// Puts a picture on the slot's regions and meshes in every skin, or only on those under `key`, which wins.
  /// Animations still show, hide and deform them. None gives them their own back. In a slot that neither the setup pose
  /// nor an animation fills, a picture with no key lies on the bone while no attachment shows.
  const Slot& replaceImage(const std::optional<ReplacementImage>& image, std::string_view key = {}) const;

  /// The point attachment under `key`, shown or not; by default the one that is shown.
  [[nodiscard]] std::optional<PointPose> point(std::string_view key = {}) const;
  /// The shown attachment's vertices in the puppet's space, unclipped: a bounding box's outline, say.
  [[nodiscard]] std::vector<Vec2> vertices() const;
  /// The same into a list whose memory is used again.
  void vertices(std::vector<Vec2>& out) const;

 private:
  friend struct rig::PuppetState;

  std::weak_ptr<rig::PuppetState> owner_;
  std::uint32_t id_ = 0;
};

}  // namespace butai

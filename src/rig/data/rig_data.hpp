#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "butai/rig/rig.hpp"
#include "rig/data/animation_data.hpp"
#include "rig/data/attachment_data.hpp"
#include "rig/data/constraint_data.hpp"
#include "rig/data/name_index.hpp"
#include "rig/data/rules.hpp"

namespace butai::rig {

class Compiled;

enum class Inherit : std::uint8_t {
  Normal,
  OnlyTranslation,
  NoRotationOrReflection,
  NoScale,
  NoScaleOrReflection,
  // Up to Spine 3.4 a bone has two flags instead, which give the first two modes and these.
  RotationFlag,
  ScaleFlag,
};

[[nodiscard]] constexpr Inherit inheritFromFlags(bool rotation, bool scale) {
  if (rotation) return scale ? Inherit::Normal : Inherit::RotationFlag;
  return scale ? Inherit::ScaleFlag : Inherit::OnlyTranslation;
}
[[nodiscard]] constexpr bool hasRotationFlag(Inherit mode) {
  return mode == Inherit::Normal || mode == Inherit::RotationFlag;
}
[[nodiscard]] constexpr bool hasScaleFlag(Inherit mode) {
  return mode == Inherit::Normal || mode == Inherit::ScaleFlag;
}

/// Every animated number of a puppet lies in one array, in groups of four that one load can take.
inline constexpr std::uint32_t kQuad = 4;
// A bone has two quads, kept apart because most animations never touch the second.
inline constexpr std::uint32_t kX = 0, kY = 1, kRotation = 2, kInherit = 3;
inline constexpr std::uint32_t kScaleX = 0, kScaleY = 1, kShearX = 2, kShearY = 3;

/// The most puppets that are posed at once.
inline constexpr std::size_t kMostLanes = 8;

/// Slots' colours are turned into bytes this many at a time.
inline constexpr std::size_t kColorBlock = 8;

/// A world transform is stored as a, d, c, b, x, y: the pairs that skinning multiplies by.
inline constexpr std::uint32_t kWorldFloats = 6;
[[nodiscard]] inline Affine storedWorld(const float* stored) {
  return {.a = stored[0], .b = stored[3], .c = stored[2], .d = stored[1], .x = stored[4], .y = stored[5]};
}

struct BoneData {
  std::int32_t parent = kNone;
  float length = 0;
  /// How far from its origin anything that it draws can lie, before its scale; negative if it draws nothing.
  float reach = -1;
  bool needsSkin = false;
};

struct SlotData {
  std::uint32_t bone = 0;
  std::int32_t setupPlaceholder = kNone;
  std::uint32_t colorValue = 0;
  std::int32_t darkValue = kNone;
  std::int32_t deform = kNone;  ///< Its place among a puppet's deforms, if any timeline can deform it.
  Blend blend = Blend::Normal;
};

/// A name under which skins hold attachments for a slot.
struct Placeholder {
  std::uint32_t slot = 0;
  std::string key;
};

struct Skin {
  struct Entry {
    std::int32_t placeholder = kNone;
    std::int32_t attachment = kNone;
  };
  std::vector<Entry> entries;
  std::vector<std::uint32_t> bones;
  std::vector<std::uint32_t> constraints;
};

/// A validated skeleton in the form of Spine 4.3, into which all older files are lifted.
struct RigData {
  RigData();
  ~RigData();

  std::string path, atlasPath, versionText;
  bool binary = false;
  Rules rules = {};
  float referenceScale = 100;
  std::vector<Error> warnings;
  std::function<void(const Error&)> onMisuse;
  bool portable = false;

  std::vector<BoneData> bones;
  std::vector<SlotData> slots;
  std::vector<Constraint> constraints;
  std::vector<Placeholder> placeholders;
  std::vector<Skin> skins;
  std::vector<Attachment> attachments;
  std::vector<Shape> shapes;
  std::vector<Frame> frames;
  std::vector<Animation> animations;
  std::int32_t defaultSkin = kNone;

  /// Bone motion, bone scale and shear, constraints, bone flips, slot colours, their dark colours, and padding whose
  /// last quad takes unwanted writes. Only unskewed rigs have flips: 1 or -1 for x and for y.
  std::vector<float> setupValues;
  std::uint32_t firstFlipValue = 0, firstSlotValue = 0;
  std::vector<std::uint32_t> deformSizes;  ///< The most floats that each deformable slot can need.
  std::vector<std::uint32_t> physicsConstraints;
  bool hasDark = false;
  bool hasSliders = false;

  std::vector<RegionBox> regionBoxes;  ///< One for each attachment.

  // What the public API lists.
  std::vector<AtlasPage> pages;
  std::vector<BoneInfo> boneInfos;
  std::vector<SlotInfo> slotInfos;
  std::vector<ConstraintInfo> constraintInfos;
  std::vector<SkinInfo> skinInfos;
  std::vector<AttachmentInfo> attachmentInfos;
  std::vector<AnimationInfo> animationInfos;
  std::vector<EventInfo> eventInfos;
  NameIndex boneNames, slotNames, skinNames, animationNames;
  NameIndex constraintNames;   ///< Scoped by ConstraintKind.
  NameIndex placeholderNames;  ///< Scoped by slot.

  /// Tables that are built on first use, safely from any thread.
  std::unique_ptr<Compiled> compiled;

  /// Tells of a call that was wrong, and so does nothing.
  void reportMisuse(Error error) const;

  [[nodiscard]] static std::uint32_t motionValue(std::size_t bone) { return static_cast<std::uint32_t>(bone * kQuad); }
  [[nodiscard]] std::uint32_t shapeValue(std::size_t bone) const { return motionValue(bones.size() + bone); }
  [[nodiscard]] std::uint32_t flipValue(std::size_t bone) const {
    return firstFlipValue + static_cast<std::uint32_t>(2 * bone);
  }
  [[nodiscard]] Inherit setupInherit(std::size_t bone) const {
    return static_cast<Inherit>(static_cast<int>(setupValues[motionValue(bone) + kInherit]));
  }
  [[nodiscard]] std::uint32_t spareValue() const { return static_cast<std::uint32_t>(setupValues.size()) - kQuad; }

  [[nodiscard]] const Frame& frameOf(const Attachment& attachment, std::int32_t sequenceFrame) const {
    const auto wanted = static_cast<std::uint32_t>(sequenceFrame == kNone ? attachment.setupFrame : sequenceFrame);
    return frames[attachment.firstFrame + (wanted < attachment.storedFrames ? wanted : attachment.storedFrames - 1)];
  }
};

}  // namespace butai::rig

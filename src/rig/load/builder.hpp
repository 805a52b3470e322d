#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rig/data/rig_data.hpp"

namespace butai::rig {

/// Throws a Failure with no place: the reader that is running knows where it is, and adds that.
[[noreturn]] void refuse(std::string cause, ErrorCode code = ErrorCode::Malformed);

/// An index from a file, checked against the size of its list.
[[nodiscard]] std::uint32_t checkedIndex(std::int64_t index, std::size_t size, std::string_view what);

/// The atlas regions that a region or mesh asks for.
struct ImageRequest {
  struct Sequence {
    std::int32_t count = 1, start = 1, digits = 0, setup = 0;
  };

  std::int32_t attachment = kNone;
  std::string path;
  std::optional<Sequence> sequence;
  // A region's rectangle.
  Vec2 position = {0, 0}, scale = {1, 1}, size = {0, 0};
  float rotation = 0;
};

/// A skeleton that lacks only its atlas.
struct UnboundRig {
  std::shared_ptr<RigData> data;
  std::vector<ImageRequest> images;
};

struct BoneDraft {
  std::string_view name;
  BoneData bone;
  BonePose pose;
  Inherit inherit = Inherit::Normal;
  bool flipX = false, flipY = false;
};

struct ConstraintDraft {
  std::string_view name;
  Constraint constraint;
  std::array<float, 2 * kQuad> values = {};
  std::int32_t order = 0;
};

[[nodiscard]] inline ConstraintKind kindOf(const Constraint& constraint) {
  return static_cast<ConstraintKind>(constraint.spec.index());
}

struct AttachmentDraft {
  /// Where a linked mesh gets its vertices.
  struct Link {
    std::string key;
    std::optional<std::string> skinName;
    std::int32_t skin = kNone;  ///< With neither a name nor an index, the default skin.
    std::uint32_t slot = 0;
    bool inheritsTimelines = true;
  };

  std::string_view key, name;
  Attachment attachment;
  Shape shape;
  ImageRequest image;
  std::optional<Link> link;
};

/// Takes a skeleton's parts from either reader in file order, validates them, applies the load scale and lays them out.
class Builder {
 public:
  Builder(Version version, float scale);

  [[nodiscard]] Version version() const { return version_; }
  [[nodiscard]] RigData& data() { return *rig_.data; }
  /// A length from the file, times the load scale.
  [[nodiscard]] float scaled(float length) const;

  void addBone(const BoneDraft& draft);
  void addSlot(std::string_view name, std::uint32_t bone, Color color, std::optional<Color> dark,
               std::optional<std::string_view> setupKey, Blend blend);
  void addConstraint(ConstraintDraft draft);
  /// Sorts the constraints into running order. Call it once, before any skin. If the file gives no order, they get the
  /// one that Spine worked out for itself up to 3.4.
  void finishConstraints(bool orderIsGiven);
  /// The constraint that files before 4.3 call the nth of its kind, and later ones the nth of all.
  [[nodiscard]] std::uint32_t constraintAt(ConstraintKind kind, std::int64_t index) const;

  Skin& addSkin(std::string_view name);
  /// Or kNone. Other tools than Spine call the default skin "".
  [[nodiscard]] std::int32_t findSkin(std::string_view name) const;
  /// Adds to the latest skin.
  void addAttachment(std::uint32_t slot, AttachmentDraft draft);
  /// Resolves linked meshes. Call it once, before any animation.
  void finishSkins();
  [[nodiscard]] std::int32_t placeholder(std::uint32_t slot, std::string_view key);
  [[nodiscard]] std::int32_t attachmentIn(std::uint32_t skin, std::uint32_t slot, std::string_view key) const;

  /// Notes how far a deform moves an attachment's vertices.
  void noteDeform(std::int32_t attachment, float distance);

  [[nodiscard]] UnboundRig finish();

 private:
  void scaleConstraint(ConstraintDraft& draft) const;
  void checkConstraint(const ConstraintDraft& draft) const;
  void addShape(AttachmentDraft& draft);
  void resolveLinks();
  void layOutDeforms();
  void measureReach();

  Version version_;
  float scale_;
  UnboundRig rig_;
  std::vector<float> shapeValues_, flipValues_, slotValues_, darkValues_;
  std::vector<ConstraintDraft> constraints_;
  std::array<std::vector<std::uint32_t>, 5> constraintsByKind_;
  NameIndex skinEntries_;  ///< Places in Skin::entries, scoped by skin and slot.
  std::vector<std::pair<std::int32_t, AttachmentDraft::Link>> links_;
  std::vector<float> deformDistances_;  ///< For each attachment; negative if nothing deforms it.
  std::vector<std::uint64_t> skinningScratch_;
};

}  // namespace butai::rig

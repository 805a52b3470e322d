#pragma once

#include <cstdint>
#include <span>

#include "butai/rig/internal/packed_pose.hpp"
#include "rig/pose/pose.hpp"

namespace butai::rig {

struct Lane;
struct PuppetState;
struct Workspace;

/// The draw stage of a puppet that a graphics device skins, in the place of Geometry. It keeps a PackedPose, whose
/// parts stay until a slot changes, so that most updates only copy the matrices of the bones that show.
///
/// What updates call is virtual, so that a program which never makes one links none of its code.
class alignas(kCacheLine) PosePacker {
 public:
  /// An update touches only the first bytes if no slot has changed, and some more if only colours have.
  static constexpr std::size_t kHotBytes = 3 * kCacheLine, kRecoloredBytes = 5 * kCacheLine;

  explicit PosePacker(ArrayPool* pool);
  virtual ~PosePacker() = default;
  PosePacker(const PosePacker&) = delete;
  PosePacker& operator=(const PosePacker&) = delete;

  [[nodiscard]] ArrayPool* pool() const { return texels_.get_allocator().pool; }
  [[nodiscard]] const PackedPose& packed() const { return packed_; }
  [[nodiscard]] std::span<const std::uint16_t> partSlots() const { return partSlots_; }

  /// The bones that the next `pack` will read.
  [[nodiscard]] const SmallSet& neededBones(PuppetState& puppet, Pose& pose) {
    if (outdated_ || pose.needsRevising()) revise(puppet, pose);
    return bones_;
  }
  virtual void pack(const Lane& lane, Workspace& workspace);

  /// A pose tells of each change to its slots once, to this or to Geometry. Call this before Geometry looks, and each
  /// learns of what it has missed.
  void shareChanges(Pose& pose);

  /// Null if the slot was not followed yet. The next `pack` then does.
  const FollowedSlot* follow(std::uint32_t slot);
  /// A box around all that the record draws; an empty one if that is nothing.
  [[nodiscard]] virtual Rect looseBounds(const RigData& rig) const;

 private:
  class Builder;

  /// A mesh that some timeline can deform.
  struct DeformablePart {
    const Shape* shape;
    std::uint32_t part, world;
    std::int32_t deform;
    std::uint32_t pair = 0;  ///< Of its positions, while it is deformed.
  };
  struct LoosePart {
    std::uint32_t slot, run;
    std::int32_t clipSlot;  ///< kNone if it is not clipped.
  };

  virtual void revise(PuppetState& puppet, Pose& pose);
  /// False if some slot has faded out or in, which calls for `rebuild`.
  bool recolor(const PuppetState& puppet, const Pose& pose);
  void rebuild(PuppetState& puppet, Pose& pose);
  /// Changes one of `parts_`, and their hash with it.
  void setPart(std::size_t index, const Texel& part);
  void copyMatrices(const float* world);
  void placeFollowed(const Lane& lane);
  /// Makes all of the record that comes after the matrices.
  void placeVertices(const Lane& lane, Workspace& workspace);
  bool placeDeformed(const Lane& lane);
  bool placeLoose(const Lane& lane, Workspace& workspace);
  /// Makes room for some more of the record. False if it may not be so long.
  bool extend(std::size_t texels);
  [[nodiscard]] std::uint32_t firstMatrix() const { return (boneGroups_ + 1U) / 2; }

  PackedPose packed_;
  Pooled<Texel> texels_;  ///< The record, with room to spare.
  std::uint16_t boneGroups_ = 0;
  std::uint16_t deformCount_ = 0;    ///< The rig's, or 0 if no part can be deformed.
  bool outdated_ : 1 = true;         ///< It needs a rebuild that the pose does not tell of.
  bool placesVertices_ : 1 = false;  ///< It has loose parts, or had deformed ones in the last update.
  bool follows_ : 1 = false;
  bool recolored_ = false, drawListLacksSlots_ = false, drawListLacksColors_ = false;
  SmallSet bones_;

  Pooled<Texel> parts_;
  Pooled<std::uint16_t> partSlots_;
  Pooled<std::uint16_t> faded_;  ///< The slots that show something whose alpha is 0.
  Pooled<LoosePart> loose_;
  Pooled<FollowedSlot> followed_;
  Pooled<PackedRun> runs_;
  Pooled<QuadGroup> groups_;
  Pooled<DeformablePart> deformable_;
  std::uint32_t matricesEnd_ = 0, end_ = 0;
  std::uint64_t meshesSerial_ = 0;  ///< Tells of a change of rig.
};

/// The second word of a part.
[[nodiscard]] std::uint32_t packedDark(const RigData& rig, const Pose& pose, std::uint32_t slot);

}  // namespace butai::rig

#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "rig/compile/compiled.hpp"
#include "rig/compile/pruned_plan.hpp"
#include "rig/draw/clipper.hpp"
#include "rig/pose/fetch_queue.hpp"
#include "rig/tracks/single_clip.hpp"

namespace butai::rig {

/// Room for one number for each puppet of a batch.
struct alignas(32) LaneFloats {
  std::array<std::byte, kMostLanes * sizeof(float)> bytes;
};

/// Where posing and skinning find one puppet of a batch.
struct Lane {
  PuppetState* puppet;
  float* values;
  const Deform* deforms;
  const std::uint8_t* touched;
  float* world;
};

/// How far posing has got with a bone. All zero means that only its animated pose bears on it, which one test can tell.
struct alignas(4) BoneProgress {
  /// A bit for each lane in which its world transform is up to date; and in which that is ahead of its local pose.
  std::uint8_t worldCurrent = 0, localOutdated = 0;
  bool working = false;  ///< Until something needs a working pose, the animated one stands for it.
  bool pinned = false;   ///< In some lane.
};

/// The numbers that a path constraint keeps for each of its bones.
inline constexpr std::size_t kPathStopArrays = 7;

/// An angle, two scales and two flips.
inline constexpr std::size_t kInheritedFloats = 5;

/// Stored world transforms fill whole registers this many floats at a time.
inline constexpr std::size_t kWorldStride = 4 * kWorldFloats;
[[nodiscard]] inline std::size_t worldRoom(std::size_t bones) {
  return ((bones * kWorldFloats) + kWorldStride - 1) / kWorldStride * kWorldStride;
}

/// The memory in which one thread plays puppets of one rig. No puppet needs any of it to outlast a call.
struct Workspace {
  explicit Workspace(const RigData& rig);

  /// For a clip of so many groups in each lane.
  void makeRoomForRows(std::size_t groups);

  // Applying clips
  std::vector<std::uint32_t> rowNumbers;  ///< Each group's row, and how far into it the time is.
  std::vector<float> rowElapsed;
  std::vector<float> lookups;
  std::vector<std::uint8_t> slotMarks;  ///< All zero between puppets.
  std::vector<std::uint32_t> markedSlots;
  std::vector<std::uint16_t> folderScratch;
  std::vector<float> deformScratch;
  std::array<SingleClipPose, kMostLanes> singleClipPoses;
  /// When a full batch plays one clip alone, its bones are sampled here, a register for each value, and not into the
  /// `singleClipPoses`. What the clip does not key is as in the setup pose.
  std::vector<LaneFloats> laneValues;
  std::uint64_t laneValuesSerial = 0;  ///< Of the binding that last wrote there.
  bool bonesInLanes = false;

  // Assigning roles. A stamp that is not among the latest counts as blank, so neither list is ever cleared.
  std::vector<std::uint64_t> firstKeyedBy, sharedBy;
  std::uint64_t stamp = 0;
  std::vector<std::uint32_t> openHolds;
  std::vector<MixRole> origins;

  // Posing
  std::vector<LaneFloats> worlds, locals, pathScratch;
  std::vector<LaneFloats> inherited;  ///< What the bones of an unskewed rig hand down to their children.
  std::vector<BoneProgress> boneProgress;
  std::vector<std::uint8_t> invalidatedLanes;  ///< The lanes in which the latest walk down the tree reached each bone.
  PrunedPlanCache prunedPlans;
  RequiredBones requiredBones;
  std::vector<float> ownAxes, compactWorlds;  ///< A lone puppet's.
  std::vector<std::uint8_t> touched;

  std::vector<float> partialWorlds;  ///< For each lane.

  std::vector<Vec2> unwantedPositions;  ///< Where skinning in lanes writes for a lane that shows another mesh.
  /// The crowd's positions are too many for the cache. A batch then skins into `stagedPositions` and streams those out,
  /// which spares reading the memory that it overwrites.
  bool streamsPositions = false;
  std::vector<LaneFloats> stagedPositions;

  Clipper clipper;
  FetchQueue fetches;
};

/// A rig's workspace for the length of a scope.
class WorkspaceLease {
 public:
  explicit WorkspaceLease(const RigData& rig) : owner_(*rig.compiled), workspace_(owner_.takeWorkspace()) {}
  ~WorkspaceLease() { owner_.returnWorkspace(std::move(workspace_)); }
  WorkspaceLease(const WorkspaceLease&) = delete;
  WorkspaceLease& operator=(const WorkspaceLease&) = delete;

  Workspace& operator*() const { return *workspace_; }

 private:
  const Compiled& owner_;
  std::unique_ptr<Workspace> workspace_;
};

}  // namespace butai::rig

#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "rig/compile/array_pool.hpp"
#include "rig/compile/binding.hpp"
#include "rig/compile/lazy_table.hpp"
#include "rig/compile/pruned_plan.hpp"
#include "rig/compile/shared_cache.hpp"

namespace butai::rig {

class DrawMeshCache;
struct Kernels;
struct MeshPacking;
struct Workspace;

/// A plan with the clips that have played under it. Skin sets that pose alike share one.
struct PoseProgram {
  PoseProgram(const RigData& rig, Plan steps, std::uint64_t number);

  const std::uint64_t serial;  ///< No other program of the rig ever has it, and it is not 0.
  Plan plan;
  PruningTables pruning;
  LazyTable<Binding> bindings;
  /// For each shape, whether it is a weighted mesh that can be skinned from the lanes, since posing writes all its
  /// bones.
  std::vector<std::uint8_t> skinsInLanes;
};

/// The most that a draw list can need.
struct DrawSizes {
  std::size_t vertices = 0, indices = 0, parts = 0, regions = 0, meshes = 0;
  bool clips = false;
};

/// What follows from wearing certain skins.
struct SkinSet {
  std::vector<std::size_t> skins;
  /// For each placeholder, the attachment in the worn skins or else the default skin.
  std::vector<std::int32_t> resolved;
  std::vector<std::int32_t> setupAttachments;  ///< For each slot.
  std::shared_ptr<const PoseProgram> program;
  DrawSizes drawSizes;
  std::shared_ptr<DrawMeshCache> drawMeshes;
};

/// The most that any of a rig's animations or constraints can need.
struct PlaySizes {
  std::size_t timelines = 0, channels = 0, rotations = 0, discretes = 0;
  std::size_t pathVertices = 0, pathBones = 0;
  bool keysSequences = false, keysDrawOrder = false;
};

/// The settings of a physics constraint that no timeline keys, in the quads that posing loads: the weights of x, y,
/// rotation and shear; that of scale, the limit, the steps in a second and the bone's length; and its ScaleYMode. The
/// steps are negative if no weight is positive.
using PhysicsConstants = std::array<float, 3 * kQuad>;
inline constexpr std::size_t kPhysicsWeights = 0, kPhysicsTiming = kQuad, kPhysicsScaleYMode = 2 * kQuad;

/// Everything that is derived from a rig for playing it. Any thread may use it.
class Compiled {
 public:
  /// Throws a Failure if the rig could draw more than fits in memory.
  explicit Compiled(const RigData& rig);
  ~Compiled();

  [[nodiscard]] const Binding& binding(const PoseProgram& program, std::size_t animation) const;
  [[nodiscard]] std::shared_ptr<const SkinSet> skinSet(std::span<const std::size_t> skins) const;
  [[nodiscard]] const MeshPacking& meshPacking() const;
  /// See `findSetupPieces`.
  [[nodiscard]] std::span<const std::uint8_t> setupPieces(std::size_t clipShape) const;

  /// Working memory, which one thread has at a time.
  [[nodiscard]] std::unique_ptr<Workspace> takeWorkspace() const;
  void returnWorkspace(std::unique_ptr<Workspace> workspace) const;

  const Kernels& kernels;
  const std::shared_ptr<ArrayPool> pool = std::make_shared<ArrayPool>();
  Topology topology;
  PlaySizes sizes;
  const bool posingEditsValues;  ///< Whether some constraint writes to the values that the rig is posed from.
  /// The slots that can show an attachment with a colour of its own.
  std::vector<std::uint32_t> tintedSlots;
  /// For each eight slots, how many before them have a dark colour. Then how many do in all.
  std::vector<std::uint32_t> darksBefore;
  std::vector<std::size_t> deformStarts;  ///< Where each slot's mixed deform lies in a pose, then the total.
  std::vector<float> setupAxes;           ///< Each bone's local matrix in the setup pose.
  std::vector<PhysicsConstants> physicsConstants;

 private:
  [[nodiscard]] std::shared_ptr<const SkinSet> makeSkinSet(std::span<const std::size_t> skins) const;

  const RigData& rig_;
  LazyTable<Clip> clips_;
  LazyTable<std::shared_ptr<const SkinSet>> emptySkinSet_;  ///< Of no skins, which every puppet starts in.
  LazyTable<MeshPacking> meshPacking_;
  LazyTable<std::vector<std::uint8_t>> setupPieces_;
  mutable std::atomic<std::uint64_t> lastSerial_ = 0;
  mutable std::mutex mutex_;
  /// A skin set's size grows with the rig's, so keeping one for each skin would take quadratic memory.
  mutable SharedCache<SkinSet, 32> skinSets_;
  mutable SharedCache<PoseProgram, 1> programs_;
  mutable std::vector<std::unique_ptr<Workspace>> workspaces_;
  mutable std::atomic<Workspace*> spareWorkspace_ = nullptr;  ///< One more, owned here, which takes no lock.
};

}  // namespace butai::rig

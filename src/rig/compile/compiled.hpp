#pragma once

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
struct Workspace;

/// A plan with the clips that have played under it. Skin sets that pose alike share one.
struct PoseProgram {
  PoseProgram(const RigData& rig, Plan steps, std::uint64_t number)
      : serial(number), plan(std::move(steps)), pruning(rig, plan), bindings(rig.animations.size()) {}

  const std::uint64_t serial;  ///< No other program of the rig ever has it, and it is not 0.
  Plan plan;
  PruningTables pruning;
  LazyTable<Binding> bindings;
};

/// The most that a draw list can need.
struct DrawSizes {
  std::size_t vertices = 0, indices = 0, parts = 0, regions = 0, meshes = 0;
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

/// Everything that is derived from a rig for playing it. Any thread may use it.
class Compiled {
 public:
  /// Throws a Failure if the rig could draw more than fits in memory.
  explicit Compiled(const RigData& rig);
  ~Compiled();

  [[nodiscard]] const Binding& binding(const PoseProgram& program, std::size_t animation) const;
  [[nodiscard]] std::shared_ptr<const SkinSet> skinSet(std::span<const std::size_t> skins) const;

  /// Working memory, which one thread has at a time.
  [[nodiscard]] std::unique_ptr<Workspace> takeWorkspace() const;
  void returnWorkspace(std::unique_ptr<Workspace> workspace) const;

  const Kernels& kernels;
  const std::shared_ptr<ArrayPool> pool = std::make_shared<ArrayPool>();
  Topology topology;
  PlaySizes sizes;
  std::vector<std::size_t> deformStarts;  ///< Where each slot's mixed deform lies in a pose, then the total.
  std::vector<float> setupAxes;           ///< Each bone's local matrix in the setup pose.

 private:
  [[nodiscard]] std::shared_ptr<const SkinSet> makeSkinSet(std::span<const std::size_t> skins) const;

  const RigData& rig_;
  LazyTable<Clip> clips_;
  LazyTable<std::shared_ptr<const SkinSet>> emptySkinSet_;  ///< Of no skins, which every puppet starts in.
  mutable std::atomic<std::uint64_t> lastSerial_ = 0;
  mutable std::mutex mutex_;
  /// A skin set's size grows with the rig's, so keeping one for each skin would take quadratic memory.
  mutable SharedCache<SkinSet, 32> skinSets_;
  mutable SharedCache<PoseProgram, 1> programs_;
  mutable std::vector<std::unique_ptr<Workspace>> workspaces_;
  mutable std::atomic<Workspace*> spareWorkspace_ = nullptr;  ///< One more, owned here, which takes no lock.
};

}  // namespace butai::rig

#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "rig/draw/geometry.hpp"
#include "rig/pose/pose.hpp"
#include "rig/pose/workspace.hpp"
#include "rig/tracks/clip_blend.hpp"

namespace butai::rig {

/// One of several puppets that sample the same clip.
struct SampleTarget {
  float time;
  DeformBits shownDeforms;
  float *values, *lookups;
  Deform* deforms;
  Pose* pose;
};

/// The vectorised routines, as compiled for one instruction set.
struct Kernels {
  const char* name;
  std::size_t lanes;  ///< How many puppets `pose` takes at once.

  /// Writes the key number of each discrete timeline, and each deform's progress, to the workspace's `lookups`.
  void (*lookUp)(const Clip& clip, float time, Workspace& workspace);
  /// Samples a clip's continuous timelines: colours into the pose, the rest into `values`, and key numbers into the
  /// workspace's `lookups`.
  void (*overwrite)(const Binding& binding, float time, Pose& pose, float* values, Workspace& workspace);
  /// The same for up to kMostLanes puppets, and with their deforms. It obeys `Workspace::bonesInLanes`.
  void (*overwriteTogether)(const Binding& binding, std::span<const SampleTarget> puppets, DeformBits anyShown,
                            Workspace& workspace);
  /// As `overwrite`, but mixes them with what the pose holds.
  void (*mix)(const Binding& binding, const ClipBlend& blend, const Rules& rules, Pose& pose, Workspace& workspace);
  /// Writes `kept` of one deform plus `taken` of another. `mixed` may be where `present` lies.
  void (*mixDeforms)(Deform present, float kept, Deform sampled, float taken, std::span<float> mixed);

  /// Adds to a blank set those of `PruningTables::mixes` that are not 0 in some lane.
  void (*findRunningMixes)(std::span<const Lane> lanes, const PruningTables& pruning, SmallSet& running);
  /// Runs some steps of the plan that the puppets share, and writes each one's world transforms.
  void (*pose)(std::span<const Lane> lanes, const PrunedPlan& pruned, Workspace& workspace);
  /// Each bone's local matrix, row by row. It writes up to kMostLanes - 1 bones too many.
  void (*findAxes)(const RigData& rig, const float* values, BoneGroups groups, float* axes);

  /// Runs the same meshes for each target, and then its own regions.
  void (*skin)(std::span<const MeshJob> meshes, std::span<const SkinTarget> targets);
  /// The same for most of the puppets of a full batch that `pose` has just taken.
  void (*skinPosedBatch)(std::span<const MeshJob> meshes, std::span<const SkinTarget> targets, Workspace& workspace);
  /// Copies whole cache lines, and writes them straight to memory. `hwy::FlushStream` shows them to other threads.
  void (*stream)(const float* from, float* to, std::size_t count);
  /// Maps whole blocks of points through a matrix that is laid out as a world transform.
  void (*transform)(std::span<const float> points, const float* matrix, float* mapped);
  /// There must be at least one point.
  Rect (*boundsOf)(std::span<const Vec2> points);
  /// The box around all that some bones can reach. There must be at least one.
  Rect (*reachOf)(std::span<const Reach> bones, const float* world);
  /// Writes kColorBlock colours, times a tint, as an Rgba8 each. Returns a bit for each whose alpha is 0.
  unsigned (*packColors)(const float* colors, const Color& tint, std::uint32_t* packed);

  /// 1 or -1 for a polygon that is plainly convex, by the way that it goes round. Else 0.
  int (*convexWinding)(std::span<const Vec2> corners);
  /// For each point, a bit for each edge of a convex piece that it lies outside.
  void (*findOutsides)(std::span<const Vec2> corners, std::span<const Vec2> points, std::uint32_t* outsides);
  /// Writes the corners of what a piece and a region have in common, and returns how many. -1 if it cannot tell.
  int (*cutByRegion)(std::span<const Vec2> piece, const Vec2* region, const Vec2* uvs, Vec4* kept);
};

/// One for each Inheritance. They differ only in `pose`, so that no rig pays for another version's ways.
using KernelTables = std::array<Kernels, 3>;

/// The best that this processor runs, unless BUTAI_SIMD asks for the baseline. Portable ones give the same bits on all.
[[nodiscard]] const Kernels& chooseKernels(Inheritance inheritance = Inheritance::ByMode, bool portable = false);

}  // namespace butai::rig

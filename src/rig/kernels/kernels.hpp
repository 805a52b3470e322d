#pragma once

#include <cstddef>
#include <span>

#include "rig/play/application.hpp"
#include "rig/play/geometry.hpp"
#include "rig/play/pose.hpp"

namespace butai::rig {

/// The vectorised routines, as compiled for one instruction set.
struct Kernels {
  const char* name;
  std::size_t lanes;  ///< How many puppets `pose` takes at once.

  /// Mixes a clip's continuous timelines into `values`, and leaves its key numbers in `lookups`.
  void (*sample)(const Binding& binding, const Application& application, const Rules& rules, float* values,
                 float* lookups);
  /// Writes `kept` of one deform plus `taken` of another. `mixed` may be where `present` lies.
  void (*mixDeforms)(Deform present, float kept, Deform sampled, float taken, std::span<float> mixed);

  /// Computes the world transforms of puppets that share a program.
  void (*pose)(std::span<PuppetState* const> puppets, Workspace& workspace);
  void (*findSetupAxes)(const RigData& rig, float* axes);

  void (*skin)(std::span<const MeshJob> meshes, std::span<const RegionJob> regions, const float* world,
               const Deform* deforms, float* positions);
  /// Maps whole blocks of points through a matrix that is laid out as a world transform.
  void (*transform)(std::span<const float> points, const float* matrix, float* mapped);
  /// The box around all that some bones can reach. There must be at least one.
  Rect (*reachOf)(std::span<const Reach> bones, const float* world);
};

/// The best that this processor runs, unless BUTAI_SIMD asks for the baseline.
[[nodiscard]] const Kernels& chooseKernels();

}  // namespace butai::rig

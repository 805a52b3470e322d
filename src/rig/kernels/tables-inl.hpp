// All the kernels, and their table. These files are read once for each instruction set, so they have no guards. Each
// builds on those before it.

// clang-format off
#include "rig/kernels/lanes-inl.hpp"
#include "rig/kernels/plane-inl.hpp"
#include "rig/kernels/power-inl.hpp"
#include "rig/kernels/slices-inl.hpp"
#include "rig/kernels/sample-inl.hpp"
#include "rig/kernels/mix-inl.hpp"
#include "rig/kernels/bone-inl.hpp"
#include "rig/kernels/world-store-inl.hpp"
#include "rig/kernels/bone-store-inl.hpp"
#include "rig/kernels/batch-inl.hpp"
#include "rig/kernels/plain-bones-inl.hpp"
#include "rig/kernels/transform-copy-inl.hpp"
#include "rig/kernels/ik-geometry-inl.hpp"
#include "rig/kernels/ik-direct-inl.hpp"
#include "rig/kernels/ik-inl.hpp"
#include "rig/kernels/path-curve-inl.hpp"
#include "rig/kernels/path-inl.hpp"
#include "rig/kernels/pose-flags-inl.hpp"
#include "rig/kernels/transform-map-inl.hpp"
#include "rig/kernels/physics-clock-inl.hpp"
#include "rig/kernels/physics-places-inl.hpp"
#include "rig/kernels/physics-inl.hpp"
#include "rig/kernels/pose-inl.hpp"
#include "rig/kernels/pose-unskewed-inl.hpp"
#include "rig/kernels/skin-terms-inl.hpp"
#include "rig/kernels/skin-weighted-inl.hpp"
#include "rig/kernels/skin-inl.hpp"
#include "rig/kernels/skin-lanes-inl.hpp"
#include "rig/kernels/bounds-inl.hpp"
#include "rig/kernels/color-inl.hpp"
#include "rig/kernels/clip-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

inline const KernelTables& kernelTables() {
  const auto posingBy = [](decltype(Kernels::pose) routine) -> Kernels {
    return {hwy::TargetName(HWY_TARGET),
            kLanes,
            lookUp,
            overwrite,
            overwriteTogether,
            mix,
            mixDeforms,
            findRunningMixes,
            routine,
            findAxes,
            skin,
            skinPosedBatch,
            stream,
            transform,
            boundsOf,
            reachOf,
            packColors,
            convexWinding,
            findOutsides,
            cutByRegion};
  };
  static const KernelTables kTables = {posingBy(pose), posingBy(poseByFlags), posingBy(poseUnskewed)};
  return kTables;
}

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

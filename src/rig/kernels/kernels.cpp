// Compiles the kernels once for each instruction set, and picks one at run time. Results can differ in their last bits
// between the sets, since only some fuse a multiply and an add. Within a process they are always the same.

#include "rig/kernels/kernels.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <string_view>

#include <hwy/base.h>

#include "rig/kernels/mingw_stack.hpp"
#include "rig/pose/frame.hpp"

#if HWY_MAJOR * 100 + HWY_MINOR < 102
#error "Butai needs Highway 1.2 or later"
#endif

// The kernels work on four or eight lanes and keep vectors in structs, which rules out the wider and the sizeless sets.
// The SSE sets in between would gain little for their compile time.
#define HWY_DISABLED_TARGETS ((HWY_AVX2 - 1) | HWY_SSE4 | HWY_SSSE3 | HWY_ALL_SVE | HWY_RVV | HWY_SCALAR)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "rig/kernels/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// Highway reads these once for each instruction set, so they have no guards. Each builds on those before it.
// clang-format off
#include "rig/kernels/lanes-inl.hpp"
#include "rig/kernels/plane-inl.hpp"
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

const KernelTables& kernelTables() {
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

#if HWY_ONCE
namespace butai::rig {

HWY_EXPORT(kernelTables);

const Kernels& chooseKernels(Inheritance inheritance) {
  static const KernelTables& chosen = []() -> const KernelTables& {
    const char* wanted = std::getenv("BUTAI_SIMD");
    if (wanted != nullptr && std::string_view(wanted) == "baseline") return HWY_STATIC_DISPATCH(kernelTables)();
    return HWY_DYNAMIC_DISPATCH(kernelTables)();
  }();
  return chosen[static_cast<std::size_t>(inheritance)];
}

}  // namespace butai::rig
#endif

// Compiles the kernels once for each instruction set, and picks one at run time. Results can differ in their last bits
// between the sets, since only some fuse a multiply and an add. Those that do not are the portable ones: see `kFuses`.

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

#include "rig/kernels/tables-inl.hpp"

#if HWY_ONCE
#if HWY_NATIVE_FMA
// The baseline itself fuses, as on ARM or with -mavx2. So it is compiled once more as if it could not.
namespace hwy {
namespace unfused = HWY_NAMESPACE;
}
#undef HWY_NAMESPACE
#define HWY_NAMESPACE unfused
#undef HWY_NATIVE_FMA
#define HWY_NATIVE_FMA 0
#include "rig/kernels/tables-inl.hpp"  // NOLINT(readability-duplicate-include)
#endif

namespace butai::rig {

HWY_EXPORT(kernelTables);

const Kernels& chooseKernels(Inheritance inheritance, bool portable) {
  static const KernelTables& chosen = []() -> const KernelTables& {
    const char* wanted = std::getenv("BUTAI_SIMD");
    if (wanted != nullptr && std::string_view(wanted) == "baseline") return HWY_STATIC_DISPATCH(kernelTables)();
    return HWY_DYNAMIC_DISPATCH(kernelTables)();
  }();
  return (portable ? HWY_NAMESPACE::kernelTables() : chosen)[static_cast<std::size_t>(inheritance)];
}

}  // namespace butai::rig
#endif

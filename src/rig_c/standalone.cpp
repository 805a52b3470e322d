// The few functions that the rig calls in the shared libraries of fmt and Highway. conda-forge has no static build of
// either, and with these linked in their place the C library needs neither at run time.

#include <cstdarg>
#include <cstdio>
#include <cstdlib>

#include <fmt/format-inl.h>
#include <hwy/targets.h>

template auto fmt::detail::thousands_sep_impl<char>(fmt::locale_ref) -> thousands_sep_result<char>;
template auto fmt::detail::decimal_point_impl<char>(fmt::locale_ref) -> char;

// NOLINTBEGIN(readability-identifier-naming)
namespace hwy {

/// The kernels are compiled for the baseline and for AVX2, which to Highway means all of these.
int64_t SupportedTargets() {
#if HWY_ARCH_X86
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi") &&
      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("aes") && __builtin_cpu_supports("pclmul")) {
    return HWY_AVX2 | HWY_STATIC_TARGET;
  }
#endif
  return HWY_STATIC_TARGET;
}

ChosenTarget& GetChosenTarget() {
  static ChosenTarget chosen;
  return chosen;
}

void Abort(const char* file, int line, const char* format, ...) {
  std::fprintf(stderr, "%s:%d: ", file, line);
  std::va_list arguments;
  va_start(arguments, format);
  std::vfprintf(stderr, format, arguments);
  va_end(arguments);
  std::abort();
}

}  // namespace hwy
// NOLINTEND(readability-identifier-naming)

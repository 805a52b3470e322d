#pragma once

#include <chrono>
#include <ctime>
#include <string>

#include "butai/core/error.hpp"

namespace butai::bench {

/// Each prints JSON lines, with its baseline measured in the same run.
[[nodiscard]] Result<> spriteRows();
[[nodiscard]] Result<> loadingRows();
[[nodiscard]] Result<> characterRow(const std::string& workloadsFile, const std::string& name);

inline double wallMilliseconds() {
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// The calling thread's processor time, where the system tells it.
inline double threadMilliseconds() {
#ifdef CLOCK_THREAD_CPUTIME_ID
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (static_cast<double>(now.tv_sec) * 1e3) + (static_cast<double>(now.tv_nsec) / 1e6);
#else
  return wallMilliseconds();
#endif
}

template <class Work>
double millisecondsOf(const Work& work) {
  const double start = threadMilliseconds();
  work();
  return threadMilliseconds() - start;
}

}  // namespace butai::bench

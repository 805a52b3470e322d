#pragma once

#include <string>

#include "../rig/instruments.hpp"
#include "butai/core/error.hpp"

namespace butai::bench {

/// Each prints JSON lines, with its baseline measured in the same run.
[[nodiscard]] Result<> spriteRows();
[[nodiscard]] Result<> listRows();
[[nodiscard]] Result<> loadingRows();
[[nodiscard]] Result<> characterRows(const std::string& workloadsFile, const std::string& name);
[[nodiscard]] Result<> frameRows(const std::string& workloadsFile, const std::string& name);

/// The calling thread's processor time that some work takes.
template <class Work>
double millisecondsOf(const Work& work) {
  const double start = threadMicroseconds();
  work();
  return (threadMicroseconds() - start) / 1000;
}

}  // namespace butai::bench

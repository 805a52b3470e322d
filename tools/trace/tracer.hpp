#pragma once

#include <functional>
#include <string>

#include "butai/core/error.hpp"

namespace butai::tool {

struct TraceOptions {
  std::string scenario;
  std::string atlas;
  bool amongNeighbours = false;
};

/// Plays a scenario and hands over each line of its trace, line break included. The first failure to print counts.
[[nodiscard]] Result<> traceScenario(const TraceOptions& options,
                                     const std::function<Result<>(std::string_view)>& print);

}  // namespace butai::tool

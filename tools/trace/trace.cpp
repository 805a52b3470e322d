#include <memory>

#include "common/commands.hpp"
#include "trace/tracer.hpp"

namespace butai::tool {

Command traceCommand() {
  const auto options = std::make_shared<TraceOptions>();
  return {
      "trace",
      "Play a scenario and print its events and samples, one JSON object a line",
      {{"SCENARIO", "The scenario's file", &options->scenario, true},
       {"--atlas", "An atlas to use in place of the scenario's", &options->atlas},
       {"--among-neighbours", "Update the puppet in a crowd of differently animated ones", &options->amongNeighbours}},
      [options] { return traceScenario(*options, printResult); }};
}

}  // namespace butai::tool

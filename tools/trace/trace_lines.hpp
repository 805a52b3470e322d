#pragma once

#include <string>

#include "butai/rig/puppet.hpp"

/// The lines of a trace, each one JSON object.
namespace butai::tool {

[[nodiscard]] std::string eventLine(int frame, const TrackEvent& event);
[[nodiscard]] std::string sampleLine(int frame, const Puppet& puppet, bool withDrawList);

}  // namespace butai::tool

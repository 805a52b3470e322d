#pragma once

#include "common/command_line.hpp"

namespace butai::tool {

[[nodiscard]] Command traceCommand();

}  // namespace butai::tool

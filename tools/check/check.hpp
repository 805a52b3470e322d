#pragma once

#include "common/command_line.hpp"

namespace butai::tool {

/// `butai check`.
[[nodiscard]] Command checkCommand();

}  // namespace butai::tool

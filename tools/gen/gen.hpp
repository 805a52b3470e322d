#pragma once

#include "common/command_line.hpp"

namespace butai::tool {

/// `butai gen`.
[[nodiscard]] Command genCommand();

}  // namespace butai::tool

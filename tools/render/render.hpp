#pragma once

#include "common/command_line.hpp"

namespace butai::tool {

/// `butai render`.
[[nodiscard]] Command renderCommand();

}  // namespace butai::tool

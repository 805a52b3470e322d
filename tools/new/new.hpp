#pragma once

#include "common/command_line.hpp"

namespace butai::tool {

/// `butai new`.
[[nodiscard]] Command newCommand();

}  // namespace butai::tool

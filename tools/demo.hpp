#pragma once

#include "butai/core/error.hpp"

namespace butai::tool {

/// What `butai` does with no command: shows the fox that comes with it.
[[nodiscard]] Result<> showDemo();

}  // namespace butai::tool

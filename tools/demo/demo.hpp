#pragma once

#include "butai/core/error.hpp"

namespace butai::tool {

/// What `butai` does with no command: starts the demo game beside it, and returns only if it cannot.
[[nodiscard]] Result<> showDemo();

}  // namespace butai::tool

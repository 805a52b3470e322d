#pragma once

#include "preview.hpp"

namespace butai::tool {

/// `butai view`.
[[nodiscard]] Command viewCommand();

}  // namespace butai::tool

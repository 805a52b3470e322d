#pragma once

#include "common/preview/preview.hpp"

namespace butai::tool {

/// `butai view`.
[[nodiscard]] Command viewCommand();

}  // namespace butai::tool

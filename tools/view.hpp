#pragma once

#include "preview.hpp"

namespace butai::tool {

/// Shows a file in a window until that is closed. With no display, saves a picture of it and prints where.
[[nodiscard]] Result<> viewFile(const PreviewOptions& options);

/// `butai view`.
[[nodiscard]] Command viewCommand();

}  // namespace butai::tool

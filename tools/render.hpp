#pragma once

#include "preview.hpp"

namespace butai::tool {

/// Draws a file and saves the picture as a PNG.
[[nodiscard]] Result<> renderToFile(const PreviewOptions& options, const std::string& output);

/// `butai render`.
[[nodiscard]] Command renderCommand();

}  // namespace butai::tool

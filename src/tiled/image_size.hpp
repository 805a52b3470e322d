#pragma once

#include <optional>

#include "butai/core/files.hpp"
#include "butai/core/math.hpp"

namespace butai::tiled {

/// The size in the header of a PNG, JPEG, WebP, GIF or BMP file. Old maps do not record it, and it can be out of date.
[[nodiscard]] std::optional<IVec2> imageSizeOf(ByteView file);

}  // namespace butai::tiled

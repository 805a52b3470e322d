#pragma once

#include <optional>

#include "text/face.hpp"

namespace butai::text {

/// A glyph in its own colours, from its PNG (CBDT or sbix) or its COLR layers. None if it has neither. Only the style's
/// size and shift count.
[[nodiscard]] std::optional<GlyphPicture> drawColorGlyph(const Face& face, std::uint32_t glyph,
                                                         const GlyphStyle& style);

}  // namespace butai::text

#pragma once

#include "butai/image/image.hpp"

namespace butai::text {

/// Premultiplied, with a blank pixel all round. It is empty for a space.
struct GlyphPicture {
  Image image;
  IVec2 corner{0, 0};    ///< From the pen to the top left, with y down.
  bool colored = false;  ///< It has colours of its own, which the text's does not multiply.
};

/// Its shape in white, grown all round, for a glyph that has no outline to stroke.
[[nodiscard]] GlyphPicture grown(const GlyphPicture& from, float radius, bool smooth);

}  // namespace butai::text

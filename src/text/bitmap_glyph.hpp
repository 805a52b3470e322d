#pragma once

#include "butai/text/bitmap_font.hpp"
#include "text/face.hpp"

namespace butai::text {

/// How many of a bitmap font's pixels, along each side, make one of a picture that is drawn at `size`.
[[nodiscard]] int shrinkFor(const BitmapFont& font, float size);

/// By how many of its pixels a glyph that is made bold becomes wider.
[[nodiscard]] int boldWidthOf(const BitmapFont& font);

/// As `Face::draw`, but in the font's own colours and its own pixels, of which `shrinkFor` become one. An outline is
/// white. `style.shift` and `style.italic` are left to the quad.
[[nodiscard]] GlyphPicture drawBitmapGlyph(const BitmapFont& font, char32_t character, const GlyphStyle& style);

}  // namespace butai::text

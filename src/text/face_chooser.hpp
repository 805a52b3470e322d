#pragma once

#include "butai/text/bitmap_font.hpp"
#include "butai/text/font.hpp"
#include "text/character_classes.hpp"
#include "text/face.hpp"

namespace butai::text {

/// Looks through a font, its fallbacks and the system's fonts.
class FaceChooser {
 public:
  /// An emoji font is the last resort, since it has digits and spaces too.
  [[nodiscard]] static const Face* covering(const Font& font, char32_t c);
  /// The colour face for a letter that begins with `c`. Null if it is to be drawn as text.
  [[nodiscard]] static const Face* emoji(const Font& font, char32_t c, Presentation presentation);
  /// The bitmap font that has a character, unless a face before it does.
  [[nodiscard]] static const BitmapFont* bitmapCovering(const Font& font, char32_t c);
  /// The face that gives an empty line its height. Null on a system with no fonts.
  [[nodiscard]] static const Face* primary(const Font& font);
};

}  // namespace butai::text

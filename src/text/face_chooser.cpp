#include "text/face_chooser.hpp"

#include <algorithm>
#include <span>

#include "text/system_fonts.hpp"

namespace butai::text {

const Face* FaceChooser::covering(const Font& font, char32_t c) {
  for (const auto& face : font.faces_) {
    if (!face->isEmoji() && face->covers(c)) return face.get();
  }
  const Face* installed = FontCatalog::system().covering(c).get();
  if (installed != nullptr && !installed->isEmoji()) return installed;
  const Face* colored = emoji(font, c, Presentation::Emoji);
  return colored != nullptr ? colored : installed;
}

const Face* FaceChooser::emoji(const Font& font, char32_t c, Presentation presentation) {
  if (presentation == Presentation::Text) return nullptr;
  const bool givesWay = presentation == Presentation::EmojiByDefault;
  if (givesWay && bitmapCovering(font, c) != nullptr) return nullptr;
  bool covered = false;
  for (const auto& face : font.faces_) {
    if (!face->covers(c)) continue;
    if (face->hasColor()) return face.get();
    covered = true;
  }
  return covered && givesWay ? nullptr : FontCatalog::system().emojiCovering(c).get();
}

const BitmapFont* FaceChooser::bitmapCovering(const Font& font, char32_t c) {
  for (const auto& [before, bitmap] : font.bitmaps_) {
    if (!bitmap->glyphs.contains(c)) continue;
    const auto covers = [c](const auto& face) { return face->covers(c); };
    return std::ranges::any_of(std::span(font.faces_).first(before), covers) ? nullptr : bitmap.get();
  }
  return nullptr;
}

const Face* FaceChooser::primary(const Font& font) {
  for (const auto& face : font.faces_) {
    if (!face->isEmoji()) return face.get();
  }
  return covering(font, 'a');
}

}  // namespace butai::text

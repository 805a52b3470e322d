#include "text/punctuation.hpp"

#include <algorithm>

#include "text/character_classes.hpp"

namespace butai::text {
namespace {

float blankOnSide(const Shaper& shaped, const Letter& letter, JapaneseClass halfBlank) {
  const JapaneseClass kind = japaneseClassOf(letter.base);
  if ((kind != halfBlank && kind != JapaneseClass::Middle) || letter.level > 0) return 0;
  const Rect ink = shaped.inkOf(letter);
  if (ink.empty()) return 0;
  const Glyph& glyph = shaped.glyphs[letter.firstGlyph];
  const float em = glyph.size;
  const float wanted = kind == JapaneseClass::Middle ? em / 4 : em / 2;
  const float found = halfBlank == JapaneseClass::Opening ? ink.x : em - ink.high().x;
  constexpr float kLeeway = 0.1F;
  const bool fullWidth = glyph.face->advanceOf(glyph.id) >= 1 - kLeeway;
  return fullWidth && found >= wanted - (kLeeway * em) ? wanted : 0;
}

/// Many fonts leave a gap at each end of a dash, so that two look like long-vowel marks.
void stretchDash(Shaper& shaped, const Letter& letter) {
  const Rect ink = shaped.inkOf(letter);
  if (!(ink.width > letter.advance / 2 && ink.width < letter.advance)) return;
  Glyph& glyph = shaped.glyphs[letter.firstGlyph];
  constexpr float kOverlap = 1.03F;
  glyph.squeeze = kOverlap * letter.advance / ink.width;
  glyph.pen.x = (letter.advance / 2) - ((ink.center().x - glyph.pen.x) * glyph.squeeze);
}

}  // namespace

float blankBefore(const Shaper& shaped, const Letter& letter) {
  return blankOnSide(shaped, letter, JapaneseClass::Opening);
}

float blankAfter(const Shaper& shaped, const Letter& letter) {
  return blankOnSide(shaped, letter, JapaneseClass::Closing);
}

void closeUpPunctuation(Shaper& shaped) {
  using Class = JapaneseClass;
  std::vector<Letter>& letters = shaped.letters;
  for (std::size_t i = 0; i < letters.size(); ++i) {
    Letter& letter = letters[i];
    const Letter* previous = i > 0 && letters[i - 1].end == letter.begin ? &letters[i - 1] : nullptr;
    const Letter* next = i + 1 < letters.size() && letters[i + 1].begin == letter.end ? &letters[i + 1] : nullptr;
    const auto repeats = [&](const Letter* other) { return other != nullptr && other->base == letter.base; };
    if (between(letter.base, U'—', U'―') && (repeats(previous) || repeats(next))) stretchDash(shaped, letter);
    const Class kind = japaneseClassOf(letter.base);
    // A paragraph's first bracket keeps its half, so the letters stay in their columns.
    if (kind == Class::Opening && previous != nullptr) {
      const float blank = blankBefore(shaped, letter);
      const bool doubled = blankBefore(shaped, *previous) > 0 || blankAfter(shaped, *previous) > 0;
      letter.before = {doubled ? -blank : 0, -blank};
    } else if (kind == Class::Closing) {
      const float blank = blankAfter(shaped, letter);
      letter.after = {next != nullptr && blankAfter(shaped, *next) > 0 ? -blank : 0, -blank};
    }
  }
}

}  // namespace butai::text

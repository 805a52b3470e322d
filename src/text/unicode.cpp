#include "text/unicode.hpp"

#include <graphemebreak.h>
#include <linebreak.h>

#include "butai/core/internal/text.hpp"
#include "text/character_classes.hpp"

static_assert(UNIBREAK_VERSION >= 0x0501, "Butai needs libunibreak 5.1 or later");

namespace butai::text {
namespace {

/// A character of the class that this one should break as, where custom differs from Unicode's default.
char32_t tailored(char32_t c, char32_t next) {
  if (between(c, U'０', U'９')) return '0';  // Full-width numbers stay whole.
  if (c == 0xFFFC) return U'絵';             // An icon.
  if (c == U'＃') return U'№';
  if (c == U'～') return U'〜';                 // Windows types the one for the other.
  if (c == ' ' && next >= U'、') return U'　';  // Kinsoku holds across a space too.
  const bool isHangul = between(c, 0xAC00, 0xD7FF) || between(c, 0x1100, 0x11FF) || between(c, 0x3130, 0x318F);
  return isHangul ? U'a' : c;  // Korean wraps by words.
}

}  // namespace

char32_t takeTextCharacter(std::string_view& utf8) {
  if (utf8.starts_with("\r\n")) utf8.remove_prefix(1);
  const char32_t c = takeCharacter(utf8).value_or(0xFFFD);
  return c == '\r' || c == 0x85 || c == 0x2028 || c == 0x2029 ? U'\n' : c;
}

void LetterBreaks::find(std::u32string_view text) {
  characters_.assign(text.begin(), text.end());
  after_.resize(text.size());
  if (text.empty()) return;
  set_graphemebreaks_utf32(characters_.data(), characters_.size(), "", after_.data());
  // It joins the letter before it, or at the start of a line the one after.
  bool seenLetter = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool unseen = isInvisible(text[i]) && text[i] != '\t';
    if (i > 0 && text[i] != '\n' && text[i - 1] != '\n' && (unseen || !seenLetter))
      after_[i - 1] = GRAPHEMEBREAK_NOBREAK;
    seenLetter = text[i] != '\n' && (seenLetter || !unseen);
  }
}

std::size_t LetterBreaks::endOf(std::size_t at) const {
  while (at + 1 < after_.size() && after_[at] != GRAPHEMEBREAK_BREAK) ++at;
  return at + 1;
}

void LineBreaks::find(std::u32string_view text) {
  tailored_.resize(text.size());
  after_.resize(text.size());
  for (std::size_t i = 0; i < text.size(); ++i) tailored_[i] = tailored(text[i], i + 1 < text.size() ? text[i + 1] : 0);
  // "strict" keeps small kana and the long-vowel mark off the start of a line. No language is stated.
  set_linebreaks_utf32(tailored_.data(), tailored_.size(), "und-strict", after_.data());
}

bool LineBreaks::allowedBefore(std::size_t at) const {
  return after_[at - 1] == LINEBREAK_ALLOWBREAK || after_[at - 1] == LINEBREAK_MUSTBREAK;
}

}  // namespace butai::text

#include "text/unicode.hpp"

#include <linebreak.h>

#include "butai/core/internal/text.hpp"

static_assert(UNIBREAK_VERSION >= 0x0501, "Butai needs libunibreak 5.1 or later");

namespace butai::text {
namespace {

bool between(char32_t c, char32_t first, char32_t last) { return c >= first && c <= last; }

/// A character of the class that this one should break as, where custom differs from Unicode's default.
char32_t tailored(char32_t c, char32_t next) {
  if (between(c, U'０', U'９')) return '0';  // Full-width numbers stay whole.
  if (c == U'＃') return U'№';
  if (c == U'～') return U'〜';                 // Windows types the one for the other.
  if (c == ' ' && next >= U'、') return U'　';  // Kinsoku holds across a space too.
  const bool isHangul = between(c, 0xAC00, 0xD7FF) || between(c, 0x1100, 0x11FF) || between(c, 0x3130, 0x318F);
  return isHangul ? U'a' : c;  // Korean wraps by words.
}

}  // namespace

void decodeUtf8(std::string_view utf8, std::u32string& out) {
  while (!utf8.empty()) {
    if (utf8.starts_with("\r\n")) utf8.remove_prefix(1);
    const char32_t c = takeCharacter(utf8).value_or(0xFFFD);
    out += c == '\r' || c == 0x85 || c == 0x2028 || c == 0x2029 ? U'\n' : c;
  }
}

bool isSpace(char32_t c) { return c == ' ' || c == '\t' || c == 0x3000 || (between(c, 0x2000, 0x200B) && c != 0x2007); }

bool isInvisible(char32_t c) {
  return c < ' ' || between(c, 0x7F, 0x9F) || c == 0xAD || between(c, 0x200B, 0x200F) || between(c, 0x202A, 0x202E) ||
         between(c, 0x2060, 0x206F) || between(c, 0xFE00, 0xFE0F) || c == 0xFEFF || between(c, 0xE0000, 0xE0FFF);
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

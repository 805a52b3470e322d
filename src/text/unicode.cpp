#include "text/unicode.hpp"

#include <array>
#include <bit>
#include <cstdint>

namespace butai::text {
namespace {

constexpr std::u32string_view kNeverFirst =
    U")]},.:;!?%’”»）〕］｝〉》」』】〙〗〟｠｣、。，．､｡・･：；？！‼⁇⁈⁉‐–゠〜～"
    U"ヽヾゝゞ々〻ーｰ゛゜ﾞﾟぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶｧｨｩｪｫｬｭｮｯ°′″℃％‰…‥";
constexpr std::u32string_view kNeverLast = U"([{‘“«（〔［｛〈《「『【〘〖〝｟｢¥$£€￥＄￡＃№";
constexpr std::u32string_view kGlue = U"\u00A0\u2007\u2011\u202F\u2060\uFEFF";

bool among(std::u32string_view set, char32_t c) { return set.find(c) != std::u32string_view::npos; }
bool between(char32_t c, char32_t first, char32_t last) { return c >= first && c <= last; }

bool isDigit(char32_t c) { return between(c, '0', '9') || between(c, U'０', U'９'); }

/// Written without spaces. Korean is not: it wraps by words.
bool isIdeographic(char32_t c) {
  return between(c, 0x2E80, 0x312F) || between(c, 0x3190, 0x9FFF) || between(c, 0xF900, 0xFAFF) ||
         between(c, 0xFF00, 0xFF9F) || between(c, 0x1F000, 0x1FAFF) || between(c, 0x20000, 0x3FFFF);
}

/// Takes one character off the front.
char32_t takeCharacter(std::string_view& utf8) {
  constexpr std::array<char32_t, 5> kSmallest = {0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<std::uint8_t>(utf8.front());
  utf8.remove_prefix(1);
  const auto size = static_cast<std::size_t>(std::countl_one(lead));
  if (size == 0) return lead;
  if (size == 1 || size > 4 || size - 1 > utf8.size()) return 0xFFFD;
  char32_t c = lead & (0x7FU >> size);
  for (const char byte : utf8.substr(0, size - 1)) {
    if ((static_cast<std::uint8_t>(byte) & 0xC0U) != 0x80) return 0xFFFD;
    c = (c << 6U) | (static_cast<std::uint8_t>(byte) & 0x3FU);
  }
  if (c < kSmallest[size] || c > 0x10FFFF || between(c, 0xD800, 0xDFFF)) return 0xFFFD;
  utf8.remove_prefix(size - 1);
  return c;
}

}  // namespace

void decodeUtf8(std::string_view utf8, std::u32string& out) {
  while (!utf8.empty()) {
    if (utf8.starts_with("\r\n")) utf8.remove_prefix(1);
    const char32_t c = takeCharacter(utf8);
    out += among(U"\r\u0085\u2028\u2029", c) ? U'\n' : c;
  }
}

bool isSpace(char32_t c) { return c == ' ' || c == '\t' || c == 0x3000 || (between(c, 0x2000, 0x200B) && c != 0x2007); }

bool isInvisible(char32_t c) {
  return c < ' ' || between(c, 0x7F, 0x9F) || c == 0xAD || between(c, 0x200B, 0x200F) || between(c, 0x202A, 0x202E) ||
         between(c, 0x2060, 0x206F) || between(c, 0xFE00, 0xFE0F) || c == 0xFEFF || between(c, 0xE0000, 0xE0FFF);
}

bool canBreak(char32_t before, char32_t after) {
  if (isSpace(after) || among(kGlue, before) || among(kGlue, after)) return false;
  if (before == 0x200B) return true;
  const bool smallAinuKana = between(after, 0x31F0, 0x31FF);
  if (among(kNeverFirst, after) || smallAinuKana || among(kNeverLast, before)) return false;
  if (isSpace(before)) return true;
  if ((isDigit(before) && isDigit(after)) || (before == after && among(U"—―", after))) return false;
  if (isIdeographic(before) || isIdeographic(after)) return true;
  return among(U"-‐–—", before) && !isDigit(after) && after != '-';
}

}  // namespace butai::text

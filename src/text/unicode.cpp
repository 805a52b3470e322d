#include "text/unicode.hpp"

#include <algorithm>

#include "butai/core/internal/text.hpp"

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

}  // namespace

void decodeUtf8(std::string_view utf8, std::u32string& out) {
  while (!utf8.empty()) {
    if (utf8.starts_with("\r\n")) utf8.remove_prefix(1);
    const char32_t c = takeCharacter(utf8).value_or(0xFFFD);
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

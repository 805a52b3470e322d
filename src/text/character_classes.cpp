#include "text/character_classes.hpp"

#include <algorithm>
#include <array>
#include <span>

#include <hb.h>

namespace butai::text {
namespace {

struct CharacterRange {
  char32_t first, last = first;
};

bool isIn(std::span<const CharacterRange> ranges, char32_t c) {
  const auto found = std::ranges::lower_bound(ranges, c, {}, &CharacterRange::last);
  return found != ranges.end() && found->first <= c;
}

bool isOneOf(std::u32string_view characters, char32_t c) { return characters.find(c) != std::u32string_view::npos; }

// clang-format off
/// From U+1F300 on it takes whole blocks: what no emoji font has falls back to another.
constexpr auto kEmojiByDefault = std::to_array<CharacterRange>({
    {0x231A, 0x231B}, {0x23E9, 0x23EC}, {0x23F0}, {0x23F3}, {0x25FD, 0x25FE}, {0x2614, 0x2615}, {0x2648, 0x2653},
    {0x267F}, {0x2693}, {0x26A1}, {0x26AA, 0x26AB}, {0x26BD, 0x26BE}, {0x26C4, 0x26C5}, {0x26CE}, {0x26D4}, {0x26EA},
    {0x26F2, 0x26F3}, {0x26F5}, {0x26FA}, {0x26FD}, {0x2705}, {0x270A, 0x270B}, {0x2728}, {0x274C}, {0x274E},
    {0x2753, 0x2755}, {0x2757}, {0x2795, 0x2797}, {0x27B0}, {0x27BF}, {0x2B1B, 0x2B1C}, {0x2B50}, {0x2B55}, {0x1F004},
    {0x1F0CF}, {0x1F18E}, {0x1F191, 0x1F19A}, {0x1F1E6, 0x1F1FF}, {0x1F201}, {0x1F21A}, {0x1F22F}, {0x1F232, 0x1F236},
    {0x1F238, 0x1F23A}, {0x1F250, 0x1F251}, {0x1F300, 0x1FAFF}});

constexpr auto kUpright = std::to_array<CharacterRange>({
    {0xA7}, {0xA9}, {0xAE}, {0xB1}, {0xBC, 0xBE}, {0xD7}, {0xF7}, {0x1100, 0x11FF}, {0x2016}, {0x2020, 0x2021},
    {0x2030, 0x2031}, {0x203B, 0x203C}, {0x2042}, {0x2047, 0x2049}, {0x2051}, {0x2100, 0x218F}, {0x221E},
    {0x2234, 0x2235}, {0x2300, 0x2307}, {0x230C, 0x231F}, {0x2324, 0x232B}, {0x237D, 0x239A}, {0x23BE, 0x24FF},
    {0x25A0, 0x2619}, {0x2620, 0x2767}, {0x2776, 0x2793}, {0x2B12, 0x2B2F}, {0x2B50, 0x2B59}, {0x2E80, 0xA4CF},
    {0xA960, 0xA97F}, {0xAC00, 0xD7FF}, {0xE000, 0xFAFF}, {0xFE10, 0xFE1F}, {0xFE30, 0xFE48}, {0xFE50, 0xFE6F},
    {0xFF01, 0xFF60}, {0xFFE0, 0xFFE7}, {0xFFFC, 0xFFFD}, {0x1AFF0, 0x1B2FF}, {0x1F000, 0x1F7FF}, {0x1F900, 0x1FAFF},
    {0x20000, 0x3FFFF}, {0xF0000, 0x10FFFF}});

constexpr auto kVerticalForms = std::to_array<CharacterRange>({
    {0x2329, 0x232A}, {0x3008, 0x3011}, {0x3014, 0x301F}, {0x3030}, {0x30A0}, {0x30FC}, {0xFE58, 0xFE5E},
    {0xFF08, 0xFF09}, {0xFF1A, 0xFF1B}, {0xFF3B}, {0xFF3D}, {0xFF3F}, {0xFF5B, 0xFF60}, {0xFFE3}});
// clang-format on

}  // namespace

bool isSpace(char32_t c) { return c == ' ' || c == '\t' || c == 0x3000 || (between(c, 0x2000, 0x200B) && c != 0x2007); }

bool isInvisible(char32_t c) {
  return c < ' ' || between(c, 0x7F, 0x9F) || c == 0xAD || c == 0x61C || between(c, 0x200B, 0x200F) ||
         between(c, 0x202A, 0x202E) || between(c, 0x2060, 0x206F) || between(c, 0xFE00, 0xFE0F) || c == 0xFEFF ||
         between(c, 0xE0000, 0xE0FFF);
}

bool isMark(char32_t c) {
  const auto category = hb_unicode_general_category(hb_unicode_funcs_get_default(), c);
  return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
         category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK || category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK;
}

bool opensOrClosesDirection(char32_t c) { return between(c, 0x202A, 0x202E) || between(c, 0x2066, 0x2069); }

bool mayRunRightToLeft(char32_t c) {
  return between(c, 0x590, 0x8FF) || c == 0x200F || c == 0x202B || c == 0x202E || c == 0x2067 ||
         between(c, 0xFB1D, 0xFDFF) || between(c, 0xFE70, 0xFEFC) || between(c, 0x10800, 0x10FFF) ||
         between(c, 0x1E800, 0x1EFFF);
}

Presentation presentationOf(std::u32string_view letter) {
  if (letter.empty() || isOneOf(letter, 0xFE0E)) return Presentation::Text;
  const auto makesEmoji = [](char32_t c) { return c == 0xFE0F || c == 0x20E3 || c >= 0xE0020; };
  const auto isEmoji = [](char32_t c) { return isIn(kEmojiByDefault, c); };
  const std::u32string_view rest = letter.substr(1);
  // Past U+E0100 are the selectors of kanji variants.
  if (std::ranges::any_of(rest, [&](char32_t c) { return c < 0xE0100 && (makesEmoji(c) || isEmoji(c)); })) {
    return Presentation::Emoji;
  }
  if (!isEmoji(letter[0])) return Presentation::Text;
  return isOneOf(rest, 0x200D) ? Presentation::Emoji : Presentation::EmojiByDefault;
}

Stance stanceOf(char32_t c) {
  if (isIn(kVerticalForms, c)) return Stance::VerticalForm;
  return isIn(kUpright, c) && !isOneOf(U"－＜＝＞", c) ? Stance::Upright : Stance::Sideways;
}

JapaneseClass japaneseClassOf(char32_t c) {
  if (c < 0x2014) return c == ' ' ? JapaneseClass::Space : JapaneseClass::Other;
  if (c == U'　') return JapaneseClass::Space;
  if (isOneOf(U"‘“（〔［｛〈《「『【〘〖〝｟", c)) return JapaneseClass::Opening;
  if (isOneOf(U"’”）〕］｝〉》」』】〙〗〟｠、。，．", c)) return JapaneseClass::Closing;
  if (isOneOf(U"・：；", c)) return JapaneseClass::Middle;
  const bool isKana = between(c, U'ぁ', U'ヿ') || between(c, U'ㇰ', U'ㇿ') || isOneOf(U"—―…‥", c);
  return isKana ? JapaneseClass::Kana : JapaneseClass::Other;
}

}  // namespace butai::text

#pragma once

#include <cstdint>
#include <string_view>

// What layout asks of a character. HarfBuzz has categories and scripts; these are the properties that it does not give.
namespace butai::text {

[[nodiscard]] constexpr bool between(char32_t c, char32_t first, char32_t last) { return c >= first && c <= last; }

/// A space that a line may end in, where it takes no room.
[[nodiscard]] bool isSpace(char32_t c);
/// A control or formatting character, which no font needs a glyph for.
[[nodiscard]] bool isInvisible(char32_t c);
[[nodiscard]] bool isMark(char32_t c);

/// An embedding, override or isolate, or the end of one.
[[nodiscard]] bool opensOrClosesDirection(char32_t c);
/// False only if it cannot make any text run from right to left.
[[nodiscard]] bool mayRunRightToLeft(char32_t c);

/// How a letter asks to be drawn.
enum class Presentation : std::uint8_t {
  Text,
  EmojiByDefault,  ///< One character, which a game's own font may draw in its way.
  Emoji,           ///< A sequence, or a character with the emoji selector.
};
[[nodiscard]] Presentation presentationOf(std::u32string_view letter);

/// How a character stands in vertical writing, after UAX #50.
enum class Stance : std::uint8_t {
  Upright,
  Sideways,
  VerticalForm,  ///< Upright in the font's vertical form, and sideways if it has none.
};
[[nodiscard]] Stance stanceOf(char32_t c);

/// The classes of JIS X 4051 that spacing and ruby tell apart.
enum class JapaneseClass : std::uint8_t {
  Other,
  Kana,     ///< With the long-vowel mark, and the dashes and leaders that ruby may overhang too.
  Opening,  ///< Brackets, whose first half is blank.
  Closing,  ///< Brackets, commas and full stops, whose second half is blank.
  Middle,   ///< Middle dots and colons, with a blank quarter on each side.
  Space,
};
[[nodiscard]] JapaneseClass japaneseClassOf(char32_t c);

}  // namespace butai::text

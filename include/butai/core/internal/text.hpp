#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "butai/core/error.hpp"

namespace butai {

/// Lowers A to Z and leaves all other bytes alone.
[[nodiscard]] std::string lowerAscii(std::string_view text);

/// Without the spaces, tabs and line ends at both ends.
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// Takes the first line off a text, and returns it without its end, which is LF, CR or both.
std::string_view takeLine(std::string_view& text);

/// A text file as UTF-8 with no byte order mark, whether it was saved in UTF-8, UTF-16 or UTF-32. For any other
/// encoding, such as Shift-JIS, it throws a Failure that names the line and `file`.
[[nodiscard]] std::string decodedText(std::string_view content, std::string_view file = {});

/// The same with no check, for telling a file's format: the content may be binary or cut short, and a file in another
/// encoding should reach its reader and get that error.
[[nodiscard]] std::string uncheckedText(std::string_view content);

/// The number of the first line that is not UTF-8, from 1; 0 if all are.
[[nodiscard]] int firstNonUtf8Line(std::string_view text);

/// Takes the first character off UTF-8 text that is not empty. A byte that begins none is taken alone, and gives none.
std::optional<char32_t> takeCharacter(std::string_view& text);

/// The UTF-8 of a character.
[[nodiscard]] std::string utf8Of(char32_t character);

/// A copy that is all UTF-8: `replace` gives what stands for each stray byte, and for each of the ASCII `unwanted`.
[[nodiscard]] std::string withValidUtf8(std::string_view text, std::string (*replace)(char byte),
                                        bool (*unwanted)(char ascii) = nullptr);

/// The candidate that takes the fewest edits to reach from `name`; empty if there are none.
[[nodiscard]] std::string_view nearestName(std::string_view name, std::span<const std::string_view> candidates);

/// 'no KIND named "NAME"', with the nearest candidate as the remedy.
[[nodiscard]] Error unknownName(std::string_view kind, std::string_view name,
                                std::span<const std::string_view> candidates);

}  // namespace butai

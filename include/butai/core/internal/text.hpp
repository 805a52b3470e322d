#pragma once

#include <span>
#include <string>
#include <string_view>

#include "butai/core/error.hpp"

namespace butai {

/// Lowers A to Z and leaves all other bytes alone.
[[nodiscard]] std::string lowerAscii(std::string_view text);

/// Without the spaces, tabs and line ends at both ends.
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// A text file as UTF-8: drops a byte order mark, and converts the UTF-16 that Windows editors can save. For any other
/// encoding, such as Shift-JIS, it throws a Failure that names the line and `file`.
[[nodiscard]] std::string decodedText(std::string_view content, std::string_view file = {});

/// The same with no check, for telling a file's format: the content may be binary or cut short, and a file in another
/// encoding should reach its reader and get that error.
[[nodiscard]] std::string uncheckedText(std::string_view content);

/// The length of the UTF-8 character that a text begins with, which is put in `code`; 0 if it is not one.
[[nodiscard]] std::size_t characterLength(std::string_view text, char32_t* code = nullptr);

/// The candidate that takes the fewest edits to reach from `name`; empty if there are none.
[[nodiscard]] std::string_view nearestName(std::string_view name, std::span<const std::string_view> candidates);

/// 'no KIND named "NAME"', with the nearest candidate as the remedy.
[[nodiscard]] Error unknownName(std::string_view kind, std::string_view name,
                                std::span<const std::string_view> candidates);

}  // namespace butai

#pragma once

#include <cstddef>
#include <string_view>

// A letter is what a reader sees as one: a grapheme cluster, such as a kana with its voicing mark, or a flag. Offsets
// are in bytes of UTF-8.
namespace butai {

/// As `Text::length` does for plain text: line ends are none.
[[nodiscard]] int countLetters(std::string_view text);

/// The nearest place after or before an offset where a caret can be. A line end is one step. They stop at the text's
/// ends.
[[nodiscard]] std::size_t nextLetter(std::string_view text, std::size_t offset);
[[nodiscard]] std::size_t previousLetter(std::string_view text, std::size_t offset);

}  // namespace butai

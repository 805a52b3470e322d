#pragma once

#include <string>
#include <string_view>

namespace butai::text {

/// Appends the code points. Each byte that is not UTF-8 becomes U+FFFD, and every kind of line end becomes '\n'.
void decodeUtf8(std::string_view utf8, std::u32string& out);

/// A space that a line may end in, where it takes no room.
[[nodiscard]] bool isSpace(char32_t c);

/// A control or formatting character, which no font needs a glyph for.
[[nodiscard]] bool isInvisible(char32_t c);

/// Whether a line may be broken between two characters: after spaces and hyphens, and around Japanese and Chinese
/// characters except where the rules of JIS X 4051 (kinsoku) forbid it.
[[nodiscard]] bool canBreak(char32_t before, char32_t after);

}  // namespace butai::text

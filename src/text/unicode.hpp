#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace butai::text {

/// Appends the code points. Each byte that is not UTF-8 becomes U+FFFD, and every kind of line end becomes '\n'.
void decodeUtf8(std::string_view utf8, std::u32string& out);

/// A space that a line may end in, where it takes no room.
[[nodiscard]] bool isSpace(char32_t c);

/// A control or formatting character, which no font needs a glyph for.
[[nodiscard]] bool isInvisible(char32_t c);

/// Where a text may be broken into lines: by Unicode's rules (UAX #14), with strict Japanese ones (kinsoku).
class LineBreaks {
 public:
  /// It reuses its memory.
  void find(std::u32string_view text);
  /// `at` is not the first character.
  [[nodiscard]] bool allowedBefore(std::size_t at) const;

 private:
  std::vector<unsigned> tailored_;
  std::vector<char> after_;
};

}  // namespace butai::text

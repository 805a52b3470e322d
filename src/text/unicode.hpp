#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace butai::text {

/// Takes the first character off text that is not empty. A byte that is not UTF-8 gives U+FFFD, and every kind of line
/// end gives '\n'.
char32_t takeTextCharacter(std::string_view& utf8);

/// Where letters begin: Unicode's grapheme clusters (UAX #29), except that what is invisible is no letter of its own.
class LetterBreaks {
 public:
  /// It reuses its memory.
  void find(std::u32string_view text);
  /// The end of the letter, or the line end, that holds a character.
  [[nodiscard]] std::size_t endOf(std::size_t at) const;

 private:
  std::vector<unsigned> characters_;
  std::vector<char> after_;
};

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

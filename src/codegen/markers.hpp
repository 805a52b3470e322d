#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace butai::codegen {

/// One line of a file. It is a marker if all that stands before "//@Word" is white space.
struct Line {
  int number = 0;
  std::string_view text;    ///< Without its end.
  std::string_view ending;  ///< Empty on a last line that has none.
  std::string_view indent;
  std::string_view word;      ///< Empty unless it is a marker.
  std::string_view argument;  ///< What follows the word, trimmed.

  [[noreturn]] void fail(std::string_view file, std::string cause, std::string remedy = {}) const;
};

/// Splits at LF, CR LF and CR. Together the lines hold every byte.
[[nodiscard]] std::vector<Line> linesOf(std::string_view text);

/// A template or a generated file: text with regions from "//@Name @Start" to "//@End". It refers to its text.
class MarkedText {
 public:
  /// Throws a Failure with the line if the markers are unbalanced, or if there are none.
  MarkedText(std::string_view text, std::string file);

  /// The lines "//@word ..." that stand outside the regions that are filled.
  [[nodiscard]] std::vector<Line> directives(std::string_view word) const;

  /// The text with each region's content replaced by `fill(its first line)`, indented and ended as that line is.
  /// `respell` may give a directive another argument.
  [[nodiscard]] std::string filled(const std::function<std::string(const Line&)>& fill,
                                   const std::function<std::string(const Line&)>& respell) const;

 private:
  std::string file_;
  std::vector<Line> kept_;  // All but the content of the regions that are filled.
};

}  // namespace butai::codegen

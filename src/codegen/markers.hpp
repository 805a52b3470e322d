#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace butai::codegen {

/// A header keeps its mark: without it, MSVC reads the file in the system's code page.
inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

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

/// What lies from "//@Name @Start" to "//@End".
struct Region {
  Line start;
  std::string_view content;  ///< The lines between the two.
  int endLine = 0;

  /// What snippets gave, as the region's lines: indented and ended as `start` is, and with no blank ones.
  [[nodiscard]] std::string laidOut(std::string_view code, std::string_view file) const;
};

/// A template or a generated file: text with regions from "//@Name @Start" to "//@End". It refers to its text.
class MarkedText {
 public:
  /// Throws a Failure with the line if the markers are unbalanced, or if there are none.
  MarkedText(std::string_view text, std::string_view file);

  /// The lines "//@word ..." that stand outside the regions that are filled.
  [[nodiscard]] std::vector<Line> directives(std::string_view word) const;

  /// Those that are not frozen.
  [[nodiscard]] const std::vector<Region>& regions() const { return regions_; }

  /// The text with each region's content replaced by `fill(region)`. `respell` may give a directive another argument.
  [[nodiscard]] std::string filled(const std::function<std::string(const Region&)>& fill,
                                   const std::function<std::string(const Line&)>& respell) const;

 private:
  std::vector<Line> kept_;  // All but the content of the regions.
  std::vector<Region> regions_;
};

}  // namespace butai::codegen

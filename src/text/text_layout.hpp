#pragma once

#include <optional>
#include <span>
#include <vector>

#include "text/annotations.hpp"
#include "text/shaper.hpp"
#include "text/styled_text.hpp"

namespace butai::text {

struct LayoutStyle {
  float size = 16;
  std::optional<float> width = {}, height = {};
  bool wrap = true;
  Align align = Align::Start;
  float lineSpacing = 1;
  float letterSpacing = 0;
  bool bold = false;
  bool kerning = true;
  int weight = kRegularWeight;
  bool vertical = false;
  TextDirection direction = TextDirection::Auto;
  bool paged = false;
  float minScale = 1;  ///< Below 1, the text shrinks to fit.
  bool rubyRoom = false;
  int uprightDigits = 2;
};

/// Breaks shaped text into lines and pages. Each page has its own space, whose origin is where its first line begins:
/// the top left, or in vertical writing the top right. Laying out again reuses the memory.
class TextLayout {
 public:
  struct Line {
    std::size_t begin = 0, end = 0;  ///< In the characters, without the line end.
    std::size_t firstLetter = 0, endLetter = 0;
    std::size_t endShown = 0;  ///< Before the spaces that hang past its end.
    float length = 0;
    bool wrapped = false;
    bool rightToLeft = false;
    std::size_t page = 0;
    float start = 0;
    float baseline = 0, above = 0, below = 0;
  };

  struct Page {
    std::size_t firstLine = 0, endLine = 0;
    std::size_t firstLetter = 0, endLetter = 0;
    float depth = 0;  ///< Across its lines.
  };

  /// Lays out `text`. The first of the fonts is the text's own, and the others are those that it names. There is a box
  /// for each icon. The fonts must last as long as the result is used.
  void arrange(std::span<const Font> fonts, std::span<const InlineBox> boxes, const LayoutStyle& style);

  // In text_geometry.cpp.

  /// From a place along and across the lines to a page's space, and back.
  [[nodiscard]] Vec2 toPage(Vec2 inLines) const;
  [[nodiscard]] Rect toPage(const Rect& inLines) const;
  [[nodiscard]] Vec2 toLines(Vec2 onPage) const;
  [[nodiscard]] Rect boxOf(const Letter& letter) const;
  /// Where the picture of an icon goes.
  [[nodiscard]] Rect pictureBoxOf(const InlineBox& icon) const;
  /// Its bytes in the source.
  [[nodiscard]] std::size_t beginOf(const Letter& letter) const { return text.sources[letter.begin].begin; }
  [[nodiscard]] std::size_t endOf(const Letter& letter) const { return text.sources[letter.end - 1].end; }
  [[nodiscard]] std::size_t lettersBefore(std::size_t offset) const;
  [[nodiscard]] const Line& lineAt(std::size_t offset) const;
  [[nodiscard]] Rect caretBox(std::size_t offset) const;
  [[nodiscard]] std::size_t offsetAt(Vec2 point, const Page& page) const;

  [[nodiscard]] const Typeface& typefaceOf(const Letter& letter) const { return typefaces_[letter.typeface]; }
  [[nodiscard]] const SpanStyle& styleOf(const Letter& letter) const { return text.styles[letter.typeface]; }
  [[nodiscard]] bool vertical() const { return style_.vertical; }
  /// The size of letters that no tag changes.
  [[nodiscard]] float em() const { return typefaces_[0].size; }

  StyledText text;
  Shaper shaped;
  std::vector<Line> lines;  ///< There is always a line, and a page.
  std::vector<Page> pages;
  Vec2 size{0, 0};  ///< Of the box.
  float scale = 1;  ///< What shrinking has multiplied sizes by.

 private:
  struct Reach {
    float above, below;
  };

  /// Whether it fits the box on one page, or on those that it asks for.
  bool arrangeAt(float factor);
  void shape();
  void breakParagraph(std::size_t begin, std::size_t end);
  [[nodiscard]] std::size_t endOfLine(std::size_t first, std::size_t end);
  [[nodiscard]] float lengthOf(std::size_t first, std::size_t end, bool trimsEnd) const;
  void stackLines();
  void placeLetters(Line& line);
  void sortVisually(const Line& line);
  [[nodiscard]] bool canBreakBefore(std::size_t letter) const;
  [[nodiscard]] float room() const;
  [[nodiscard]] Reach reachOf(const Typeface& typeface) const;

  LayoutStyle style_;
  std::span<const Font> fonts_;
  std::span<const InlineBox> boxes_;
  float boxLength_ = 0;
  bool overflows_ = false;

  std::vector<Typeface> typefaces_;  ///< One for each of the text's styles.
  std::vector<Reach> reaches_;       ///< The same.
  std::vector<std::size_t> typefaceOf_;
  std::vector<std::size_t> order_;
  LineBreaks breaks_;
  Annotator annotator_;
};

}  // namespace butai::text

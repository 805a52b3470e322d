// The part of TextLayout that answers where letters and carets are.

#include <algorithm>
#include <cmath>

#include "text/text_layout.hpp"

namespace butai::text {

Vec2 TextLayout::toPage(Vec2 inLines) const { return vertical() ? Vec2(-inLines.y, inLines.x) : inLines; }
Vec2 TextLayout::toLines(Vec2 onPage) const { return vertical() ? Vec2(onPage.y, -onPage.x) : onPage; }

Rect TextLayout::toPage(const Rect& inLines) const {
  return vertical() ? Rect{-inLines.high().y, inLines.x, inLines.height, inLines.width} : inLines;
}

Rect TextLayout::boxOf(const Letter& letter) const {
  const Line& line = lines[letter.line];
  return toPage(Rect{letter.from, line.baseline - line.above, letter.to - letter.from, line.above + line.below});
}

Rect TextLayout::pictureBoxOf(const InlineBox& icon) const {
  const Letter& letter = shaped.letters[shaped.lettersBefore(icon.at + 1) - 1];
  const float em = typefaceOf(letter).size;
  const float top = lines[letter.line].baseline - (em * (vertical() ? 0.5F : kEmTop));
  return toPage(Rect{letter.x, top, vertical() ? em / icon.aspect : em * icon.aspect, em});
}

std::size_t TextLayout::lettersBefore(std::size_t offset) const {
  const auto next =
      std::ranges::partition_point(shaped.letters, [&](const Letter& each) { return endOf(each) <= offset; });
  return static_cast<std::size_t>(next - shaped.letters.begin());
}

const TextLayout::Line& TextLayout::lineAt(std::size_t offset) const {
  const auto passed = [&](const Line& line) { return line.begin == 0 || text.sources[line.begin - 1].end <= offset; };
  return *(std::ranges::partition_point(lines, passed) - 1);
}

Rect TextLayout::caretBox(std::size_t offset) const {
  const Line& line = lineAt(offset);
  float x = line.start;
  if (line.firstLetter < line.endLetter) {
    const std::size_t next = lettersBefore(offset);
    const Letter& letter = shaped.letters[std::min(next, line.endLetter - 1)];
    x = letter.rightToLeft() == (next < line.endLetter) ? letter.to : letter.from;
    // Among spaces that hang out of the box, it waits at the edge.
    if (next > line.endShown) x = std::max(std::min(x, boxLength_), 0.0F);
  }
  return toPage(Rect{x, line.baseline - line.above, 0, line.above + line.below});
}

std::size_t TextLayout::offsetAt(Vec2 point, const Page& page) const {
  const Vec2 place = toLines(point);
  const Line* line = &lines[page.firstLine];
  for (; line != &lines[page.endLine - 1]; ++line) {
    if (place.y < (line->baseline + line->below + line[1].baseline - line[1].above) / 2) break;
  }
  if (line->firstLetter == line->endLetter) return line->begin > 0 ? text.sources[line->begin - 1].end : 0;

  std::size_t nearest = 0;
  float least = INFINITY;
  const auto consider = [&](float x, std::size_t offset, bool first) {
    if (!first && !(std::abs(x - place.x) < least)) return;
    least = std::abs(x - place.x);
    nearest = offset;
  };
  for (std::size_t i = line->firstLetter; i < line->endLetter; ++i) {
    const Letter& letter = shaped.letters[i];
    consider(letter.rightToLeft() ? letter.to : letter.from, beginOf(letter), i == line->firstLetter);
  }
  // The end of a wrapped line is the start of the next, where its caret would be.
  const Letter& last = shaped.letters[line->endLetter - 1];
  if (!line->wrapped) consider(last.rightToLeft() ? last.from : last.to, endOf(last), false);
  return nearest;
}

}  // namespace butai::text

#include "text/text_layout.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "text/face_chooser.hpp"
#include "text/punctuation.hpp"

namespace butai::text {
namespace {

constexpr float kFitSlack = 1e-3F;    // So that text fits a box of its own measured size.
constexpr float kClearOfRuby = 0.2F;  // In ems, from ruby to the line before.
constexpr int kShrinkSteps = 64;

}  // namespace

void TextLayout::arrange(std::span<const Font> fonts, std::span<const InlineBox> boxes, const LayoutStyle& style) {
  fonts_ = fonts;
  boxes_ = boxes;
  style_ = style;
  breaks_.find(text.characters);
  typefaceOf_.clear();
  for (const StyledText::Character& each : text.sources) typefaceOf_.push_back(each.style);

  if (!arrangeAt(1) && style.minScale < 1) {
    const auto factorOf = [&](int step) {
      return std::lerp(style.minScale, 1.0F, static_cast<float>(step) / kShrinkSteps);
    };
    int fitting = 0;
    for (int tooLarge = kShrinkSteps; tooLarge - fitting > 1;) {
      const int middle = (fitting + tooLarge) / 2;
      (arrangeAt(factorOf(middle)) ? fitting : tooLarge) = middle;
    }
    if (scale != factorOf(fitting)) arrangeAt(factorOf(fitting));
  }

  const std::optional<float> length = style.vertical ? style.height : style.width;
  const std::optional<float> depth = style.vertical ? style.width : style.height;
  boxLength_ = length.value_or(std::ranges::max(lines, {}, &Line::length).length);
  const float boxDepth = depth.value_or(std::ranges::max(pages, {}, &Page::depth).depth);
  size = style.vertical ? Vec2(boxDepth, boxLength_) : Vec2(boxLength_, boxDepth);
  for (Line& line : lines) placeLetters(line);
  for (Glyph& glyph : shaped.glyphs) {
    const Letter& letter = shaped.letters[glyph.letter];
    glyph.pen = toPage(glyph.pen + Vec2(letter.x, lines[letter.line].baseline));
  }
}

bool TextLayout::arrangeAt(float factor) {
  scale = factor;
  overflows_ = false;
  shape();
  lines.clear();
  for (std::size_t begin = 0; begin <= text.characters.size();) {
    const std::size_t end = std::min(text.characters.find('\n', begin), text.characters.size());
    breakParagraph(begin, end);
    begin = end + 1;
  }
  stackLines();
  return !overflows_;
}

void TextLayout::shape() {
  typefaces_.clear();
  reaches_.clear();
  for (const SpanStyle& span : text.styles) {
    typefaces_.push_back({&fonts_[span.font], span.size.value_or(style_.size) * span.scale * scale,
                          span.weight.value_or(style_.weight), span.bold || style_.bold, span.upright});
    reaches_.push_back(reachOf(typefaces_.back()));
  }
  const Shaper::Input input{
      text.characters,
      typefaceOf_,
      typefaces_,
      boxes_,
      {style_.vertical, style_.direction, style_.kerning, style_.letterSpacing * scale, style_.uprightDigits}};
  shaped.shape(input);
  if (style_.kerning) closeUpPunctuation(shaped);
  annotator_.annotate(text, input, shaped);
}

// Only the first font sets the height, so that lines stay evenly spaced whichever fallbacks they use.
TextLayout::Reach TextLayout::reachOf(const Typeface& typeface) const {
  const Face* primary = FaceChooser::primary(*typeface.font);
  const Face::Metrics metrics = primary != nullptr ? primary->metrics() : Face::Metrics{0.8F, 0.2F, 0};
  float height = std::max(metrics.ascent + metrics.descent + metrics.lineGap, 1.2F) * typeface.size;
  float above = (height + ((metrics.ascent - metrics.descent) * typeface.size)) / 2;
  if (const BitmapFont* bitmap = typeface.font->bitmap()) {
    const float zoom = typeface.size / static_cast<float>(bitmap->size);
    height = static_cast<float>(bitmap->lineHeight) * zoom;
    above = static_cast<float>(bitmap->base) * zoom;
  }
  if (style_.vertical) above = height / 2;
  return {above, height - above};
}

float TextLayout::room() const {
  return (style_.vertical ? style_.height : style_.width).value_or(INFINITY) + kFitSlack;
}

bool TextLayout::canBreakBefore(std::size_t letter) const {
  const Letter& own = shaped.letters[letter];
  const bool heldByTag = styleOf(own).unbroken && styleOf(shaped.letters[letter - 1]).unbroken;
  return !own.inseparable && !own.unbroken && !heldByTag && !isSpace(own.base) && breaks_.allowedBefore(own.begin);
}

float TextLayout::lengthOf(std::size_t first, std::size_t end, bool trimsEnd) const {
  float length = 0;
  for (std::size_t i = first; i < end; ++i) {
    const Letter& letter = shaped.letters[i];
    const float after = letter.after.at(i + 1 == end);
    length += letter.before.at(i == first) + letter.advance + (i + 1 < end || trimsEnd ? after : std::max(after, 0.0F));
  }
  return length;
}

// Greedy: a line ends at the last allowed break before it overflows. It always takes a letter, so any width ends.
std::size_t TextLayout::endOfLine(std::size_t first, std::size_t end) {
  if (!style_.wrap) return end;
  std::size_t lastChance = first, lastCut = first;
  float x = 0;
  for (std::size_t next = first; next < end; ++next) {
    const Letter& letter = shaped.letters[next];
    x += letter.before.at(next == first) + letter.advance;
    if (next > first && !isSpace(letter.base)) {
      if (!letter.inseparable) lastCut = next;
      if (canBreakBefore(next)) lastChance = next;
      if (!(x + letter.after.atEdge <= room()) && lastCut > first) {
        // With no chance, a word that is too long is cut where it is.
        overflows_ |= lastChance == first;
        return lastChance > first ? lastChance : lastCut;
      }
    }
    x += letter.after.inLine;
  }
  return end;
}

void TextLayout::breakParagraph(std::size_t begin, std::size_t end) {
  const std::size_t last = shaped.lettersBefore(end);
  std::size_t first = shaped.lettersBefore(begin);
  const bool rightToLeft = first < last ? shaped.letters[first].paragraphLevel == 1
                                        : style_.direction == TextDirection::RightToLeft && !style_.vertical;
  do {
    const std::size_t next = endOfLine(first, last);
    Line line{.begin = begin,
              .end = next < last ? shaped.letters[next].begin : end,
              .firstLetter = first,
              .endLetter = next,
              .endShown = next,
              .wrapped = next < last,
              .rightToLeft = rightToLeft};
    // Spaces that were typed at a paragraph's end count while they fit: a caret goes after them.
    float length = lengthOf(first, next, false);
    while (line.endShown > first && isSpace(shaped.letters[line.endShown - 1].base) &&
           (line.wrapped || (style_.wrap && length > room()))) {
      length -= shaped.letters[--line.endShown].advance;
    }
    // The last mark gives up its blank half only where that is needed.
    line.length = lengthOf(first, line.endShown, false);
    if (line.length > room() || (line.wrapped && style_.align == Align::Justify)) {
      line.length = lengthOf(first, line.endShown, true);
    }
    overflows_ |= line.length > room();
    for (std::size_t i = first; i < next; ++i) shaped.letters[i].line = lines.size();
    lines.push_back(line);
    begin = line.end;
    first = next;
  } while (first < last);
}

void TextLayout::stackLines() {
  const float top = style_.vertical ? 0.5F : kEmTop;
  // Where any line has ruby or dots, all get the room, so that they stay evenly spaced.
  const bool annotated = style_.rubyRoom || std::ranges::any_of(shaped.glyphs, &Glyph::annotates);
  const float depth = (style_.vertical ? style_.width : style_.height).value_or(INFINITY) + kFitSlack;
  auto cue = text.cues.begin();
  float nextTop = 0, inkEnd = 0;
  pages.assign(1, {});
  for (Line& line : lines) {
    float annotationTop = annotated ? (top + kRubyScale) * em() : 0;
    float largest = line.firstLetter == line.endLetter ? em() : 0;
    Reach reach = line.firstLetter == line.endLetter ? reaches_[0] : Reach{0, 0};
    for (std::size_t i = line.firstLetter; i < line.endLetter; ++i) {
      const Letter& letter = shaped.letters[i];
      const float own = typefaceOf(letter).size;
      largest = std::max(largest, own);
      reach = {std::max(reach.above, reaches_[letter.typeface].above),
               std::max(reach.below, reaches_[letter.typeface].below)};
      if (letter.annotationHeight > 0) annotationTop = std::max(annotationTop, (top * own) + letter.annotationHeight);
    }
    line.above = reach.above;
    line.below = reach.below;

    const float atPageTop = std::max(line.above, annotationTop);
    line.baseline = pages.back().endLine == 0 ? atPageTop : nextTop + line.above;
    if (annotated && pages.back().endLine > 0) {
      line.baseline = std::max(line.baseline, inkEnd + (kClearOfRuby * em()) + annotationTop);
    }
    bool asked = false;
    for (; cue != text.cues.end() && cue->at <= line.begin; ++cue) asked |= cue->kind == StyledText::Cue::Kind::Page;
    const bool spills = line.baseline + line.below > depth && line.firstLetter < line.endLetter;
    overflows_ |= spills && !(asked && style_.paged);
    // No page is without letters.
    if (style_.paged && (asked || spills) && line.firstLetter < shaped.letters.size()) {
      if (pages.back().endLetter > pages.back().firstLetter) {
        pages.push_back({.firstLine = pages.back().endLine, .firstLetter = line.firstLetter});
      }
      line.baseline = atPageTop;
      overflows_ |= line.baseline + line.below > depth;
    }

    Page& page = pages.back();
    line.page = pages.size() - 1;
    page.endLine = static_cast<std::size_t>(&line - lines.data()) + 1;
    page.endLetter = line.endLetter;
    // Empty lines that do not fit are left off the page's end.
    if (!style_.paged || line.baseline + line.below <= depth || line.firstLetter < line.endLetter) {
      page.depth = line.baseline + line.below;
    }
    nextTop = line.baseline - line.above + ((line.above + line.below) * style_.lineSpacing);
    inkEnd = line.baseline + ((1 - top) * largest);
  }
}

/// Rules L1 and L2 of UAX #9: each run at or above a level is reversed, from the highest level down.
void TextLayout::sortVisually(const Line& line) {
  order_.resize(line.endLetter - line.firstLetter);
  std::iota(order_.begin(), order_.end(), line.firstLetter);
  std::vector<Letter>& letters = shaped.letters;
  for (std::size_t i = line.endLetter; i > line.firstLetter && isSpace(letters[i - 1].base); --i) {
    letters[i - 1].level = letters[i - 1].paragraphLevel;
  }
  int highest = 0;
  for (const std::size_t i : order_) highest = std::max<int>(highest, letters[i].level);
  for (int level = highest; level > 0; --level) {
    const auto reaches = [&](std::size_t i) { return letters[i].level >= level; };
    for (auto end = order_.begin(); end != order_.end();) {
      const auto begin = std::find_if(end, order_.end(), reaches);
      end = std::find_if_not(begin, order_.end(), reaches);
      std::reverse(begin, end);
    }
  }
}

void TextLayout::placeLetters(Line& line) {
  const float slack = boxLength_ - line.length;
  const auto stretchesAfter = [&](std::size_t i) {
    return i + 1 < line.endShown && canBreakBefore(i + 1) && !shaped.letters[i + 1].solid;
  };
  float gaps = 0;
  if (style_.align == Align::Justify && line.wrapped) {
    for (std::size_t i = line.firstLetter; i < line.endShown; ++i) gaps += stretchesAfter(i) ? 1 : 0;
  }
  const Align align = style_.align;
  const bool atFarEnd = align == Align::Right || (align != Align::Left && line.rightToLeft != (align == Align::End));
  line.start = gaps > 0 ? 0 : align == Align::Center ? slack / 2 : atFarEnd ? slack : 0;

  sortVisually(line);
  float x = line.start;
  for (std::size_t i = line.endShown; line.rightToLeft && i < line.endLetter; ++i) x -= shaped.letters[i].advance;
  const bool trimsEnd = line.length < lengthOf(line.firstLetter, line.endShown, false);
  for (const std::size_t i : order_) {
    Letter& letter = shaped.letters[i];
    const bool last = i + 1 == line.endShown;
    const float before = letter.before.at(i == line.firstLetter);
    float after = last && !trimsEnd ? std::max(letter.after.atEdge, 0.0F) : letter.after.at(last);
    if (gaps > 0 && stretchesAfter(i)) after += slack / gaps;
    letter.from = x;
    letter.x = x + (letter.rightToLeft() ? after : before);
    letter.to = x += before + letter.advance + after;
  }
}

}  // namespace butai::text

#include "text/annotations.hpp"

#include <algorithm>

#include "text/character_classes.hpp"
#include "text/punctuation.hpp"

namespace butai::text {
namespace {

/// How wide the usual dots are drawn, in their letters' ems. Fonts differ greatly in the size of these marks.
constexpr float kDotWidth = 0.21F, kSesameWidth = 0.25F;
/// How far Latin letters reach below a kanji's square, in ems.
constexpr float kLatinDescent = 0.12F;

/// A Latin word is never spread out.
bool canSpread(std::span<const Letter> letters) {
  return std::ranges::none_of(letters, [](const Letter& each) { return each.base < 0x2000 || each.inseparable; });
}

float widthOf(std::span<const Letter> letters) {
  float width = 0;
  for (const Letter& letter : letters) width += letter.advance;
  return width;
}

void widen(Spacing& spacing, float inLine, float atEdge) {
  spacing.inLine += inLine;
  spacing.atEdge += atEdge;
}

}  // namespace

float Annotator::Reading::spare() const { return std::max(-excess() - lentBefore - lentAfter, 0.0F); }

void Annotator::annotate(const StyledText& text, const Shaper::Input& input, Shaper& shaped) {
  text_ = &text;
  shaped_ = &shaped;
  base_ = input;
  if (text.rubies.empty() && std::ranges::none_of(text.styles, &SpanStyle::dots)) return;
  shapeAll(input);
  if (!shaped.missing) shaped.missing = small_.missing;
  measureReadings();
  for (std::size_t i = 0; i < readings_.size(); ++i) overhang(i);
  for (const Reading& reading : readings_) placeReading(reading);
  placeDots(small_.lettersBefore(text.readings.size()));
}

void Annotator::shapeAll(const Shaper::Input& input) {
  typefaces_.assign(input.typefaces.begin(), input.typefaces.end());
  for (Typeface& typeface : typefaces_) {
    typeface.size *= kRubyScale;
    typeface.upright = false;
  }
  characters_ = text_->readings;
  typefaceOf_.clear();
  for (const StyledText::Ruby& ruby : text_->rubies) {
    typefaceOf_.resize(characters_.find('\n', typefaceOf_.size()) + 1, input.typefaceOf[ruby.begin]);
  }
  for (const Letter& letter : shaped_->letters) {
    if (!takesDot(letter)) continue;
    const char32_t mark = text_->styles[letter.typeface].dots;
    characters_ += mark != kUsualDots ? mark : input.options.vertical ? U'﹅' : U'●';
    characters_ += U'\n';
    typefaceOf_.resize(characters_.size(), letter.typeface);
  }
  small_.shape({characters_,
                typefaceOf_,
                typefaces_,
                {},
                {.vertical = input.options.vertical, .kerning = input.options.kerning, .isRuby = true}});
}

void Annotator::measureReadings() {
  readings_.clear();
  std::size_t at = 0;
  for (const StyledText::Ruby& ruby : text_->rubies) {
    const std::size_t first = small_.lettersBefore(at);
    at = characters_.find('\n', at) + 1;
    const std::size_t end = small_.lettersBefore(at);
    const std::size_t firstBase = shaped_->lettersBefore(ruby.begin + 1) - 1,
                      endBase = shaped_->lettersBefore(ruby.end);
    const std::span<Letter> base = std::span(shaped_->letters).subspan(firstBase, endBase - firstBase);
    float baseWidth = widthOf(base) - base_.options.letterSpacing;
    for (std::size_t i = 1; i < base.size(); ++i) {
      base[i].unbroken = true;
      baseWidth += base[i - 1].after.inLine + base[i].before.inLine;
    }
    const bool continues = ruby.continues && !readings_.empty() && readings_.back().endBase == firstBase;
    base[0].solid = continues;
    readings_.push_back({firstBase, endBase, first, end, baseWidth,
                         widthOf(std::span(small_.letters).subspan(first, end - first)),
                         typefaces_[base[0].typeface].size, continues});
  }
}

/// How far a reading may reach over the letter beside it, which is outside its word: one of its own letters over kana,
/// the blank part of punctuation, and nothing over kanji, which it could be taken to belong to.
float Annotator::allowance(std::size_t index, bool after) const {
  const Reading& reading = readings_[index];
  const std::vector<Letter>& letters = shaped_->letters;
  if (after ? reading.endBase == letters.size() : reading.firstBase == 0) return 0;
  const std::size_t beside = after ? reading.endBase : reading.firstBase - 1;
  const Letter& letter = letters[beside];
  if (text_->styles[letter.typeface].dots != 0) return 0;
  float most = std::min(reading.em, letter.advance);
  if (after ? index + 1 < readings_.size() : index > 0) {
    const Reading& other = readings_[after ? index + 1 : index - 1];
    if (other.firstBase <= beside && beside < other.endBase) return 0;
    // Two readings that met over one kana would read as one.
    if (other.excess() > 0 && (after ? other.firstBase == beside + 1 : other.endBase == beside)) most /= 2;
  }
  switch (japaneseClassOf(letter.base)) {
    case JapaneseClass::Kana:
    case JapaneseClass::Space:
      return most;
    case JapaneseClass::Opening:
      return after ? std::min(most, blankBefore(*shaped_, letter)) : 0;
    case JapaneseClass::Closing:
      return most;
    case JapaneseClass::Middle:
      return most / 2;
    default:
      return 0;
  }
}

void Annotator::overhang(std::size_t index) {
  Reading& reading = readings_[index];
  float left = reading.excess();
  if (!(left > 0)) return;
  Reading* previous = reading.continues ? &readings_[index - 1] : nullptr;
  Reading* next = index + 1 < readings_.size() && readings_[index + 1].continues ? &readings_[index + 1] : nullptr;
  const auto take = [&left](float& over, float most) {
    over = std::clamp(most, 0.0F, left);
    left -= over;
    return over;
  };
  if (previous == nullptr && next == nullptr) {
    // It stays centred. Letters that are spread under it leave only half a gap at each end.
    const auto base = std::span(shaped_->letters).subspan(reading.firstBase, reading.endBase - reading.firstBase);
    const float end = left / 2 / (canSpread(base) ? static_cast<float>(base.size()) : 1);
    take(reading.overBefore, std::min(end, allowance(index, false)));
    take(reading.overAfter, std::min(end, allowance(index, true)));
    return;
  }
  // Within a word it goes first over the word's other kanji, so that the word stays solid.
  if (next != nullptr) next->lentBefore = take(reading.overAfter, std::min(reading.em, next->spare()));
  if (previous != nullptr) previous->lentAfter = take(reading.overBefore, std::min(reading.em, previous->spare()));
  if (next == nullptr) take(reading.overAfter, allowance(index, true));
  if (previous == nullptr) take(reading.overBefore, allowance(index, false));
}

void Annotator::placeReading(const Reading& reading) {
  const auto base = std::span(shaped_->letters).subspan(reading.firstBase, reading.endBase - reading.firstBase);
  const auto marks = std::span(small_.letters).subspan(reading.first, reading.end - reading.first);
  const float excess = reading.excess();
  float start = 0;  // Of the reading, from its first letter.
  float gap = 0;
  if (excess > 0) {
    // The shorter of the two is spread, with twice as much between its letters as at its ends.
    const float between = base.size() > 1 && canSpread(base) ? excess / static_cast<float>(base.size()) : 0;
    const float ends = excess - (between * static_cast<float>(base.size() - 1));
    const bool centred = std::max(reading.overBefore, reading.overAfter) <= ends / 2;
    const float before =
        centred ? ends / 2 : reading.overBefore + ((ends - reading.overBefore - reading.overAfter) / 2);
    for (Letter& letter : base.subspan(1)) widen(letter.before, between, 0);
    widen(base.front().before, before - reading.overBefore, before);
    widen(base.back().after, ends - before - reading.overAfter, ends - before);
    start = -before;
  } else {
    if (base.size() > 1 && marks.size() > 1 && canSpread(marks)) {
      const float atEnds = std::min(-excess / static_cast<float>(marks.size()), 2 * reading.em);
      gap = (-excess - atEnds) / static_cast<float>(marks.size() - 1);
    }
    const float spare = -excess - (gap * static_cast<float>(marks.size() - 1));
    start = std::max(std::min(spare / 2, spare - reading.lentAfter), reading.lentBefore);
  }

  float top = 0;
  for (const Letter& letter : base) top = std::max(top, topOf(letter));
  if (!canSpread(marks)) top += kLatinDescent * reading.em;
  for (Letter& letter : base) letter.annotationHeight = top - topOf(letter) + reading.em;
  const float baseline = -top - (reading.em * (base_.options.vertical ? 0.5F : 1 - kEmTop));
  // Each mark goes with the letter that it stands on, and is revealed with that.
  const bool backward = base[0].rightToLeft();
  std::size_t under = backward ? base.size() - 1 : 0;
  for (std::size_t i = 0; i < marks.size(); ++i) {
    const Letter& mark = marks[marks[0].rightToLeft() ? marks.size() - 1 - i : i];
    while (!backward && under + 1 < base.size() && start + (mark.advance / 2) > base[under].advance) {
      start -= base[under].advance + base[under].after.inLine + base[under + 1].before.inLine;
      ++under;
    }
    addGlyphs(mark, reading.firstBase + under, {start, baseline}, 1);
    start += mark.advance + gap;
  }
}

void Annotator::placeDots(std::size_t firstMark) {
  for (std::size_t i = 0; i < shaped_->letters.size() && firstMark < small_.letters.size(); ++i) {
    Letter& letter = shaped_->letters[i];
    if (!takesDot(letter)) continue;
    const Letter& mark = small_.letters[firstMark++];
    const float em = typefaces_[letter.typeface].size;
    Rect ink = small_.inkOf(mark);
    float scale = 1;
    if (ink.empty()) {
      ink = {0, -em * (base_.options.vertical ? 0.5F : kEmTop), mark.advance, em};
    } else if (text_->styles[letter.typeface].dots == kUsualDots) {
      scale = (base_.options.vertical ? kSesameWidth : kDotWidth) * em / kRubyScale / std::max(ink.width, ink.height);
    }
    // A number that stands upright gets one dot.
    float length = letter.advance - base_.options.letterSpacing;
    for (std::size_t next = i + 1;
         next < shaped_->letters.size() && !takesDot(shaped_->letters[next]) && shaped_->letters[next].inseparable;) {
      length += shaped_->letters[next++].advance;
    }
    const float height = std::min(em, (ink.height * scale) + (em / 4));
    const Vec2 middle(length / 2, -topOf(letter) - letter.annotationHeight - (height / 2));
    addGlyphs(mark, i, middle - (ink.center() * scale), scale);
    letter.annotationHeight += height;
  }
}

void Annotator::addGlyphs(const Letter& mark, std::size_t base, Vec2 start, float scale) {
  for (std::size_t i = mark.firstGlyph; i < mark.endGlyph; ++i) {
    Glyph& glyph = shaped_->glyphs.emplace_back(small_.glyphs[i]);
    glyph.pen = start + (glyph.pen * scale);
    glyph.size *= scale;
    glyph.letter = base;
    glyph.annotates = true;
  }
}

float Annotator::topOf(const Letter& base) const {
  return base_.typefaces[base.typeface].size * (base_.options.vertical ? 0.5F : kEmTop);
}

bool Annotator::takesDot(const Letter& letter) const {
  const JapaneseClass kind = japaneseClassOf(letter.base);
  return text_->styles[letter.typeface].dots != 0 && !isSpace(letter.base) && kind != JapaneseClass::Opening &&
         kind != JapaneseClass::Closing && (letter.ligated || !letter.inseparable);
}

}  // namespace butai::text

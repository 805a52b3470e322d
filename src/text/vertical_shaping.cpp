// The part of Shaper that decides how letters stand in a vertical line.

#include <algorithm>

#include <hb.h>

#include "text/character_classes.hpp"
#include "text/shaper.hpp"

namespace butai::text {
namespace {

/// How far the middle of a glyph's square lies above its horizontal baseline.
float middleOf(const Glyph& glyph) {
  if (glyph.bitmap == nullptr) return (kEmTop - 0.5F) * glyph.size;
  const BitmapFont& font = *glyph.bitmap;
  return (static_cast<float>(font.base) - (static_cast<float>(font.lineHeight) / 2)) * glyph.size /
         static_cast<float>(font.size);
}

/// How far a horizontal form must move up and to the right to stand in for the vertical one, in ems.
float cornerShiftOf(char32_t c) {
  const auto isOneOf = [c](std::u32string_view all) { return all.find(c) != std::u32string_view::npos; };
  if (isOneOf(U"、。，．")) return 0.6F;
  return isOneOf(U"ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ") ? 0.1F : 0;
}

bool isExclamation(char32_t c) { return c == '!' || c == '?'; }

}  // namespace

void Shaper::chooseFlows(std::size_t firstLetter) {
  for (const Letter& letter : std::span(letters).subspan(firstLetter)) {
    const Item& item = items_[letter.begin];
    const Stance stance = stanceOf(letter.base);
    const bool needsForm = stance == Stance::VerticalForm || cornerShiftOf(letter.base) > 0;
    const bool hasForm = item.face != nullptr && item.face->hasVerticalMetrics() &&
                         (!needsForm || hasVerticalForm(*item.face, letter.base));
    const bool isEmoji = item.face != nullptr && item.face->isEmoji();
    if (item.isBox || (stance != Stance::Sideways && hasForm && !isEmoji)) {
      setFlow(letter, Flow::Vertical);
    } else if (stance == Stance::Upright || isEmoji) {
      setFlow(letter, Flow::Across);
    }
  }

  const auto isTagged = [this](std::size_t i) {
    return typefaceOf(letters[i]).upright && !items_[letters[i].begin].isBox;
  };
  const auto isLatin = [&](std::size_t i) {
    return letters[i].base < 0x2000 && items_[letters[i].begin].flow == Flow::Along && !isTagged(i);
  };
  for (std::size_t first = firstLetter; first < letters.size();) {
    std::size_t next = first + 1;
    if (isTagged(first)) {
      while (next < letters.size() && isTagged(next) && letters[next].typeface == letters[first].typeface) ++next;
      combine(first, next);
    } else if (isLatin(first)) {
      // What ends a Japanese sentence is apart from any Latin that follows.
      const bool exclaims = isExclamation(letters[first].base);
      while (next < letters.size() && isLatin(next) && (!exclaims || isExclamation(letters[next].base))) ++next;
      std::size_t end = next;
      while (first < end && isSpace(letters[first].base)) ++first;
      while (end > first && isSpace(letters[end - 1].base)) --end;
      if (standsUpright(first, end)) combine(first, end);
    }
    first = next;
  }
}

/// For all the Latin that lies between Japanese: a short number, one letter, or "!?".
bool Shaper::standsUpright(std::size_t first, std::size_t end) const {
  const std::span<const Letter> run = std::span(letters).subspan(first, end - first);
  const auto allAre = [run](auto accept) { return std::ranges::all_of(run, accept, &Letter::base); };
  if (run.empty()) return false;
  if (allAre([](char32_t c) { return between(c, '0', '9'); })) return std::ssize(run) <= in_.options.uprightDigits;
  if (allAre(isExclamation)) return run.size() <= 2;
  return run.size() == 1 && allAre([](char32_t c) { return between(c, 'A', 'Z') || between(c, 'a', 'z'); });
}

void Shaper::setFlow(const Letter& letter, Flow flow, bool halfWidth) {
  for (Item& item : std::span(items_).subspan(letter.begin, letter.end - letter.begin)) {
    item.flow = flow;
    item.halfWidth = halfWidth;
  }
}

void Shaper::combine(std::size_t first, std::size_t end) {
  for (std::size_t i = first; i < end; ++i) {
    setFlow(letters[i], Flow::Across, end - first > 1);
    letters[i].inseparable = i > first;
  }
}

bool Shaper::hasVerticalForm(const Face& face, char32_t c) {
  hb_buffer_t* buffer = buffer_.get();
  hb_buffer_clear_contents(buffer);
  const std::uint32_t character = c;
  hb_buffer_add_utf32(buffer, &character, 1, 0, 1);
  hb_buffer_set_script(buffer, HB_SCRIPT_HIRAGANA);
  hb_buffer_set_direction(buffer, HB_DIRECTION_TTB);
  hb_shape(face.shaper(), buffer, nullptr, 0);
  unsigned count = 0;
  const hb_glyph_info_t* shaped = hb_buffer_get_glyph_infos(buffer, &count);
  hb_codepoint_t usual = 0;
  hb_font_get_nominal_glyph(face.shaper(), c, &usual);
  return count > 0 && shaped[0].codepoint != usual;
}

void Shaper::turnForVertical(std::size_t firstLetter) {
  for (std::size_t first = firstLetter; first < letters.size();) {
    const Letter& letter = letters[first];
    const Flow flow = items_[letter.begin].flow;
    std::size_t next = first + 1;
    if (flow == Flow::Across) {
      while (next < letters.size() && letters[next].inseparable) ++next;
      setAcross(std::span(letters).subspan(first, next - first));
    }
    for (std::size_t i = letter.firstGlyph; flow == Flow::Along && i < letter.endGlyph; ++i) {
      glyphs[i].sideways = true;
      glyphs[i].pen.y += middleOf(glyphs[i]);
    }
    first = next;
  }
}

/// The letters go side by side in one square, narrowed to fit if there are several.
void Shaper::setAcross(std::span<Letter> group) {
  const float size = typefaceOf(group[0]).size;
  float width = 0;
  for (const Letter& letter : group) width += letter.advance;
  const float squeeze = group.size() > 1 && width > size ? size / width : 1;
  // An emoji is about as tall as it is wide.
  const float length = group.size() == 1 ? std::max(size, width) : size;
  const float share = length / static_cast<float>(group.size());
  float right = -width / 2, down = length / 2;
  for (Letter& letter : group) {
    const float shift = group.size() == 1 ? cornerShiftOf(letter.base) * size : 0;
    for (std::size_t i = letter.firstGlyph; i < letter.endGlyph; ++i) {
      Glyph& glyph = glyphs[i];
      glyph.pen = {down + middleOf(glyph) + glyph.pen.y - shift, -((right + glyph.pen.x) * squeeze) - shift};
      glyph.squeeze = squeeze;
    }
    right += letter.advance;
    down -= share;
    letter.advance = share;
  }
}

}  // namespace butai::text

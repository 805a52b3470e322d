#include "text/shaper.hpp"

#include <algorithm>
#include <array>

#include <hb.h>

#include "text/bidi.hpp"
#include "text/bitmap_glyph.hpp"
#include "text/face_chooser.hpp"

namespace butai::text {
namespace {

constexpr float kTabEms = 2;

/// HB_SCRIPT_COMMON for punctuation and the like, which joins the run beside it.
hb_script_t scriptOf(char32_t c) {
  if (between(c, '0', '9')) return HB_SCRIPT_LATIN;
  const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), c);
  return script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN ? HB_SCRIPT_COMMON : script;
}

/// HarfBuzz puts a letter and its mark together if the face has only the whole.
bool coversComposed(const Face& face, char32_t base, char32_t mark) {
  hb_codepoint_t whole = 0;
  return hb_unicode_compose(hb_unicode_funcs_get_default(), base, mark, &whole) != 0 && face.covers(whole);
}

}  // namespace

Shaper::Shaper() : buffer_(hb_buffer_create(), hb_buffer_destroy) {}

void Shaper::shape(const Input& input) {
  in_ = input;
  letters.clear();
  glyphs.clear();
  missing.reset();
  lacksBidi = false;
  items_.assign(in_.characters.size(), {});
  levels_.assign(in_.characters.size(), 0);
  breaks_.find(in_.characters);
  for (std::size_t begin = 0; begin < in_.characters.size();) {
    const std::size_t end = std::min(in_.characters.find('\n', begin), in_.characters.size());
    if (end > begin) shapeParagraph(begin, end);
    begin = end + 1;
  }
}

std::size_t Shaper::lettersBefore(std::size_t at) const {
  return static_cast<std::size_t>(std::ranges::lower_bound(letters, at, {}, &Letter::begin) - letters.begin());
}

// A paragraph is shaped once, and later cut between letters, so no line is shaped again.
void Shaper::shapeParagraph(std::size_t begin, std::size_t end) {
  const std::size_t first = letters.size();
  addLetters(begin, end);
  for (auto box = std::ranges::lower_bound(in_.boxes, begin, {}, &InlineBox::at);
       box != in_.boxes.end() && box->at < end; ++box) {
    Letter& letter = letters[items_[box->at].letter];
    letter.advance = typefaceOf(letter).size * (in_.options.vertical ? 1 / box->aspect : box->aspect);
    for (std::size_t at = letter.begin; at < letter.end; ++at) items_[at].isBox = true;
  }
  for (const Letter& letter : std::span(letters).subspan(first)) chooseFaces(letter);
  if (in_.options.vertical) chooseFlows(first);
  shapeRuns(begin, end);
  if (in_.options.vertical) turnForVertical(first);
  addSpacing(first);
}

void Shaper::addLetters(std::size_t begin, std::size_t end) {
  const std::u32string_view paragraph = in_.characters.substr(begin, end - begin);
  const TextDirection direction = in_.options.vertical ? TextDirection::LeftToRight : in_.options.direction;
  std::uint8_t paragraphLevel = 0;
  if (direction == TextDirection::RightToLeft || std::ranges::any_of(paragraph, mayRunRightToLeft)) {
    if constexpr (BUTAI_WITH_SHEENBIDI != 0) {
      paragraphLevel = findLevels(paragraph, direction, std::span(levels_).subspan(begin));
    } else {
      lacksBidi = true;
    }
  }
  for (std::size_t at = begin; at < end;) {
    const std::size_t next = breaks_.endOf(at);
    std::size_t base = at;
    while (base + 1 < next && isInvisible(in_.characters[base]) && in_.characters[base] != '\t') ++base;
    letters.push_back({.begin = at,
                       .end = next,
                       .base = in_.characters[base],
                       .typeface = in_.typefaceOf[base],
                       .level = levels_[base],
                       .paragraphLevel = paragraphLevel});
    for (; at < next; ++at) items_[at].letter = letters.size() - 1;
  }
}

void Shaper::chooseFaces(const Letter& letter) {
  if (items_[letter.begin].isBox) return;
  const Typeface& typeface = typefaceOf(letter);
  const Font& font = *typeface.font;
  const std::u32string_view characters = in_.characters.substr(letter.begin, letter.end - letter.begin);
  const Face* emoji = FaceChooser::emoji(font, letter.base, presentationOf(characters));
  const Face* face = letter.begin > 0 ? items_[letter.begin - 1].face : nullptr;
  for (std::size_t at = letter.begin; at < letter.end; ++at) {
    const char32_t c = in_.characters[at];
    Item& item = items_[at];
    if (emoji == nullptr && !isInvisible(c)) item.bitmap = FaceChooser::bitmapCovering(font, c);
    if (item.bitmap != nullptr) continue;
    const bool staysInFace =
        face != nullptr &&
        ((at > letter.begin && isMark(c) && (face->covers(c) || coversComposed(*face, letter.base, c))) ||
         (isSpace(c) && letter.rightToLeft() && face->covers(c)));
    if (emoji != nullptr) {
      face = &emoji->toDraw(characters);
    } else if (!isInvisible(c) && !staysInFace) {
      const Face* wanted = FaceChooser::covering(font, c);
      if ((wanted == nullptr || c == 0xFFFD) && !missing && !isSpace(c)) missing = c;
      if (wanted != nullptr) face = &wanted->toDraw(characters).atWeight(typeface.weight, typeface.bold);
    }
    if (face == nullptr) face = FaceChooser::primary(font);
    item.face = face;
  }
}

// Runs end only where the glyphs would differ, so a change of colour keeps its kerning and its joins.
void Shaper::shapeRuns(std::size_t begin, std::size_t end) {
  const auto alike = [this](const Item& a, const Item& b) {
    const Letter &first = letters[a.letter], &other = letters[b.letter];
    const bool nextGroup = a.flow == Flow::Across && a.letter != b.letter && !other.inseparable;
    return a.face == b.face && a.flow == b.flow && !nextGroup && first.level == other.level &&
           typefaceOf(first).size == typefaceOf(other).size;
  };
  for (std::size_t at = begin; at < end;) {
    if (items_[at].face == nullptr) {
      if (items_[at].bitmap != nullptr) addBitmapCharacter(at);
      ++at;
      continue;
    }
    hb_script_t script = scriptOf(in_.characters[at]);
    std::size_t next = at + 1;
    for (; next < end && alike(items_[next - 1], items_[next]); ++next) {
      const hb_script_t own = scriptOf(in_.characters[next]);
      if (script == HB_SCRIPT_COMMON) script = own;
      if (own != HB_SCRIPT_COMMON && own != script && items_[next].letter != items_[next - 1].letter) break;
    }
    shapeRun(at, next, script);
    at = next;
  }
}

void Shaper::shapeRun(std::size_t begin, std::size_t end, std::uint32_t script) {
  const Item& item = items_[begin];
  const bool rightToLeft = item.flow == Flow::Along && letters[item.letter].rightToLeft();
  hb_buffer_t* buffer = buffer_.get();
  hb_buffer_clear_contents(buffer);
  // With the text around it, so that Arabic joins across a change of size or font.
  hb_buffer_add_utf32(buffer, reinterpret_cast<const std::uint32_t*>(in_.characters.data()),
                      static_cast<int>(in_.characters.size()), static_cast<unsigned>(begin),
                      static_cast<int>(end - begin));
  hb_buffer_set_script(buffer, static_cast<hb_script_t>(script));
  hb_buffer_set_direction(buffer, item.flow == Flow::Vertical ? HB_DIRECTION_TTB
                                  : rightToLeft               ? HB_DIRECTION_RTL
                                                              : HB_DIRECTION_LTR);
  std::array<hb_feature_t, 4> features{};
  unsigned count = 0;
  const auto set = [&](bool wanted, const char* tag, std::uint32_t value) {
    if (wanted) features[count++] = {hb_tag_from_string(tag, 4), value, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END};
  };
  const std::span<const std::size_t> styles = in_.typefaceOf.subspan(begin, end - begin);
  const bool restyled = std::ranges::adjacent_find(styles, std::ranges::not_equal_to()) != styles.end();
  set(!in_.options.kerning, "kern", 0);
  set(restyled && !item.face->hasColor(), "liga", 0);
  set(item.halfWidth, "hwid", 1);
  set(in_.options.isRuby, "ruby", 1);
  hb_shape(item.face->shaper(), buffer, features.data(), count);
  if (rightToLeft) hb_buffer_reverse_clusters(buffer);  // Lines are broken in reading order.
  takeGlyphs(end, item);
}

void Shaper::takeGlyphs(std::size_t end, const Item& item) {
  unsigned count = 0;
  const hb_glyph_info_t* shaped = hb_buffer_get_glyph_infos(buffer_.get(), &count);
  const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer_.get(), nullptr);
  const float size = typefaceOf(letters[item.letter]).size;
  const float scale = size / item.face->unitsPerEm();
  const bool vertical = item.flow == Flow::Vertical;
  for (unsigned i = 0; i < count;) {
    const std::size_t begin = shaped[i].cluster, first = items_[begin].letter, firstGlyph = glyphs.size();
    float advance = 0;
    for (; i < count && shaped[i].cluster == begin; ++i) {
      if (shaped[i].codepoint == 0 && isInvisible(in_.characters[begin])) continue;  // No box for a tab.
      const hb_glyph_position_t& place = positions[i];
      const Vec2 offset = vertical ? Vec2(-place.y_offset, -place.x_offset) : Vec2(place.x_offset, -place.y_offset);
      addGlyph({.face = item.face,
                .id = shaped[i].codepoint,
                .pen = Vec2(letters[first].advance + advance, 0) + (offset * scale),
                .size = size,
                .letter = first});
      advance += static_cast<float>(vertical ? -place.y_advance : place.x_advance) * scale;
    }
    if (in_.characters[begin] == '\t') advance = kTabEms * size;

    // The letters of a ligature share its room evenly.
    const std::size_t last = items_[(i < count ? shaped[i].cluster : end) - 1].letter;
    const float share = advance / static_cast<float>(last - first + 1);
    for (std::size_t each = first; each <= last; ++each) {
      letters[each].advance += share;
      if (each > first) letters[each].ligated = letters[each].inseparable = true;
    }
    if (!letters[first].rightToLeft()) continue;
    for (Glyph& glyph : std::span(glyphs).subspan(firstGlyph)) glyph.pen.x -= advance - share;
  }
}

void Shaper::addBitmapCharacter(std::size_t at) {
  const char32_t c = in_.characters[at];
  const Item& item = items_[at];
  Letter& letter = letters[item.letter];
  const float size = typefaceOf(letter).size;
  const float scale = size / static_cast<float>(item.bitmap->size);
  if (in_.options.kerning && at > 0 && items_[at - 1].bitmap == item.bitmap && item.flow == Flow::Along) {
    const auto pair = item.bitmap->kerning.find({in_.characters[at - 1], c});
    if (pair != item.bitmap->kerning.end()) {
      letters[items_[at - 1].letter].advance += static_cast<float>(pair->second) * scale;
    }
  }
  addGlyph({.id = c, .pen = {letter.advance, 0}, .bitmap = item.bitmap, .size = size, .letter = item.letter});
  letter.advance += static_cast<float>(item.bitmap->glyphs.at(c).advance) * scale;
}

void Shaper::addGlyph(Glyph glyph) {
  Letter& letter = letters[glyph.letter];
  if (letter.firstGlyph == letter.endGlyph) letter.firstGlyph = glyphs.size();
  glyphs.push_back(glyph);
  letter.endGlyph = glyphs.size();
}

void Shaper::addSpacing(std::size_t firstLetter) {
  for (std::size_t i = firstLetter; i < letters.size(); ++i) {
    Letter& letter = letters[i];
    if (!(letter.advance > 0) || (i + 1 < letters.size() && letters[i + 1].inseparable)) continue;
    letter.advance += in_.options.letterSpacing;
    const Item& item = items_[letter.begin];
    const Typeface& typeface = typefaceOf(letter);
    if (!typeface.bold || item.flow != Flow::Along) continue;
    if (item.face != nullptr) letter.advance += typeface.size * item.face->boldGrowth();
    if (item.bitmap != nullptr) {
      letter.advance +=
          typeface.size * static_cast<float>(boldWidthOf(*item.bitmap)) / static_cast<float>(item.bitmap->size);
    }
  }
}

Rect Shaper::inkOf(const Letter& letter) const {
  if (letter.firstGlyph == letter.endGlyph || glyphs[letter.firstGlyph].face == nullptr) return {};
  const Glyph& glyph = glyphs[letter.firstGlyph];
  const Rect ink = glyph.face->inkOf(glyph.id);
  const Rect inLine = in_.options.vertical && !glyph.sideways ? Rect{ink.y, -ink.high().x, ink.height, ink.width} : ink;
  return Rect::between(glyph.pen + (inLine.low() * glyph.size), glyph.pen + (inLine.high() * glyph.size));
}

}  // namespace butai::text

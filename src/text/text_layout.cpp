#include "text/text_layout.hpp"

#include <algorithm>
#include <cmath>

#include <hb.h>

#include "text/bitmap_glyph.hpp"
#include "text/system_fonts.hpp"

namespace butai::text {

/// Looks through a font, its fallbacks and the system's fonts.
class FaceChooser {
 public:
  static const Face* covering(const Font& font, char32_t c) {
    for (const auto& face : font.faces_) {
      if (face->covers(c)) return face.get();
    }
    return FontCatalog::system().covering(c).get();
  }

  /// The bitmap font that has a character, unless a face before it does.
  static const BitmapFont* bitmapCovering(const Font& font, char32_t c) {
    for (const auto& [before, bitmap] : font.bitmaps_) {
      if (!bitmap->glyphs.contains(c)) continue;
      const auto covers = [c](const auto& face) { return face->covers(c); };
      return std::ranges::any_of(std::span(font.faces_).first(before), covers) ? nullptr : bitmap.get();
    }
    return nullptr;
  }

  /// The face that gives an empty line its height. Null on a system with no fonts.
  static const Face* primary(const Font& font) {
    return font.faces_.empty() ? covering(font, 'a') : font.faces_.front().get();
  }
};

namespace {

constexpr float kTabEms = 2;
constexpr float kWidthSlack = 1e-3F;  // So that text fits a box of its own measured width.

bool isMark(char32_t c) {
  const auto category = hb_unicode_general_category(hb_unicode_funcs_get_default(), c);
  return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
         category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK || category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK;
}

/// HB_SCRIPT_COMMON for punctuation and the like, which joins the run beside it.
hb_script_t scriptOf(char32_t c) {
  hb_unicode_funcs_t* unicode = hb_unicode_funcs_get_default();
  // Digits run from left to right even among Arabic or Hebrew.
  if (hb_unicode_general_category(unicode, c) == HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER) return HB_SCRIPT_LATIN;
  const hb_script_t script = hb_unicode_script(unicode, c);
  return script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN ? HB_SCRIPT_COMMON : script;
}

bool runsRightToLeft(hb_script_t script) { return hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL; }

}  // namespace

TextLayout::TextLayout() : buffer_(hb_buffer_create(), hb_buffer_destroy) {}

// Each paragraph is shaped once, in runs of one face and script, and then cut between clusters, so no line is shaped
// again. Clusters stay in reading order throughout: only their `x` shows that a run goes from right to left.
void TextLayout::set(std::string_view utf8, const Font& font, const LayoutStyle& style) {
  style_ = style;
  characters.clear();
  glyphs.clear();
  clusters.clear();
  lines.clear();
  missing.reset();
  decodeUtf8(utf8, characters);
  breaks_.find(characters);

  for (std::size_t begin = 0; begin <= characters.size();) {
    const std::size_t end = std::min(characters.find('\n', begin), characters.size());
    const std::size_t firstCluster = clusters.size();
    shapeParagraph(begin, end, font);
    breakLines(firstCluster);
    begin = end + 1;
  }
  size.x = style.width.value_or(std::ranges::max(lines, {}, &Line::width).width);
  for (Line& line : lines) placeClusters(line);
  placeLines(font);
}

void TextLayout::shapeParagraph(std::size_t begin, std::size_t end, const Font& font) {
  const Face* face = FaceChooser::primary(font);
  hb_script_t script = HB_SCRIPT_COMMON;
  std::size_t runBegin = begin;
  const auto endRun = [&](std::size_t at) {
    // Spaces after a right-to-left run stay on its right.
    std::size_t words = at;
    while (runsRightToLeft(script) && words > runBegin && isSpace(characters[words - 1])) --words;
    if (face != nullptr && words > runBegin) shapeRun(runBegin, words, *face, script);
    if (face != nullptr && at > words) shapeRun(words, at, *face, HB_SCRIPT_COMMON);
    runBegin = at;
    script = HB_SCRIPT_COMMON;
  };

  for (std::size_t at = begin; at < end; ++at) {
    const char32_t c = characters[at];
    if (const BitmapFont* bitmap = isInvisible(c) ? nullptr : FaceChooser::bitmapCovering(font, c)) {
      endRun(at);
      addBitmapCharacter(at, *bitmap);
      runBegin = at + 1;
      continue;
    }
    const bool clings = isMark(c) || (isSpace(c) && runsRightToLeft(script));
    if (isInvisible(c) || (clings && at > begin && face != nullptr && face->covers(c))) continue;
    const Face* wanted = FaceChooser::covering(font, c);
    if ((wanted == nullptr || c == 0xFFFD) && !missing && !isSpace(c)) missing = c;
    if (wanted == nullptr) wanted = face;
    const hb_script_t own = scriptOf(c);
    if (wanted != face || (own != HB_SCRIPT_COMMON && script != HB_SCRIPT_COMMON && own != script)) endRun(at);
    face = wanted;
    if (own != HB_SCRIPT_COMMON) script = own;
  }
  endRun(end);
}

void TextLayout::shapeRun(std::size_t begin, std::size_t end, const Face& regular, std::uint32_t script) {
  const Face& face = regular.atWeight(style_.weight, style_.bold);
  hb_buffer_t* buffer = buffer_.get();
  const bool rightToLeft = runsRightToLeft(static_cast<hb_script_t>(script));
  hb_buffer_clear_contents(buffer);
  hb_buffer_set_content_type(buffer, HB_BUFFER_CONTENT_TYPE_UNICODE);
  for (std::size_t at = begin; at < end; ++at) hb_buffer_add(buffer, characters[at], static_cast<unsigned>(at));
  hb_buffer_set_script(buffer, static_cast<hb_script_t>(script));
  hb_buffer_set_direction(buffer, rightToLeft ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  const hb_feature_t noKerning{HB_TAG('k', 'e', 'r', 'n'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END};
  hb_shape(face.shaper(), buffer, &noKerning, style_.kerning ? 0 : 1);
  if (rightToLeft) hb_buffer_reverse_clusters(buffer);  // Lines are broken in reading order.

  unsigned count = 0;
  const hb_glyph_info_t* shaped = hb_buffer_get_glyph_infos(buffer, &count);
  const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer, nullptr);
  const float scale = style_.size / face.unitsPerEm();
  const float extra = style_.letterSpacing + (style_.bold ? style_.size * face.boldGrowth() : 0);
  for (unsigned i = 0; i < count;) {
    Cluster cluster{.begin = shaped[i].cluster, .firstGlyph = glyphs.size(), .rightToLeft = rightToLeft};
    for (; i < count && shaped[i].cluster == cluster.begin; ++i) {
      if (shaped[i].codepoint == 0 && isInvisible(characters[cluster.begin])) continue;  // No box for a tab.
      const Vec2 offset = Vec2(positions[i].x_offset, -positions[i].y_offset) * scale;
      glyphs.push_back({&face, shaped[i].codepoint, {cluster.advance + offset.x, offset.y}});
      cluster.advance += static_cast<float>(positions[i].x_advance) * scale;
    }
    if (characters[cluster.begin] == '\t') cluster.advance = kTabEms * style_.size;
    if (cluster.advance > 0) cluster.advance += extra;
    cluster.end = i < count ? shaped[i].cluster : end;
    cluster.endGlyph = glyphs.size();
    clusters.push_back(cluster);
  }
}

void TextLayout::addBitmapCharacter(std::size_t at, const BitmapFont& bitmap) {
  const char32_t c = characters[at];
  const float scale = style_.size / static_cast<float>(bitmap.size);
  const bool follows = !clusters.empty() && clusters.back().end == at;
  if (style_.kerning && follows && !glyphs.empty() && glyphs.back().bitmap == &bitmap) {
    const auto pair = bitmap.kerning.find({characters[at - 1], c});
    if (pair != bitmap.kerning.end()) clusters.back().advance += static_cast<float>(pair->second) * scale;
  }
  const float advance = static_cast<float>(bitmap.glyphs.at(c).advance) * scale;
  if (!follows || !isMark(c)) {
    const float thickening = style_.bold ? static_cast<float>(boldWidthOf(bitmap)) * scale : 0;
    clusters.push_back({.begin = at, .firstGlyph = glyphs.size()});
    glyphs.push_back({.id = c, .pen = {0, 0}, .bitmap = &bitmap});
    if (advance > 0) clusters.back().advance = style_.letterSpacing + thickening;
  } else {
    glyphs.push_back({.id = c, .pen = {clusters.back().advance, 0}, .bitmap = &bitmap});
  }
  clusters.back().advance += advance;
  clusters.back().end = at + 1;
  clusters.back().endGlyph = glyphs.size();
}

bool TextLayout::isSpaceAt(std::size_t cluster) const { return isSpace(characters[clusters[cluster].begin]); }

bool TextLayout::canBreakBefore(std::size_t cluster) const {
  return !isSpaceAt(cluster) && breaks_.allowedBefore(clusters[cluster].begin);
}

// Greedy: a line ends at the last allowed break before it overflows. It always takes a cluster, so any width ends.
void TextLayout::breakLines(std::size_t first) {
  const float room = style_.wrap && style_.width ? *style_.width + kWidthSlack : INFINITY;
  do {
    std::size_t next = first;
    std::size_t lastChance = first;
    for (float x = 0; next < clusters.size(); x += clusters[next++].advance) {
      if (next == first || isSpaceAt(next)) continue;
      if (canBreakBefore(next)) lastChance = next;
      if (x + clusters[next].advance <= room) continue;
      if (lastChance > first) next = lastChance;  // With no chance, a word that is too long is cut where it is.
      break;
    }
    Line line{.firstCluster = first, .endCluster = next, .wrapped = next < clusters.size()};
    // Spaces that were typed at a paragraph's end count while they fit: a caret goes after them.
    for (std::size_t i = first; i < next; ++i) line.width += clusters[i].advance;
    while (line.endCluster > first && isSpaceAt(line.endCluster - 1) && (line.wrapped || line.width > room)) {
      line.width -= clusters[--line.endCluster].advance;
    }
    lines.push_back(line);
    first = next;
  } while (first < clusters.size());
}

void TextLayout::placeClusters(Line& line) {
  const float slack = size.x - line.width;
  float x = style_.align == Align::Center ? slack / 2 : (style_.align == Align::Right ? slack : 0);

  const auto stretchesBefore = [&](std::size_t i) { return i > line.firstCluster && canBreakBefore(i); };
  if (style_.align == Align::Justify && line.wrapped) {
    float gaps = 0;
    for (std::size_t i = line.firstCluster; i < line.endCluster; ++i) gaps += stretchesBefore(i) ? 1 : 0;
    for (std::size_t i = line.firstCluster; i < line.endCluster; ++i) {
      if (stretchesBefore(i)) clusters[i - 1].advance += slack / gaps;
    }
  }

  for (std::size_t i = line.firstCluster; i < line.endCluster;) {
    std::size_t end = i + 1;
    while (end < line.endCluster && clusters[i].rightToLeft && clusters[end].rightToLeft) ++end;
    for (std::size_t back = end; back > i; x += clusters[back].advance) clusters[--back].x = x;
    i = end;
  }
}

void TextLayout::placeLines(const Font& font) {
  const Face* primary = FaceChooser::primary(font);
  // Only the first font sets the height, so that lines stay evenly spaced whichever fallbacks they use.
  const Face::Metrics metrics = primary != nullptr ? primary->metrics() : Face::Metrics{0.8F, 0.2F, 0};
  float height = std::max(metrics.ascent + metrics.descent + metrics.lineGap, 1.2F) * style_.size;
  float baseline = (height + ((metrics.ascent - metrics.descent) * style_.size)) / 2;
  if (const BitmapFont* bitmap = font.bitmap()) {
    const float scale = style_.size / static_cast<float>(bitmap->size);
    height = static_cast<float>(bitmap->lineHeight) * scale;
    baseline = static_cast<float>(bitmap->base) * scale;
  }
  float top = 0;
  for (Line& line : lines) {
    line.baseline = top + baseline;
    for (std::size_t i = line.firstCluster; i < line.endCluster; ++i) {
      const Cluster& cluster = clusters[i];
      for (std::size_t g = cluster.firstGlyph; g < cluster.endGlyph; ++g)
        glyphs[g].pen += Vec2(cluster.x, line.baseline);
    }
    size.y = top + height;
    top += height * style_.lineSpacing;
  }
}

}  // namespace butai::text

#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "butai/text/bitmap_font.hpp"
#include "butai/text/font.hpp"
#include "butai/text/style.hpp"
#include "text/face.hpp"
#include "text/unicode.hpp"

struct hb_buffer_t;

namespace butai::text {

struct LayoutStyle {
  float size = 16;
  std::optional<float> width;
  bool wrap = true;
  Align align = Align::Left;
  float lineSpacing = 1;
  float letterSpacing = 0;
  bool bold = false;
  bool kerning = true;
  int weight = kRegularWeight;
};

/// Shapes text and breaks it into lines, in a box whose top left is the origin. Laying out again reuses the memory.
class TextLayout {
 public:
  struct Glyph {
    const Face* face;  ///< Lives as long as the font.
    std::uint32_t id;
    Vec2 pen;                            ///< On the baseline.
    const BitmapFont* bitmap = nullptr;  ///< In place of `face`; `id` is then the character.
  };

  /// What a reader sees as one character, or a ligature: the unit of wrapping and of revealing.
  struct Cluster {
    std::size_t begin, end;  ///< In `characters`.
    std::size_t firstGlyph, endGlyph;
    float advance;
    bool rightToLeft;
    float x = 0;
  };

  struct Line {
    std::size_t firstCluster, endCluster;  ///< Without the spaces at the end.
    float width;
    bool wrapped;
    float baseline = 0;
  };

  TextLayout();
  void set(std::string_view utf8, const Font& font, const LayoutStyle& style);

  std::u32string characters;
  std::vector<Glyph> glyphs;
  std::vector<Cluster> clusters;
  std::vector<Line> lines;
  Vec2 size{0, 0};
  std::optional<char32_t> missing;  ///< The first character that no font has, or U+FFFD if that comes first.

 private:
  void shapeParagraph(std::size_t begin, std::size_t end, const Font& font);
  void shapeRun(std::size_t begin, std::size_t end, const Face& regular, std::uint32_t script);
  void addBitmapCharacter(std::size_t at, const BitmapFont& bitmap);
  void breakLines(std::size_t first);
  void placeClusters(Line& line);
  void placeLines(const Font& font);
  [[nodiscard]] bool isSpaceAt(std::size_t cluster) const;
  [[nodiscard]] bool canBreakBefore(std::size_t cluster) const;

  LayoutStyle style_;
  LineBreaks breaks_;
  std::shared_ptr<hb_buffer_t> buffer_;
};

}  // namespace butai::text

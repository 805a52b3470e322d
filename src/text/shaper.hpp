#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "butai/text/bitmap_font.hpp"
#include "butai/text/font.hpp"
#include "butai/text/style.hpp"
#include "text/face.hpp"
#include "text/unicode.hpp"

struct hb_buffer_t;

// Until glyphs are placed, lengths are in a line's own space: x runs along it, and y from its baseline toward the next
// line. A vertical line is that turned a quarter clockwise, and its baseline runs down its middle.
namespace butai::text {

/// How far a kanji's square reaches above a horizontal baseline, in ems.
inline constexpr float kEmTop = 0.88F;

/// What shaping needs to know of a span.
struct Typeface {
  const Font* font;
  float size;
  int weight = kRegularWeight;
  bool bold = false;
  bool upright = false;
};

struct Glyph {
  const Face* face = nullptr;  ///< Lives as long as the font.
  std::uint32_t id = 0;
  Vec2 pen{0, 0};                      ///< From its letter's start, and in the layout's space once it is placed.
  const BitmapFont* bitmap = nullptr;  ///< In place of `face`; `id` is then the character.
  float size = 0;
  float squeeze = 1;  ///< A factor on its width.
  std::size_t letter = 0;
  bool sideways = false;
  bool annotates = false;  ///< It is ruby or a dot of that letter.
};

/// Room that is added on one side of a letter, or taken from it.
struct Spacing {
  float inLine = 0;
  float atEdge = 0;  ///< In place of that, where the line begins or ends there.

  [[nodiscard]] float at(bool edge) const { return edge ? atEdge : inLine; }
};

/// What a reader sees as one: the unit of wrapping and of revealing.
struct Letter {
  std::size_t begin = 0, end = 0;  ///< In the characters.
  char32_t base = 0;               ///< Its first visible one.
  std::size_t typeface = 0;
  std::size_t firstGlyph = 0, endGlyph = 0;
  float advance = 0;
  std::uint8_t level = 0, paragraphLevel = 0;
  bool ligated = false;      ///< It is drawn by the glyphs of a letter before it.
  bool inseparable = false;  ///< From the letter before it.
  bool unbroken = false;     ///< The same, unless nothing else fits.
  bool solid = false;        ///< Justifying puts no room before it.

  Spacing before = {}, after = {};
  float annotationHeight = 0;  ///< Of the ruby and dots that stand on its square.

  std::size_t line = 0;
  float x = 0;             ///< Where its glyphs start.
  float from = 0, to = 0;  ///< Its room in the line, with its spacing.

  [[nodiscard]] bool rightToLeft() const { return level % 2 == 1; }
};

/// A picture that takes the place of a character.
struct InlineBox {
  std::size_t at;
  float aspect;  ///< Its width over its height.
};

struct ShapingOptions {
  bool vertical = false;
  TextDirection direction = TextDirection::Auto;
  bool kerning = true;
  float letterSpacing = 0;
  int uprightDigits = 2;
  bool isRuby = false;
};

/// Turns characters into letters and glyphs, in reading order. Shaping again reuses the memory.
class Shaper {
 public:
  struct Input {
    std::u32string_view characters;
    std::span<const std::size_t> typefaceOf;  ///< For each character. A ligature never spans a change in it.
    std::span<const Typeface> typefaces;
    std::span<const InlineBox> boxes = {};
    ShapingOptions options = {};
  };

  Shaper();
  void shape(const Input& input);

  /// How many letters begin before a character.
  [[nodiscard]] std::size_t lettersBefore(std::size_t at) const;
  /// The box around what a letter's first glyph draws, before it is placed. Empty for a bitmap font.
  [[nodiscard]] Rect inkOf(const Letter& letter) const;

  std::vector<Letter> letters;
  std::vector<Glyph> glyphs;
  std::optional<char32_t> missing;  ///< The first character that no font has, or U+FFFD if that comes first.
  bool lacksBidi = false;           ///< Some of it runs from right to left, which this build cannot do.

 private:
  enum class Flow : std::uint8_t {
    Along,     ///< Horizontal, or sideways in a vertical line.
    Vertical,  ///< Upright, by the font's vertical forms and metrics.
    Across,    ///< Shaped horizontally, and then set across a vertical line.
  };

  /// How a character is shaped.
  struct Item {
    std::size_t letter = 0;
    const Face* face = nullptr;
    const BitmapFont* bitmap = nullptr;
    Flow flow = Flow::Along;
    bool halfWidth = false;
    bool isBox = false;
  };

  void shapeParagraph(std::size_t begin, std::size_t end);
  void addLetters(std::size_t begin, std::size_t end);
  void chooseFaces(const Letter& letter);
  void shapeRuns(std::size_t begin, std::size_t end);
  void shapeRun(std::size_t begin, std::size_t end, std::uint32_t script);
  void takeGlyphs(std::size_t end, const Item& item);
  void addBitmapCharacter(std::size_t at);
  void addGlyph(Glyph glyph);
  void addSpacing(std::size_t firstLetter);
  [[nodiscard]] const Typeface& typefaceOf(const Letter& letter) const { return in_.typefaces[letter.typeface]; }

  // In vertical_shaping.cpp.
  void chooseFlows(std::size_t firstLetter);
  void setFlow(const Letter& letter, Flow flow, bool halfWidth = false);
  void combine(std::size_t first, std::size_t end);
  [[nodiscard]] bool standsUpright(std::size_t first, std::size_t end) const;
  [[nodiscard]] bool hasVerticalForm(const Face& face, char32_t c);
  void turnForVertical(std::size_t firstLetter);
  void setAcross(std::span<Letter> group);

  Input in_;
  LetterBreaks breaks_;
  std::vector<Item> items_;
  std::vector<std::uint8_t> levels_;
  std::shared_ptr<hb_buffer_t> buffer_;
};

}  // namespace butai::text

#pragma once

#include <vector>

#include "text/shaper.hpp"
#include "text/styled_text.hpp"

namespace butai::text {

/// The size of ruby, as a share of its letters'.
inline constexpr float kRubyScale = 0.5F;

/// Sets ruby and emphasis dots beside the letters of a text, as JIS X 4051 does. It reuses its memory.
class Annotator {
 public:
  /// Adds their glyphs to the text's, and makes room between the letters whose readings need it.
  void annotate(const StyledText& text, const Shaper::Input& input, Shaper& shaped);

 private:
  /// One reading, and the letters under it.
  struct Reading {
    std::size_t firstBase, endBase;
    std::size_t first, end;  ///< In the letters of `small_`.
    float baseWidth, width;
    float em;
    bool continues;
    float overBefore = 0, overAfter = 0;  ///< How far it reaches over the letters beside its own.
    float lentBefore = 0, lentAfter = 0;  ///< How far their readings reach over its own.

    [[nodiscard]] float excess() const { return width - baseWidth; }
    [[nodiscard]] float spare() const;
  };

  void shapeAll(const Shaper::Input& input);
  void measureReadings();
  void overhang(std::size_t index);
  [[nodiscard]] float allowance(std::size_t index, bool after) const;
  void placeReading(const Reading& reading);
  void placeDots(std::size_t firstMark);
  void addGlyphs(const Letter& mark, std::size_t base, Vec2 start, float scale);
  [[nodiscard]] float topOf(const Letter& base) const;
  [[nodiscard]] bool takesDot(const Letter& letter) const;

  const StyledText* text_ = nullptr;
  Shaper* shaped_ = nullptr;
  Shaper::Input base_;

  Shaper small_;  ///< A paragraph for each reading, and then one for each dot.
  std::u32string characters_;
  std::vector<std::size_t> typefaceOf_;
  std::vector<Typeface> typefaces_;
  std::vector<Reading> readings_;
};

}  // namespace butai::text

#pragma once

#include <cmath>

#include "support/files.hpp"
#include "text/text_layout.hpp"

namespace butai::text {

/// Its kana, kanji and Japanese punctuation are one em wide. ./dev installs it.
inline Font gothic() { return Font::installed("IPAexGothic").value(); }

/// A font made for these tests, of 1000 units to the em: squares for A, B, 舞 and 台, with A B kerned by -200.
inline std::string squaresPath() { return test::sourcePath("tests/text/data/squares.ttf"); }

struct LaidOut : TextLayout {
  std::vector<Font> fonts;
};

/// Of markup.
inline LaidOut laidOut(std::string_view text, const LayoutStyle& style = {.size = 10}, const Font& font = gothic()) {
  LaidOut layout;
  layout.fonts = {font};
  layout.text.read(text, true);
  layout.arrange(layout.fonts, {}, style);
  return layout;
}

inline std::vector<std::u32string> linesOf(std::string_view text, float width) {
  const LaidOut layout = laidOut(text, {.size = 10, .width = width});
  std::vector<std::u32string> lines;
  for (const TextLayout::Line& line : layout.lines) {
    const std::size_t end = line.endShown < line.endLetter ? layout.shaped.letters[line.endShown].begin : line.end;
    lines.push_back(layout.text.characters.substr(line.begin, end - line.begin));
  }
  return lines;
}

inline float toHundredths(float length) { return std::round(length * 100) / 100; }

/// Where each letter's square begins along its line.
inline std::vector<float> startsOf(const TextLayout& layout) {
  std::vector<float> starts;
  starts.reserve(layout.shaped.letters.size());
  for (const Letter& letter : layout.shaped.letters) starts.push_back(toHundredths(letter.x));
  return starts;
}

}  // namespace butai::text

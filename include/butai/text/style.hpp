#pragma once

#include <cstdint>

#include "butai/core/color.hpp"

namespace butai {

/// Where each line lies in the text's box. `Justify` stretches the lines that were wrapped. `Start` is the left, or the
/// right in a paragraph that runs from there. In vertical writing, `Left` and `Start` are the top.
enum class Align : std::uint8_t { Left, Center, Right, Justify, Start, End };

/// Which way paragraphs run. `Auto` follows each one's first letter that has a direction.
enum class TextDirection : std::uint8_t { Auto, LeftToRight, RightToLeft };

/// Where the lines lie in a box that is taller than they are. In vertical writing, `Top` is the right.
enum class VerticalAlign : std::uint8_t { Top, Middle, Bottom };

/// A border around each letter.
struct TextOutline {
  Color color{0, 0, 0, 1};
  float width = 0;  ///< 0 is none.
};

}  // namespace butai

#pragma once

#include <cstdint>

#include "butai/core/color.hpp"

namespace butai {

/// Where each line lies in the text's box. `Justify` stretches the lines that were wrapped.
enum class Align : std::uint8_t { Left, Center, Right, Justify };

/// Where the lines lie in a box that is taller than they are.
enum class VerticalAlign : std::uint8_t { Top, Middle, Bottom };

/// A border around each letter.
struct TextOutline {
  Color color{0, 0, 0, 1};
  float width = 0;  ///< 0 is none.
};

}  // namespace butai

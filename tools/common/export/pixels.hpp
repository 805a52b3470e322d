#pragma once

#include <algorithm>

#include "butai/image/image.hpp"

namespace butai::tool {

/// Averages each square of pixels, whose colours count by their alpha.
[[nodiscard]] Image shrunk(const Image& image, int factor);

/// Gives the clear pixels beside visible ones their colour. Whatever filters or subsamples a picture with straight
/// alpha would otherwise mix black into its edges.
void bleedColors(Image& image);

/// Whole pixels, from `low` up to `high`.
struct PixelBox {
  IVec2 low{0, 0};
  IVec2 high{1, 1};

  [[nodiscard]] IVec2 size() const { return high - low; }
};

/// The box around the pixels that `counts(x, y)`; the first pixel if there is none.
template <class Counts>
[[nodiscard]] PixelBox boxAround(IVec2 size, const Counts& counts) {
  PixelBox box{size, {0, 0}};
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      if (counts(x, y)) box = {{std::min(box.low.x, x), std::min(box.low.y, y)}, {std::max(box.high.x, x + 1), y + 1}};
    }
  }
  return box.high.y > 0 ? box : PixelBox{};
}

}  // namespace butai::tool

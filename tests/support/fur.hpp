#pragma once

// Finds the project's own characters in a picture.

#include <algorithm>

#include "support/small_app.hpp"

namespace butai::test {

inline bool isFoxOrange(Rgba8 pixel) { return pixel.r > 200 && pixel.g > 90 && pixel.g < 170 && pixel.b < 90; }

/// The box around the pixels of a fox's fur.
inline Rect furBox(const Image& image) { return boxOf(image, isFoxOrange); }

/// How many pixels show the fur of the 3D cub, in any light.
inline std::ptrdiff_t furIn(const Image& picture) {
  return std::ranges::count_if(picture.pixels, [](Rgba8 p) { return p.r > 120 && p.r > 1.6 * p.g && p.g > 2 * p.b; });
}

}  // namespace butai::test

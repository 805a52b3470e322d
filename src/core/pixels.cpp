#include "butai/core/pixels.hpp"

#include <algorithm>

namespace butai {

void premultiply(std::span<Rgba8> pixels) {
  for (Rgba8& pixel : pixels) {
    if (pixel.a == 255) continue;
    const auto scaled = [alpha = pixel.a](int channel) {
      return static_cast<std::uint8_t>((channel * alpha + 127) / 255);
    };
    pixel = {scaled(pixel.r), scaled(pixel.g), scaled(pixel.b), pixel.a};
  }
}

void unpremultiply(std::span<Rgba8> pixels) {
  for (Rgba8& pixel : pixels) {
    if (pixel.a == 0 || pixel.a == 255) continue;
    const auto straight = [alpha = pixel.a](int channel) {
      return static_cast<std::uint8_t>(std::min(((channel * 255) + (alpha / 2)) / alpha, 255));
    };
    pixel = {straight(pixel.r), straight(pixel.g), straight(pixel.b), pixel.a};
  }
}

}  // namespace butai

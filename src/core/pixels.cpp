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

bool looksPremultiplied(std::span<const Rgba8> pixels) {
  // Lossy formats and resampling push up to a tenth of the soft pixels a little past their alpha, and very few far.
  constexpr int kLittle = 8;
  constexpr int kFar = 64;
  std::size_t soft = 0;
  std::size_t past = 0;
  std::size_t farPast = 0;
  for (const Rgba8& pixel : pixels) {
    const int excess = std::max({pixel.r, pixel.g, pixel.b}) - pixel.a;
    if (excess > kLittle) ++past;
    if (excess > kFar) ++farPast;
    if (excess > kLittle || (pixel.a != 0 && pixel.a != 255)) ++soft;
  }
  return past * 7 <= soft && farPast * 200 <= soft;
}

}  // namespace butai

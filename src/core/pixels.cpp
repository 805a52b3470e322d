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

bool looksPremultiplied(std::span<const Rgba8> pixels) {
  // Lossy formats and resampling push a few channels a little past their alpha.
  constexpr int kNoise = 8;
  constexpr std::size_t kSoftPixelsPerStray = 200;
  std::size_t soft = 0;
  std::size_t strays = 0;
  for (const Rgba8& pixel : pixels) {
    const bool stray = std::max({pixel.r, pixel.g, pixel.b}) > pixel.a + kNoise;
    if (stray) ++strays;
    if (stray || (pixel.a != 0 && pixel.a != 255)) ++soft;
  }
  return strays * kSoftPixelsPerStray <= soft;
}

}  // namespace butai

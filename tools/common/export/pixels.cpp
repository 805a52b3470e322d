#include "common/export/pixels.hpp"

namespace butai::tool {

Image shrunk(const Image& image, int factor) {
  Image result = Image::filled(image.size() / factor);
  const int area = factor * factor;
  for (int y = 0; y < result.height; ++y) {
    for (int x = 0; x < result.width; ++x) {
      glm::ivec4 sum(0);
      for (int v = y * factor; v < (y + 1) * factor; ++v) {
        for (int u = x * factor; u < (x + 1) * factor; ++u) {
          const Rgba8 pixel = image.at(u, v);
          sum += glm::ivec4(pixel.r, pixel.g, pixel.b, 1) * int{pixel.a};
        }
      }
      if (sum.w == 0) continue;
      const auto mean = [](int total, int count) { return static_cast<std::uint8_t>((total + (count / 2)) / count); };
      result.at(x, y) = {mean(sum.x, sum.w), mean(sum.y, sum.w), mean(sum.z, sum.w), mean(sum.w, area)};
    }
  }
  return result;
}

void bleedColors(Image& image) {
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (image.at(x, y).a != 0) continue;
      Rgba8 strongest;
      for (int v = std::max(y - 1, 0); v <= std::min(y + 1, image.height - 1); ++v) {
        for (int u = std::max(x - 1, 0); u <= std::min(x + 1, image.width - 1); ++u) {
          if (image.at(u, v).a > strongest.a) strongest = image.at(u, v);
        }
      }
      image.at(x, y) = {strongest.r, strongest.g, strongest.b, 0};
    }
  }
}

}  // namespace butai::tool

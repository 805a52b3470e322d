#include "text/glyph_picture.hpp"

#include <algorithm>
#include <cmath>

namespace butai::text {

GlyphPicture grown(const GlyphPicture& from, float radius, bool smooth) {
  // Wider outlines would take long to make, and lose the letter's shape.
  radius = std::min(radius, 64.0F);
  const auto reach = static_cast<int>(std::ceil(radius));
  GlyphPicture to{Image::filled(from.image.size() + (2 * reach)), from.corner - reach};
  const auto cover = [&](int x, int y, float alpha) {
    const auto level = std::max(to.image.at(x + reach, y + reach).a, static_cast<std::uint8_t>(std::lround(alpha)));
    to.image.at(x + reach, y + reach) = {level, level, level, level};
  };
  const auto alphaAt = [&](int x, int y) { return from.image.at(x, y).a; };
  for (int y = 1; y + 1 < from.image.height; ++y) {
    for (int x = 1; x + 1 < from.image.width; ++x) {
      const std::uint8_t alpha = alphaAt(x, y);
      // What lies inside the shape reaches no further than its edge does.
      const bool inside =
          std::min({alphaAt(x - 1, y), alphaAt(x + 1, y), alphaAt(x, y - 1), alphaAt(x, y + 1)}) >= alpha;
      const int around = inside ? 0 : reach;
      for (int v = -around; v <= around; ++v) {
        for (int u = -around; u <= around; ++u) {
          const float share = std::clamp(radius + 1 - std::sqrt(static_cast<float>((u * u) + (v * v))), 0.0F, 1.0F);
          cover(x + u, y + v, static_cast<float>(alpha) * (smooth ? share : std::round(share)));
        }
      }
    }
  }
  return to;
}

}  // namespace butai::text

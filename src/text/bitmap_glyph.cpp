#include "text/bitmap_glyph.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <glm/common.hpp>

#include "butai/core/pixels.hpp"

namespace butai::text {
namespace {

Rgba8 fromChannel(Rgba8 pixel, std::uint8_t channel, bool outlined) {
  const std::uint8_t value = channel == 1 ? pixel.b : channel == 2 ? pixel.g : channel == 4 ? pixel.r : pixel.a;
  if (!outlined) return {255, 255, 255, value};
  const auto letter = static_cast<std::uint8_t>(std::max((2 * value) - 255, 0));
  return {letter, letter, letter, static_cast<std::uint8_t>(std::min(2 * value, 255))};
}

/// Premultiplied.
GlyphPicture cutOut(const BitmapFont& font, const BitmapFont::Glyph& glyph) {
  if (glyph.page >= font.pages.size()) return {};
  const Image& page = font.pages[glyph.page].image;
  const IVec2 end = glyph.position + glyph.size;
  if (glyph.position.x < 0 || glyph.position.y < 0 || end.x > page.width || end.y > page.height) return {};
  GlyphPicture picture{Image::filled(glyph.size), glyph.offset - IVec2(0, font.base)};
  for (int y = 0; y < glyph.size.y; ++y) {
    for (int x = 0; x < glyph.size.x; ++x) {
      const Rgba8 pixel = page.at(glyph.position.x + x, glyph.position.y + y);
      picture.image.at(x, y) = glyph.channel != 0 ? fromChannel(pixel, glyph.channel, font.channelsOutlined) : pixel;
    }
  }
  premultiply(picture.image.pixels);
  return picture;
}

/// Strikes it again at each pixel up to `width` to the right.
GlyphPicture emboldened(const GlyphPicture& from, int width) {
  GlyphPicture to{Image::filled(from.image.size() + IVec2(width, 0)), from.corner};
  const auto weight = [](Rgba8 pixel) { return pixel.r + pixel.g + pixel.b + pixel.a; };
  for (int y = 0; y < from.image.height; ++y) {
    for (int x = 0; x < from.image.width; ++x) {
      for (Rgba8& pixel : std::span(&to.image.at(x, y), static_cast<std::size_t>(width) + 1)) {
        pixel = std::ranges::max(pixel, from.image.at(x, y), {}, weight);
      }
    }
  }
  return to;
}

/// Averages squares of a grid that starts at the pen, and leaves a blank pixel all round.
GlyphPicture shrunk(const GlyphPicture& from, int factor) {
  const auto side = static_cast<float>(factor);
  const IVec2 first = IVec2(glm::floor(Vec2(from.corner) / side)) - 1;
  const IVec2 end = IVec2(glm::ceil(Vec2(from.corner + from.image.size()) / side)) + 1;
  GlyphPicture to{Image::filled(end - first), first};
  for (int y = 0; y < to.image.height; ++y) {
    for (int x = 0; x < to.image.width; ++x) {
      const IVec2 corner = ((first + IVec2(x, y)) * factor) - from.corner;
      const IVec2 high = glm::min(corner + factor, from.image.size());
      Vec4 sum(0);
      for (int v = std::max(corner.y, 0); v < high.y; ++v) {
        for (int u = std::max(corner.x, 0); u < high.x; ++u) {
          const Rgba8 pixel = from.image.at(u, v);
          sum += Vec4(pixel.r, pixel.g, pixel.b, pixel.a);
        }
      }
      sum /= 255 * side * side;
      to.image.at(x, y) = Color{sum.x, sum.y, sum.z, sum.w}.bytes();
    }
  }
  return to;
}

}  // namespace

int shrinkFor(const BitmapFont& font, float size) {
  constexpr float kRounding = 1e-3F;
  return static_cast<int>(std::min(std::max(1.0F, (static_cast<float>(font.size) / size) + kRounding), 256.0F));
}

int boldWidthOf(const BitmapFont& font) {
  return std::clamp(static_cast<int>(std::lround(static_cast<float>(font.size) * kBoldGrowth)), 1, 64);
}

GlyphPicture drawBitmapGlyph(const BitmapFont& font, char32_t character, const GlyphStyle& style) {
  const auto glyph = font.glyphs.find(character);
  if (glyph == font.glyphs.end()) return {};
  GlyphPicture picture = cutOut(font, glyph->second);
  if (picture.image.empty()) return {};
  const auto own = static_cast<float>(font.size);
  if (style.bold) picture = emboldened(picture, boldWidthOf(font));
  const int factor = shrinkFor(font, style.size);
  picture = shrunk(picture, factor);
  if (!(style.outline > 0)) return picture;
  const float radius = style.outline * own / (style.size * static_cast<float>(factor));
  return grown(picture, std::max(radius, font.smooth ? 0.0F : 1.0F), font.smooth);
}

}  // namespace butai::text

#include "text/color_glyph.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include <hb-ot.h>
#include <hb.h>
#include <glm/common.hpp>

#include "butai/core/pixels.hpp"
#include "text/color_painter.hpp"

namespace butai::text {
namespace {

/// `area` is in pixels from the pen. It is empty if that is absurdly large.
GlyphPicture blankFor(const Rect& area, const GlyphStyle& style) {
  const float most = (style.size * 4) + 4;
  if (area.empty() || !(area.width < most && area.height < most && std::abs(area.x) + std::abs(area.y) < 4 * most)) {
    return {};
  }
  const IVec2 corner = IVec2(glm::floor(area.low())) - 1;
  return {Image::filled(IVec2(glm::ceil(area.high())) + 1 - corner), corner, true};
}

Rect inPixels(const Rect& ems, const GlyphStyle& style) {
  return {(ems.x * style.size) + style.shift, ems.y * style.size, ems.width * style.size, ems.height * style.size};
}

/// Stretches an image over an area through a triangle filter, which is as wide as the larger of the two pixels.
void drawScaled(const Image& from, const Rect& area, GlyphPicture& to) {
  const Vec2 step = Vec2(from.size()) / area.size();
  const Vec2 radius = glm::min(glm::max(step, 1.0F), Vec2(from.size()));
  for (int y = 1; y + 1 < to.image.height; ++y) {
    for (int x = 1; x + 1 < to.image.width; ++x) {
      const Vec2 centre = ((Vec2(to.corner + IVec2(x, y)) + 0.5F - area.low()) * step) - 0.5F;
      const IVec2 first(glm::ceil(centre - radius)), last(glm::floor(centre + radius));
      float total = 0;
      Vec4 sum(0);
      for (int v = first.y; v <= last.y; ++v) {
        for (int u = first.x; u <= last.x; ++u) {
          const float weight = (radius.x - std::abs(static_cast<float>(u) - centre.x)) *
                               (radius.y - std::abs(static_cast<float>(v) - centre.y));
          total += 255 * weight;
          if (u < 0 || v < 0 || u >= from.width || v >= from.height) continue;
          const Rgba8 pixel = from.at(u, v);
          sum += Vec4(pixel.r, pixel.g, pixel.b, pixel.a) * weight;
        }
      }
      to.image.at(x, y) = Color{sum.x / total, sum.y / total, sum.z / total, sum.w / total}.bytes();
    }
  }
}

std::optional<GlyphPicture> fromPng(const Face& face, std::uint32_t glyph, const GlyphStyle& style) {
  const std::unique_ptr<hb_blob_t, void (*)(hb_blob_t*)> png(hb_ot_color_glyph_reference_png(face.shaper(), glyph),
                                                             hb_blob_destroy);
  unsigned size = 0;
  const char* bytes = hb_blob_get_data(png.get(), &size);
  if (size == 0) return {};
  Result<Image> image = Image::fromMemory({reinterpret_cast<const std::uint8_t*>(bytes), size});
  if (!image || image->empty()) return GlyphPicture();
  premultiply(image->pixels);
  const Rect area = inPixels(face.inkOf(glyph), style);
  GlyphPicture picture = blankFor(area, style);
  drawScaled(*image, area, picture);
  return picture;
}

}  // namespace

std::optional<GlyphPicture> drawColorGlyph(const Face& face, std::uint32_t glyph, const GlyphStyle& style) {
  constexpr unsigned kMostLayers = 1024;
  hb_face_t* tables = hb_font_get_face(face.shaper());
  unsigned count = std::min(hb_ot_color_glyph_get_layers(tables, glyph, 0, nullptr, nullptr), kMostLayers);
  if (count == 0 && hb_ot_color_glyph_has_paint(tables, glyph) == 0) return fromPng(face, glyph, style);

  std::vector<hb_ot_color_layer_t> layers(count);
  if (count > 0) hb_ot_color_glyph_get_layers(tables, glyph, 0, &count, layers.data());
  Rect ink = layers.empty() ? face.inkOf(glyph) : Rect();
  for (const hb_ot_color_layer_t& layer : layers) ink = ink.united(face.inkOf(layer.glyph));
  GlyphPicture picture = blankFor(inPixels(ink, style), style);
  if (picture.image.empty()) return picture;

  const float scale = style.size / face.unitsPerEm();
  const Vec2 pen(style.shift - static_cast<float>(picture.corner.x), picture.corner.y + picture.image.height);
  ColorPainter painter(face, picture.image.size(), {scale, 0, 0, scale, pen.x, pen.y});
  // Where a font has both forms, as Windows 11's has, the flat layers are the clearer at the size of text.
  for (const hb_ot_color_layer_t& layer : layers) painter.paintLayer(layer.glyph, layer.color_index);
  if (layers.empty()) painter.paintGraph(glyph);
  painter.copyTo(picture.image);
  return picture;
}

}  // namespace butai::text

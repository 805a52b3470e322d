#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "text/face.hpp"

struct hb_color_line_t;
struct hb_paint_funcs_t;

namespace butai::text {

/// Paints a glyph of a COLR table. HarfBuzz walks the table, and FreeType fills each shape.
class ColorPainter {
 public:
  /// `toPixels` starts from font units, and gives y up.
  ColorPainter(const Face& face, IVec2 size, const Affine& toPixels);

  /// Version 0: a shape in a colour of the palette.
  void paintLayer(std::uint32_t shape, unsigned colorIndex);
  /// Version 1: with gradients, transforms and groups.
  void paintGraph(std::uint32_t glyph);
  /// Premultiplied, and leaving the image's edge blank.
  void copyTo(Image& image) const;

 private:
  using Cover = std::vector<std::uint8_t>;

  [[nodiscard]] static hb_paint_funcs_t* callbacks();
  /// From a pixel to the space of the present transform.
  [[nodiscard]] Vec2 pointOf(const Affine& fromPixels, std::size_t pixel) const;
  void clipToGlyph(std::uint32_t glyph);
  void clipToRectangle(const Rect& area);
  void pushClip(Cover cover);
  void fill(const std::function<Vec4(std::size_t pixel)>& colorAt);
  /// `positionAt` gives a point's place on the colour line, or NaN where there is none.
  void fillGradient(hb_color_line_t* line, const std::function<float(Vec2)>& positionAt);
  void popGroup(int mode);

  const Face* face_;
  IVec2 size_;
  std::vector<Affine> transforms_;
  std::vector<Cover> clips_;
  std::vector<std::vector<Vec4>> groups_;
};

}  // namespace butai::text

#pragma once

#include <vector>

#include "butai/scene/canvas.hpp"

namespace butai::tilemap {

/// Gathers tiles into triangles. Each corner is a vertex of its own, so that the corners which two tiles share get the
/// very same position under any transform; `Canvas::drawQuads` adds up sides, which can round apart.
class QuadMesh {
 public:
  /// `transform` takes the box from (0, 0) to `size` to the canvas. The texture must last until `flush`.
  void add(Canvas& canvas, const Texture& texture, const Rect& uv, const Affine& transform, Vec2 size, Rgba8 color);
  void flush(Canvas& canvas);

  Blend blend = Blend::Normal;

 private:
  const Texture* texture_ = nullptr;
  std::vector<gfx::Vertex> vertices_;
  std::vector<std::uint32_t> indices_;  // Only grows.
};

}  // namespace butai::tilemap

#include "tilemap/quad_mesh.hpp"

namespace butai::tilemap {

void QuadMesh::add(Canvas& canvas, const Texture& texture, const Rect& uv, const Affine& transform, Vec2 size,
                   Rgba8 color) {
  constexpr std::size_t kMostVertices = 8192;
  if (&texture != texture_ || vertices_.size() == kMostVertices) flush(canvas);
  texture_ = &texture;
  const auto first = static_cast<std::uint32_t>(vertices_.size());
  for (const Vec2 corner : {Vec2(0, 0), Vec2(1, 0), Vec2(1, 1), Vec2(0, 1)}) {
    vertices_.push_back({transform * (corner * size), uv.low() + corner * uv.size(), color});
  }
  if (indices_.size() / 6 < vertices_.size() / 4) {
    indices_.insert(indices_.end(), {first, first + 1, first + 2, first + 2, first + 3, first});
  }
}

void QuadMesh::flush(Canvas& canvas) {
  if (vertices_.empty()) return;
  canvas.drawTriangles({.texture = texture_, .blend = blend}, vertices_,
                       std::span(indices_).first(vertices_.size() / 4 * 6));
  vertices_.clear();
}

}  // namespace butai::tilemap

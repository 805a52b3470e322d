#pragma once

#include "gfx/coverage.hpp"
#include "gfx/pipeline.hpp"
#include "gfx/stream_buffer.hpp"

namespace butai::gfx {

/// Geometry that is written anew in each frame, gathered into as few draw calls as its order allows.
///
/// Vertices are transformed here and carry their tint and texture slot, so pieces need share only a blend mode and a
/// set of eight textures. All that was added since the last flush is one run of indices, in the order of drawing.
class Batch {
 public:
  /// It draws with whatever settings the context has when it is flushed.
  Batch(DrawContext& context, Pipeline& pipeline);

  void beginFrame();
  void flush();

  void addRect(const Paint& paint, const Affine3& transform, const Rect& area, const Rect& uv);
  void addQuads(const Paint& paint, const Affine3& transform, std::span<const Quad> quads);
  void addTriangles(const Paint& paint, const Affine3& transform, std::span<const Vertex> vertices,
                    std::span<const std::uint32_t> indices);
  void addPuppet(const DrawList& list, std::span<const Texture> pages, const Affine3& transform, Color tint);

  Coverage coverage;

 private:
  struct PackedVertex {
    Vec3 position;
    VertexStyle style;
  };
  struct Reservation {
    PackedVertex* vertices;
    std::uint32_t* indices;
    std::uint32_t firstVertex;
    unsigned slot;
  };

  Reservation reserve(const Texture* texture, Blend blend, std::size_t vertices, std::size_t indices);
  unsigned startRun(const Texture& texture, Blend blend, std::size_t vertices, std::size_t indices);
  void writeQuad(Reservation& reserved, Vec3 corner, Vec3 across, Vec3 down, const Rect& uv, Rgba8 color, Rgba8 dark);

  DrawContext* context_;
  Pipeline* pipeline_;
  StreamBuffer vertices_;
  StreamBuffer indices_;
  Resource vertexArray_;
  const Texture white_;

  // The run that the next flush draws.
  TextureSlots slots_;
  Blend blend_ = Blend::Normal;
  std::size_t firstVertex_ = 0;
  std::size_t firstIndex_ = 0;
};

}  // namespace butai::gfx

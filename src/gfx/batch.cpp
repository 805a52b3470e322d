#include "gfx/batch.hpp"

#include <algorithm>

#include "gfx/vertex_styler.hpp"

namespace butai::gfx {

Batch::Batch(DrawContext& context, Pipeline& pipeline)
    : context_(&context),
      pipeline_(&pipeline),
      vertices_(*context.device, ResourceKind::VertexBuffer, sizeof(PackedVertex)),
      indices_(*context.device, ResourceKind::IndexBuffer, sizeof(std::uint32_t)),
      vertexArray_(pipeline.makeVertexArray({&vertices_.resource(), VertexAttribute::Float, 3, 0, sizeof(PackedVertex)},
                                            vertices_.resource(), offsetof(PackedVertex, style), sizeof(PackedVertex),
                                            indices_.resource())) {}

void Batch::beginFrame() {
  flush();
  vertices_.rewind();
  indices_.rewind();
  firstVertex_ = firstIndex_ = 0;
}

void Batch::flush() {
  const std::size_t count = indices_.size() - firstIndex_;
  if (count == 0) return;
  vertices_.send();
  indices_.send();
  pipeline_->draw(vertexArray_, std::array{Range{firstIndex_, count}}, slots_, blend_,
                  context_->settings.replaceAtOpacity);
  context_->stats.triangles += count / 3;
  context_->stats.bufferBytes +=
      ((vertices_.size() - firstVertex_) * sizeof(PackedVertex)) + (count * sizeof(std::uint32_t));
  coverage.flush(*context_);
  slots_.clear();
  firstVertex_ = vertices_.size();
  firstIndex_ = indices_.size();
}

unsigned Batch::startRun(const Texture& texture, Blend blend, std::size_t vertices, std::size_t indices) {
  flush();
  if (!vertices_.fits(vertices)) vertices_.grow(vertices);
  if (!indices_.fits(indices)) indices_.grow(indices);
  firstVertex_ = vertices_.size();
  firstIndex_ = indices_.size();
  blend_ = blend;
  return slots_.slotOf(texture);
}

inline Batch::Reservation Batch::reserve(const Texture* texture, Blend blend, std::size_t vertices,
                                         std::size_t indices) {
  if (texture == nullptr) texture = &white_;
  if (blend == Blend::Additive) blend = Blend::Normal;
  const bool joins =
      blend == blend_ && vertices_.fits(vertices) && indices_.fits(indices) && pipeline_->mayOverlap(blend);
  unsigned slot = joins ? slots_.slotOf(*texture) : TextureSlots::kFull;
  if (slot == TextureSlots::kFull) slot = startRun(*texture, blend, vertices, indices);
  const auto firstVertex = static_cast<std::uint32_t>(vertices_.size());
  return {vertices_.append<PackedVertex>(vertices), indices_.append<std::uint32_t>(indices), firstVertex, slot};
}

inline void Batch::writeQuad(Reservation& reserved, Vec3 corner, Vec3 across, Vec3 down, const Rect& uv, Rgba8 color,
                             Rgba8 dark) {
  const Vec2 high = uv.high();
  const Vec3 opposite = corner + across + down;
  if (coverage.area != nullptr) {
    for (const Vec3& point : {corner, corner + across, corner + down, opposite}) coverage.measured(point);
  }
  *reserved.vertices++ = {corner, {{uv.x, uv.y}, color, dark}};
  *reserved.vertices++ = {corner + across, {{high.x, uv.y}, color, dark}};
  *reserved.vertices++ = {opposite, {high, color, dark}};
  *reserved.vertices++ = {corner + down, {{uv.x, high.y}, color, dark}};
  for (const std::uint32_t index : {0U, 1U, 2U, 2U, 3U, 0U}) *reserved.indices++ = reserved.firstVertex + index;
  reserved.firstVertex += 4;
}

void Batch::addRect(const Paint& paint, const Affine3& transform, const Rect& area, const Rect& uv) {
  Reservation reserved = reserve(paint.texture, paint.blend, 4, 6);
  const VertexStyler styler(paint.tint, reserved.slot, paint.blend);
  writeQuad(reserved, transform.origin + transform.x * area.x + transform.y * area.y, transform.x * area.width,
            transform.y * area.height, uv, styler.tint(), styler.dark(paint.dark));
}

void Batch::addQuads(const Paint& paint, const Affine3& transform, std::span<const Quad> quads) {
  if (quads.empty()) return;
  Reservation reserved = reserve(paint.texture, paint.blend, 4 * quads.size(), 6 * quads.size());
  const VertexStyler styler(paint.tint, reserved.slot, paint.blend);
  const Rgba8 dark = styler.dark(paint.dark);
  const Affine3 toWorld = transform;
  for (const Quad& quad : quads) {
    writeQuad(reserved, toWorld * quad.corner, toWorld.direction(quad.across), toWorld.direction(quad.down), quad.uv,
              styler.color(quad.color), dark);
  }
}

void Batch::addTriangles(const Paint& paint, const Affine3& transform, std::span<const Vertex> vertices,
                         std::span<const std::uint32_t> indices) {
  indices = indices.first(indices.size() / 3 * 3);
  if (vertices.empty() || indices.empty()) return;
  Reservation reserved = reserve(paint.texture, paint.blend, vertices.size(), indices.size());
  const VertexStyler styler(paint.tint, reserved.slot, paint.blend);
  const Rgba8 dark = styler.dark(paint.dark);
  const Affine3 toWorld = transform;
  for (const Vertex& vertex : vertices) {
    *reserved.vertices++ = {
        coverage.measured(toWorld.origin + toWorld.x * vertex.position.x + toWorld.y * vertex.position.y),
        {vertex.uv, styler.color(vertex.color), dark}};
  }
  const auto last = static_cast<std::uint32_t>(vertices.size() - 1);
  for (const std::uint32_t index : indices) *reserved.indices++ = reserved.firstVertex + std::min(index, last);
}

void Batch::addPuppet(const DrawList& list, std::span<const Texture> pages, const Affine3& transform, Color tint) {
  const Affine3 toWorld = transform;
  for (const DrawBatch& batch : list.batches) {
    if (batch.indexCount == 0) continue;
    Reservation reserved = reserve(&pageOf(batch, pages, &white_), batch.blend, batch.vertexCount, batch.indexCount);
    const VertexStyler styler(tint, reserved.slot, batch.blend);
    const Rgba8 black = styler.dark({});
    for (std::size_t i = batch.firstVertex; i < batch.firstVertex + batch.vertexCount; ++i) {
      *reserved.vertices++ = {
          coverage.measured(toWorld.origin + toWorld.x * list.positions[i].x + toWorld.y * list.positions[i].y),
          {list.uvs[i], styler.color(list.colors[i]), batch.hasDark ? styler.dark(list.darkColors[i]) : black}};
    }
    for (const std::uint16_t index : list.indices.subspan(batch.firstIndex, batch.indexCount)) {
      *reserved.indices++ = reserved.firstVertex + index;
    }
  }
}

}  // namespace butai::gfx

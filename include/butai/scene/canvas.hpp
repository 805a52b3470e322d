#pragma once

#include "butai/gfx/renderer.hpp"

namespace butai {

class Layer;
class Node;

/// What a node draws on. Coordinates are the node's own, and its colour and opacity are applied.
class Canvas {
 public:
  /// With no transform and no tint.
  Canvas(gfx::Renderer& renderer, const Layer& layer) : renderer_(&renderer), layer_(&layer) {}

  /// As on gfx::Renderer.
  void drawRect(gfx::Paint paint, const Rect& area, const Rect& uv = {0, 0, 1, 1}) {
    paint.tint = paint.tint * tint;
    renderer_->drawRect(paint, transform, area, uv);
  }
  void drawQuads(gfx::Paint paint, std::span<const gfx::Quad> quads) {
    paint.tint = paint.tint * tint;
    renderer_->drawQuads(paint, transform, quads);
  }
  void drawTriangles(gfx::Paint paint, std::span<const gfx::Vertex> vertices, std::span<const std::uint32_t> indices) {
    paint.tint = paint.tint * tint;
    renderer_->drawTriangles(paint, transform, vertices, indices);
  }
  /// Draws a child of the node, with its descendants.
  void drawChild(Node& child) const;

  /// A box around the part of the node's plane that is on the screen, for leaving out the rest.
  [[nodiscard]] Rect visibleArea() const;
  /// About how many of the target's pixels one of the node's units covers, for choosing detail.
  [[nodiscard]] float pixelsPerUnit() const;

  /// What it draws through, and the layer that is being drawn.
  [[nodiscard]] gfx::Renderer& renderer() const { return *renderer_; }
  [[nodiscard]] const Layer& layer() const { return *layer_; }

  /// From the node's space to the layer's, and the colour with all ancestors' multiplied in. Change them in a copy.
  Affine3 transform;
  Color tint;

 private:
  void drawLayer(Layer& layer);
  void drawStyled(Node& node);
  void drawWithEffects(Node& node);
  void drawGrouped(Node& node, bool clips);
  void drawShaded(Node& node);

  gfx::Renderer* renderer_;
  const Layer* layer_;
};

}  // namespace butai

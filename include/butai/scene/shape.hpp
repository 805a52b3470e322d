#pragma once

#include <vector>

#include "butai/gfx/renderer.hpp"
#include "butai/scene/node.hpp"

namespace butai {

/// Points joined by straight lines.
struct Figure {
  std::vector<Vec2> points = {};
  bool closed = true;  ///< An open figure has a stroke and no fill.

  /// The usual closed figures.
  [[nodiscard]] static Figure rectangle(const Rect& area, float cornerRadius = 0);
  [[nodiscard]] static Figure circle(float radius, Vec2 center = {0, 0});
  [[nodiscard]] static Figure ellipse(const Rect& area);
  /// It may be concave, and should not cross itself.
  [[nodiscard]] static Figure polygon(std::vector<Vec2> points) { return {std::move(points), true}; }
  [[nodiscard]] static Figure line(std::vector<Vec2> points) { return {std::move(points), false}; }
};

/// How a figure is painted.
struct ShapeOptions {
  Color fill = {};
  Color stroke = {};
  float strokeWidth = 0;  ///< Centred on the edge. An open figure with none gets 1.
  Blend blend = Blend::Normal;
};

/// A filled or stroked figure with smooth edges.
class Shape : public Node {
 public:
  using Options = ShapeOptions;

  /// The figure's points are in the node's own space.
  Shape(Scene& scene, Figure figure, const Options& options = {});

  /// What it shows, and how.
  [[nodiscard]] const Figure& figure() const { return figure_; }
  void setFigure(Figure figure);
  [[nodiscard]] const Options& options() const { return options_; }
  void setOptions(const Options& options);

  [[nodiscard]] Rect localBounds() const override;
  [[nodiscard]] bool contains(Vec2 point) const override;

 protected:
  void draw(Canvas& canvas) override;

 private:
  [[nodiscard]] float strokeWidth() const;
  void build(float pixel);

  Figure figure_;
  Options options_;
  std::vector<std::uint32_t> inside_;  ///< The triangles of the fill, as indices of the figure's points.
  std::vector<gfx::Vertex> vertices_;
  std::vector<std::uint32_t> indices_;
  float builtPixel_ = 0;  ///< The size of a pixel for which the edges were softened; 0 if they must be built.
};

}  // namespace butai

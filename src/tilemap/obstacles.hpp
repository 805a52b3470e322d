#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "tilemap/shape_index.hpp"

namespace butai::tilemap {

/// Doubles, so that the only rounding that matters is that of a node's position between moves.
using Point = glm::dvec2;

/// The edges of some shapes, as a box that moves among them meets them.
///
/// Each edge is grown by the box into a hexagon, so the box becomes the point that is its position, and a move becomes
/// a ray: no speed is too high and no wall too thin. A ray stops where it touches a hexagon, but only if it would go on
/// to sink deeper than `slack`. So what glides along a surface feels nothing of the edges that end in it, such as the
/// seams between tiles, and a box fits a gap of its own width.
class Obstacles {
 public:
  struct Side {
    Point normal;  ///< Its parts add up to 1 in size, which makes depths those of a box that grows evenly.
    double offset;

    [[nodiscard]] double distance(Point point) const { return (normal.x * point.x) + (normal.y * point.y) - offset; }
  };
  struct Edge {
    std::array<Side, 6> sides;
    const tiled::CollisionShape* shape;

    /// The side that a point is furthest outside, or least deep behind.
    [[nodiscard]] const Side& nearestSide(Point point) const;
  };
  /// Which shapes to leave out.
  struct Filter {
    std::string_view ignore = {};
    std::optional<int> ownObject = {};
    /// The least upward part of the normal of a one-way edge that counts. Above 1, none does.
    double oneWayUp = 2;
  };

  /// Forgets all shapes, and takes on a box that will be near a position.
  void reset(const Rect& box, Vec2 position);
  /// The area in which shapes matter to the box, anywhere within `margin` of the way between two positions.
  [[nodiscard]] Rect areaAround(Point from, Point to, double margin = 0) const;
  void add(std::span<const PlacedShape> shapes, const Filter& filter, Vec2 shift = {0, 0});

  [[nodiscard]] std::span<const Edge> edges() const { return edges_; }
  /// How deep the box may sink into a shape unnoticed. It grows far from the origin, as floats get coarse.
  [[nodiscard]] double slack() const { return slack_; }

  /// The share of a motion after which an edge stops the box.
  [[nodiscard]] std::optional<double> sweep(const Edge& edge, Point from, Point motion) const;
  [[nodiscard]] std::optional<double> sweep(Point from, Point motion) const;
  /// Whether the box is more than `depth` into a solid shape.
  [[nodiscard]] bool overlaps(Point position, double depth) const;
  /// The nearest position within `reach`, in one of eight directions, at which the box overlaps nothing.
  [[nodiscard]] std::optional<Point> wayOut(Point position, double reach) const;

 private:
  void addEdges(const PlacedShape& placed, Vec2 shift, std::optional<double> oneWayUp);

  Point middle_{0, 0}, half_{0, 0};  // Of the box.
  double slack_ = 0;
  std::vector<Edge> edges_;
  std::vector<Point> corners_;            // Of the solid polygons, one after another,
  std::vector<std::size_t> polygonEnds_;  // and where each ends.
};

}  // namespace butai::tilemap

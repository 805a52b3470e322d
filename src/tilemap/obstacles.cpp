#include "tilemap/obstacles.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace butai::tilemap {
namespace {

/// The part of a ray that is deeper than `depth` in an edge's hexagon, in multiples of `motion`.
struct Crossing {
  Crossing(const Obstacles::Edge& edge, Point from, Point motion, double depth) {
    for (const Obstacles::Side& side : edge.sides) {
      const double outside = side.distance(from) + depth;
      const double approach = -glm::dot(side.normal, motion);
      if (approach > 0) {
        if (outside / approach > enter) entered = &side;
        enter = std::max(enter, outside / approach);
      } else if (approach < 0) {
        leave = std::min(leave, outside / approach);
      } else if (outside >= 0) {
        leave = -std::numeric_limits<double>::infinity();
      }
    }
  }

  double enter = -std::numeric_limits<double>::infinity();
  double leave = std::numeric_limits<double>::infinity();
  const Obstacles::Side* entered = nullptr;
};

bool isCalled(const tiled::CollisionShape& shape, std::string_view name) {
  const auto names = [name](const tiled::Object* object) {
    return object != nullptr && (object->name == name || object->className == name);
  };
  return names(shape.shape) || names(shape.object) || (shape.tile != nullptr && shape.tile->className == name);
}

bool polygonHolds(std::span<const Point> corners, Point point) {
  bool inside = false;
  Point a = corners.back();
  for (const Point b : corners) {
    if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + ((point.y - a.y) * (b.x - a.x) / (b.y - a.y))) {
      inside = !inside;
    }
    a = b;
  }
  return inside;
}

}  // namespace

const Obstacles::Side& Obstacles::Edge::nearestSide(Point point) const {
  return *std::ranges::max_element(sides, {}, [point](const Side& side) { return side.distance(point); });
}

void Obstacles::reset(const Rect& box, Vec2 position) {
  constexpr double kLeastSlack = 1.0 / 128;
  const double largest = std::max(std::abs(position.x), std::abs(position.y));
  slack_ = std::max(kLeastSlack, 4 * largest * std::numeric_limits<float>::epsilon());
  middle_ = box.center();
  // A point would slip through the slack of a thin wall.
  half_ = glm::max(glm::abs(Point(box.size())) / 2.0, 8 * slack_);
  edges_.clear();
  corners_.clear();
  polygonEnds_.clear();
}

Rect Obstacles::areaAround(Point from, Point to, double margin) const {
  const Point reach = half_ + margin + (16 * slack_);
  return Rect::between(glm::min(from, to) + middle_ - reach, glm::max(from, to) + middle_ + reach);
}

void Obstacles::add(std::span<const PlacedShape> shapes, const Filter& filter, Vec2 shift) {
  for (const PlacedShape& placed : shapes) {
    const tiled::CollisionShape& shape = *placed.shape;
    if (!filter.ignore.empty() && isCalled(shape, filter.ignore)) continue;
    if (shape.object != nullptr && shape.object->id == filter.ownObject) continue;
    addEdges(placed, shift, shape.oneWay ? std::optional(filter.oneWayUp) : std::nullopt);
  }
}

void Obstacles::addEdges(const PlacedShape& placed, Vec2 shift, std::optional<double> oneWayUp) {
  const tiled::CollisionShape& shape = *placed.shape;
  const Affine& t = placed.transform;
  const auto cornerAt = [&](std::size_t i) {
    const Point p = shape.points[i % shape.points.size()];
    return Point((t.a * p.x) + (t.b * p.y) + t.x, (t.c * p.x) + (t.d * p.y) + t.y) + Point(shift) - middle_;
  };
  const std::size_t count = shape.closed ? shape.points.size() : shape.points.size() - 1;
  for (std::size_t i = 0; i < count; ++i) {
    const Point a = cornerAt(i);
    const Point b = cornerAt(i + 1);
    if (shape.closed && !oneWayUp) corners_.push_back(a);
    Point normal = a == b ? Point(0, -1) : Point(b.y - a.y, a.x - b.x);
    if (oneWayUp) {
      // A polygon is clockwise unless its node mirrors it, and a line has no inside.
      const double up = !shape.closed ? std::abs(normal.y) : t.determinant() < 0 ? normal.y : -normal.y;
      if (a == b || up < *oneWayUp * glm::length(normal)) continue;
    }
    normal /= std::abs(normal.x) + std::abs(normal.y);
    const Point low = glm::min(a, b) - half_;
    const Point high = glm::max(a, b) + half_;
    const double along = glm::dot(normal, a);
    const double thickness = glm::dot(glm::abs(normal), half_);
    edges_.push_back({{{{normal, along + thickness},
                        {-normal, thickness - along},
                        {{0, -1}, -low.y},
                        {{0, 1}, high.y},
                        {{-1, 0}, -low.x},
                        {{1, 0}, high.x}}},
                      &shape});
  }
  if (shape.closed && !oneWayUp) polygonEnds_.push_back(corners_.size());
}

std::optional<double> Obstacles::sweep(const Edge& edge, Point from, Point motion) const {
  // A box that is squeezed in too deep may still glide, or back out.
  const double sunk = -edge.nearestSide(from).distance(from);
  const Crossing core(edge, from, motion, edge.shape->oneWay ? slack_ : std::max(slack_, sunk + (slack_ / 1024)));
  if (core.entered == nullptr || core.enter >= core.leave || core.enter < 0 || core.enter > 1) return std::nullopt;
  if (edge.shape->oneWay && core.entered->normal.y >= 0) return std::nullopt;
  return std::max(Crossing(edge, from, motion, 0).enter, 0.0);
}

std::optional<double> Obstacles::sweep(Point from, Point motion) const {
  std::optional<double> first;
  for (const Edge& edge : edges_) {
    const std::optional<double> share = sweep(edge, from, motion);
    if (share && (!first || *share < *first)) first = share;
  }
  return first;
}

bool Obstacles::overlaps(Point position, double depth) const {
  for (const Edge& edge : edges_) {
    if (!edge.shape->oneWay && edge.nearestSide(position).distance(position) < -depth) return true;
  }
  std::size_t first = 0;
  for (const std::size_t end : polygonEnds_) {
    if (polygonHolds(std::span(corners_).subspan(first, end - first), position)) return true;
    first = end;
  }
  return false;
}

// The box comes free only where it leaves a hexagon, so those are the places to try.
std::optional<Point> Obstacles::wayOut(Point position, double reach) const {
  std::optional<Point> nearest;
  for (const Point way :
       {Point(0, -1), Point(-1, 0), Point(1, 0), Point(0, 1), Point(-1, -1), Point(1, -1), Point(-1, 1), Point(1, 1)}) {
    const Point direction = glm::normalize(way);
    for (const Edge& edge : edges_) {
      const Crossing crossing(edge, position, direction, 0);
      if (crossing.enter >= crossing.leave || crossing.leave <= 0 || crossing.leave >= reach) continue;
      if (overlaps(position + direction * crossing.leave, slack_ / 2)) continue;
      reach = crossing.leave;
      nearest = position + direction * reach;
    }
  }
  return nearest;
}

}  // namespace butai::tilemap

#include "butai/physics/collider.hpp"

#include "butai/scene/node.hpp"

namespace butai {

Collider Collider::box(Vec3 size) { return Collider(Kind::Box, size); }
Collider Collider::sphere(float radius) { return Collider(Kind::Sphere, Vec3(2 * radius)); }
Collider Collider::capsule(float radius, float height) {
  return Collider(Kind::Capsule, {2 * radius, height, 2 * radius});
}

Collider Collider::around(const Node& node) {
  const Box bounds = node.localBox();
  return box(bounds.size()).movedBy(bounds.center());
}

Collider Collider::hull(std::vector<Vec3> points) {
  Collider collider(Kind::Hull);
  collider.points_ = std::move(points);
  return collider;
}

Collider Collider::polygon(const std::vector<Vec2>& points) {
  Collider collider(Kind::Polygon);
  for (const Vec2 point : points) collider.points_.emplace_back(point, 0);
  return collider;
}

Collider Collider::line(const std::vector<Vec2>& points) {
  Collider collider = polygon(points);
  collider.kind_ = Kind::Line;
  return collider;
}

Collider Collider::movedBy(Vec3 offset) const {
  Collider moved = *this;
  moved.offset_ += offset;
  return moved;
}

}  // namespace butai

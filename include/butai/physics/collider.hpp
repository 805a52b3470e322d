#pragma once

#include <cstdint>
#include <vector>

#include "butai/core/math.hpp"

namespace butai {
namespace model {
struct Mesh;
}
namespace physics {
class ShapeMaker;
}

class Model;
class Node;

/// The shape of a body, in its node's own space. Boxes, spheres and capsules are centred on the origin.
class Collider {
 public:
  /// A box of this whole size.
  [[nodiscard]] static Collider box(Vec3 size);
  [[nodiscard]] static Collider box(Vec2 size) { return box(Vec3(size, 0)); }
  /// The box around what a node draws now, without its children.
  [[nodiscard]] static Collider around(const Node& node);
  /// In the plane, a circle.
  [[nodiscard]] static Collider sphere(float radius);
  /// Along y. `height` includes the two caps.
  [[nodiscard]] static Collider capsule(float radius, float height);

  /// The smallest convex shape around some points, or around a model's present pose.
  [[nodiscard]] static Collider hull(std::vector<Vec3> points);
  [[nodiscard]] static Collider hull(const Model& model);
  /// Triangles that stop what meets their front. A dynamic body or a trigger needs an inside, and takes their hull.
  [[nodiscard]] static Collider mesh(const model::Mesh& mesh);
  [[nodiscard]] static Collider mesh(const Model& model);

  /// For games in the plane. It may be concave, and should not cross itself.
  [[nodiscard]] static Collider polygon(const std::vector<Vec2>& points);
  /// For games in the plane: a wall with no thickness, and otherwise like a mesh.
  [[nodiscard]] static Collider line(const std::vector<Vec2>& points);

  /// A copy that lies elsewhere in its node's space.
  [[nodiscard]] Collider movedBy(Vec3 offset) const;
  [[nodiscard]] Collider movedBy(Vec2 offset) const { return movedBy(Vec3(offset, 0)); }

 private:
  friend class physics::ShapeMaker;
  enum class Kind : std::uint8_t { Box, Sphere, Capsule, Hull, Mesh, Polygon, Line };

  explicit Collider(Kind kind, Vec3 size = Vec3(0)) : kind_(kind), size_(size) {}

  Kind kind_;
  Vec3 size_;
  Vec3 offset_{0};
  std::vector<Vec3> points_;
  std::vector<std::uint32_t> indices_;
};

}  // namespace butai

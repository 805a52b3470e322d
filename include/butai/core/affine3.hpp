#pragma once

#include "butai/core/space.hpp"

namespace butai {

/// A 3D affine transform, as the places to which it sends the three axes and the origin.
struct Affine3 {
  Vec3 x{1, 0, 0};
  Vec3 y{0, 1, 0};
  Vec3 z{0, 0, 1};
  Vec3 origin{0, 0, 0};

  /// A 2D transform that leaves z alone.
  [[nodiscard]] static Affine3 from(const Affine& flat) {
    return {{flat.a, flat.c, 0}, {flat.b, flat.d, 0}, {0, 0, 1}, {flat.x, flat.y, 0}};
  }
  /// The upper three rows of a matrix.
  [[nodiscard]] static Affine3 from(const Mat4& matrix);

  /// What it does to x and y, with z left out.
  [[nodiscard]] Affine flat() const { return {x.x, y.x, x.y, y.y, origin.x, origin.y}; }
  /// Whether it keeps the plane z = 0 in that plane, so that `flat` tells all about a 2D picture.
  [[nodiscard]] bool isFlat() const { return x.z == 0 && y.z == 0 && origin.z == 0; }
  [[nodiscard]] Mat4 matrix() const;
  /// The inverse. That of a transform that flattens space sends every point to the origin.
  [[nodiscard]] Affine3 inverse() const;

  /// Transforms a direction, which the origin does not affect.
  [[nodiscard]] Vec3 direction(Vec3 v) const { return x * v.x + y * v.y + z * v.z; }
  [[nodiscard]] Vec3 operator*(Vec3 point) const { return direction(point) + origin; }
  /// `inner` first, then this.
  [[nodiscard]] Affine3 operator*(const Affine3& inner) const {
    return {direction(inner.x), direction(inner.y), direction(inner.z), *this * inner.origin};
  }

  friend bool operator==(const Affine3&, const Affine3&) = default;
};

/// The same ray in another space. Distances along it keep naming the same points.
[[nodiscard]] inline Ray operator*(const Affine3& transform, const Ray& ray) {
  return {transform * ray.origin, transform.direction(ray.direction)};
}

}  // namespace butai

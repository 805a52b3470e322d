#pragma once

#include <limits>
#include <optional>

#include "butai/core/math.hpp"

namespace butai {

/// A half-line in space. Distances along it are in lengths of `direction`.
struct Ray {
  Vec3 origin{0, 0, 0};
  Vec3 direction{0, 0, -1};

  /// The point so far along it.
  [[nodiscard]] Vec3 at(float distance) const { return origin + (direction * distance); }
  /// The same ray in another space. Distances along it keep naming the same points.
  [[nodiscard]] Ray transformed(const Mat4& matrix) const;
};

/// An axis-aligned box in space. The default is empty, and grows as points are added.
struct Box {
  Vec3 low{std::numeric_limits<float>::infinity()};
  Vec3 high{-std::numeric_limits<float>::infinity()};

  /// Whether it holds no point at all. A flat box is not empty.
  [[nodiscard]] bool empty() const { return !(low.x <= high.x && low.y <= high.y && low.z <= high.z); }
  /// Zero for an empty box, as is `center`.
  [[nodiscard]] Vec3 size() const { return empty() ? Vec3(0) : high - low; }
  [[nodiscard]] Vec3 center() const { return empty() ? Vec3(0) : (low + high) * 0.5F; }
  /// One of the eight corners: bits 0, 1 and 2 choose the high side of x, y and z.
  [[nodiscard]] Vec3 corner(unsigned bits) const {
    return {(bits & 1U) != 0 ? high.x : low.x, (bits & 2U) != 0 ? high.y : low.y, (bits & 4U) != 0 ? high.z : low.z};
  }

  /// Grows to hold a point or another box.
  void add(Vec3 point) { add(Box{point, point}); }
  void add(const Box& other) {
    for (int axis = 0; axis < 3; ++axis) {
      low[axis] = other.low[axis] < low[axis] ? other.low[axis] : low[axis];
      high[axis] = other.high[axis] > high[axis] ? other.high[axis] : high[axis];
    }
  }

  /// The box around this one after an affine transform.
  [[nodiscard]] Box transformed(const Mat4& matrix) const;
  /// How far along the ray it enters the box: 0 if it starts inside, nothing if it misses.
  [[nodiscard]] std::optional<float> entry(const Ray& ray) const;
};

}  // namespace butai

#include "butai/core/space.hpp"

#include <algorithm>

#include <glm/common.hpp>
#include <glm/mat4x4.hpp>

namespace butai {

Ray Ray::transformed(const Mat4& matrix) const {
  return {Vec3(matrix * Vec4(origin, 1)), Vec3(matrix * Vec4(direction, 0))};
}

Box Box::transformed(const Mat4& matrix) const {
  if (empty()) return {};
  const Vec3 middle(matrix * Vec4(center(), 1));
  const Vec3 half = size() * 0.5F;
  Vec3 reach(0);
  for (int axis = 0; axis < 3; ++axis) reach += glm::abs(Vec3(matrix[axis])) * half[axis];
  return {middle - reach, middle + reach};
}

std::optional<float> Box::entry(const Ray& ray) const {
  if (empty()) return std::nullopt;
  float enters = 0;
  float leaves = std::numeric_limits<float>::infinity();
  for (int axis = 0; axis < 3; ++axis) {
    if (ray.direction[axis] == 0) {
      if (ray.origin[axis] < low[axis] || ray.origin[axis] > high[axis]) return std::nullopt;
      continue;
    }
    const float first = (low[axis] - ray.origin[axis]) / ray.direction[axis];
    const float second = (high[axis] - ray.origin[axis]) / ray.direction[axis];
    enters = std::max(enters, std::min(first, second));
    leaves = std::min(leaves, std::max(first, second));
  }
  // The slack keeps a ray that grazes an edge from being lost to rounding.
  return enters <= leaves * 1.00001F ? std::optional(enters) : std::nullopt;
}

}  // namespace butai

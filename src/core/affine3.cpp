#include "butai/core/affine3.hpp"

#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>

namespace butai {

Affine3 Affine3::from(const Mat4& matrix) {
  return {Vec3(matrix[0]), Vec3(matrix[1]), Vec3(matrix[2]), Vec3(matrix[3])};
}

Mat4 Affine3::matrix() const { return {Vec4(x, 0), Vec4(y, 0), Vec4(z, 0), Vec4(origin, 1)}; }

Affine3 Affine3::inverse() const {
  const float k = 1 / glm::dot(x, glm::cross(y, z));
  if (!std::isfinite(k)) return {Vec3(0), Vec3(0), Vec3(0), Vec3(0)};
  const Vec3 first = glm::cross(y, z) * k;
  const Vec3 second = glm::cross(z, x) * k;
  const Vec3 third = glm::cross(x, y) * k;
  Affine3 result{{first.x, second.x, third.x}, {first.y, second.y, third.y}, {first.z, second.z, third.z}};
  result.origin = -result.direction(origin);
  return result;
}

}  // namespace butai

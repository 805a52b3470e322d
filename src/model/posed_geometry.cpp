// What an Instance tells about its posed triangles. Drawing skins on the device, and needs none of this.

#include "model/instance_state.hpp"

namespace butai::model {
namespace {

Vec3 applied(const MatrixRows& matrix, Vec3 point) {
  const Vec4 wide(point, 1);
  return {glm::dot(matrix.rows[0], wide), glm::dot(matrix.rows[1], wide), glm::dot(matrix.rows[2], wide)};
}

/// Solves origin + t direction = a + u (b - a) + v (c - a), and returns t.
std::optional<float> distanceToTriangle(const Ray& ray, Vec3 a, Vec3 b, Vec3 c) {
  // Doubles, and the slack, keep a ray through a shared edge from slipping between two triangles.
  constexpr double kEdgeSlack = 1e-6;
  const glm::dvec3 first = glm::dvec3(b) - glm::dvec3(a);
  const glm::dvec3 second = glm::dvec3(c) - glm::dvec3(a);
  const glm::dvec3 across = glm::cross(glm::dvec3(ray.direction), second);
  const double volume = glm::dot(first, across);
  if (volume == 0) return std::nullopt;
  const glm::dvec3 offset = glm::dvec3(ray.origin) - glm::dvec3(a);
  const double u = glm::dot(offset, across) / volume;
  if (!(u >= -kEdgeSlack && u <= 1 + kEdgeSlack)) return std::nullopt;
  const glm::dvec3 along = glm::cross(offset, first);
  const double v = glm::dot(glm::dvec3(ray.direction), along) / volume;
  const double t = glm::dot(second, along) / volume;
  if (!(v >= -kEdgeSlack && u + v <= 1 + kEdgeSlack && t >= 0 && t < 1e38)) return std::nullopt;
  return static_cast<float>(t);
}

}  // namespace

std::vector<Vec3> Instance::posedVertices(Index part) const {
  const Description& model = state_->model->description;
  const Mesh& mesh = model.meshes[model.parts[part].mesh];
  std::vector<Vec3> vertices = mesh.positions;
  const std::span<const float> weights = morphWeights(part);
  for (std::size_t target = 0; target < weights.size(); ++target) {
    if (weights[target] == 0) continue;
    const std::vector<Vec3>& offsets = mesh.targets[target].positions;
    for (std::size_t i = 0; i < offsets.size(); ++i) vertices[i] += offsets[i] * weights[target];
  }

  const std::span<const MatrixRows> transforms = matrices(part);
  if (model.parts[part].skin == kNone) {
    for (Vec3& vertex : vertices) vertex = applied(transforms[0], vertex);
    return vertices;
  }
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    const Influences& influences = mesh.influences[i];
    Vec3 sum(0);
    for (std::size_t k = 0; k < 4; ++k) {
      if (influences.weights[k] != 0)
        sum += applied(transforms[influences.joints[k]], vertices[i]) * influences.weights[k];
    }
    vertices[i] = sum;
  }
  return vertices;
}

Box Instance::bounds(const Mat4& transform) const {
  const Description& model = state_->model->description;
  Box box;
  for (Index part = 0; part < model.parts.size(); ++part) {
    if (!partVisible(part)) continue;
    const std::vector<Vec3> vertices = posedVertices(part);
    std::vector<bool> seen(vertices.size());
    for (const std::uint32_t vertex : model.meshes[model.parts[part].mesh].indices) {
      if (seen[vertex]) continue;
      seen[vertex] = true;
      const Vec4 point = transform * Vec4(vertices[vertex], 1);
      // What is behind the eye has no place on the screen.
      if (point.w > 0) box.add(Vec3(point) / point.w);
    }
  }
  return box;
}

Box Instance::looseBounds(Index part) const {
  const Part& found = state_->model->description.parts[part];
  const MeshExtent& extent = state_->model->extents[found.mesh];
  const std::span<const float> weights = morphWeights(part);
  Vec3 morphReach(0);
  for (std::size_t i = 0; i < weights.size(); ++i) morphReach += extent.morphReach[i] * std::abs(weights[i]);

  Box box;
  const auto add = [&](const Box& local, const MatrixRows& matrix) {
    if (local.empty()) return;
    const Vec4 half((local.size() * 0.5F) + morphReach, 0);
    const Vec3 center = applied(matrix, local.center());
    const Vec3 reach(glm::dot(glm::abs(matrix.rows[0]), half), glm::dot(glm::abs(matrix.rows[1]), half),
                     glm::dot(glm::abs(matrix.rows[2]), half));
    // The margin covers rounding, and weights that add up to nearly 1.
    const Vec3 margin = (glm::abs(center) + reach) * 2e-4F;
    box.add({center - reach - margin, center + reach + margin});
  };
  const std::span<const MatrixRows> transforms = matrices(part);
  if (found.skin == kNone) {
    add(extent.whole, transforms[0]);
  } else if (!extent.byJoint.empty()) {
    for (const auto& [joint, local] : extent.byJoint) add(local, transforms[joint]);
  } else {
    for (const Vec3 vertex : posedVertices(part)) box.add(vertex);
  }
  return box;
}

std::optional<RayHit> Instance::raycast(const Ray& ray) const {
  const Description& model = state_->model->description;
  std::optional<RayHit> nearest;
  for (Index part = 0; part < model.parts.size(); ++part) {
    const std::optional<float> entry = partVisible(part) ? looseBounds(part).entry(ray) : std::nullopt;
    if (!entry || (nearest && *entry > nearest->distance)) continue;
    const std::vector<Vec3> vertices = posedVertices(part);
    const std::vector<std::uint32_t>& indices = model.meshes[model.parts[part].mesh].indices;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
      const Vec3 a = vertices[indices[i]], b = vertices[indices[i + 1]], c = vertices[indices[i + 2]];
      const std::optional<float> distance = distanceToTriangle(ray, a, b, c);
      if (!distance || (nearest && *distance >= nearest->distance)) continue;
      const Vec3 normal(glm::normalize(glm::cross(glm::dvec3(b - a), glm::dvec3(c - a))));
      nearest = {*distance, ray.at(*distance), glm::dot(normal, ray.direction) > 0 ? -normal : normal, part,
                 static_cast<Index>(i / 3)};
    }
  }
  return nearest;
}

}  // namespace butai::model

#include <glm/geometric.hpp>

#include "butai/physics/collider.hpp"
#include "butai/scene/model.hpp"

namespace butai {

Collider Collider::hull(const Model& model) { return hull(mesh(model).points_); }

Collider Collider::mesh(const model::Mesh& mesh) {
  Collider collider(Kind::Mesh);
  collider.points_ = mesh.positions;
  collider.indices_ = mesh.indices;
  return collider;
}

Collider Collider::mesh(const Model& model) {
  const model::Instance& pose = model.instance();
  const model::Description& description = pose.prototype().description();
  const Affine3 toNode = model.modelTransform();
  Collider collider(Kind::Mesh);
  for (model::Index part = 0; part < description.parts.size(); ++part) {
    if (!pose.partVisible(part)) continue;
    const std::vector<Vec3> vertices = pose.posedVertices(part);
    const std::vector<std::uint32_t>& indices = description.meshes[description.parts[part].mesh].indices;
    const Affine3 axes = toNode * pose.nodeTransform(description.parts[part].node);
    const bool mirrored = glm::dot(glm::cross(axes.x, axes.y), axes.z) < 0;
    for (std::size_t i = 0; i < indices.size(); ++i) {
      collider.indices_.push_back(static_cast<std::uint32_t>(collider.points_.size()));
      collider.points_.push_back(toNode * vertices[indices[mirrored ? indices.size() - 1 - i : i]]);
    }
  }
  return collider;
}

}  // namespace butai

#include "butai/model/description.hpp"

namespace butai::model {

void Node::setTransform(const Mat4& matrix) {
  glm::mat3 axes(matrix);
  position = Vec3(matrix[3]);
  scale = {glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
  if (glm::determinant(axes) < 0) scale.x = -scale.x;
  for (int axis = 0; axis < 3; ++axis) axes[axis] = scale[axis] != 0 ? axes[axis] / scale[axis] : Vec3(0);
  rotation = glm::normalize(glm::quat_cast(axes));

  const glm::mat3 rebuilt = glm::mat3_cast(rotation);
  sheared.reset();
  for (int axis = 0; axis < 3; ++axis) {
    if (!(glm::distance(rebuilt[axis], axes[axis]) < 1e-5F)) sheared = matrix;
  }
}

Description Description::fromMesh(Mesh mesh, Material material) {
  Description model;
  model.nodes.emplace_back().morphWeights.resize(mesh.targets.size());
  model.parts.emplace_back();
  model.meshes.push_back(std::move(mesh));
  model.materials.push_back(std::move(material));
  return model;
}

}  // namespace butai::model

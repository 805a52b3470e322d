#pragma once

#include <vector>

#include "model/read/fbx/materials.hpp"
#include "model/read/polygon_mesh.hpp"

namespace butai::model::fbx {

/// The faces of a mesh that have one material.
struct FaceGroup {
  Index material = 0;
  PolygonMesh faces = {};
};

/// A mesh's faces as a node shows them: with its materials, and moved by `transform`.
[[nodiscard]] std::vector<FaceGroup> readFaces(Document& document, const Object& geometry, const Object& node,
                                               const Mat4& transform, MaterialTable& materials);

}  // namespace butai::model::fbx

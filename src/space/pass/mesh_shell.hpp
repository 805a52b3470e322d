#pragma once

#include "space/pass/model_resources.hpp"

namespace butai::gfx {

/// A mesh's surface with triangles of no area added along its hard and open edges. Moving each vertex along its normal
/// opens those into rounded bevels, so that the result has no cracks and is as far from the mesh everywhere.
[[nodiscard]] MeshTriangles shellOf(const model::Mesh& mesh);

}  // namespace butai::gfx

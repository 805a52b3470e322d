#pragma once

#include "butai/model/description.hpp"

/// Built-in meshes, centred on the origin with y up. Each has normals and texture coordinates.
namespace butai::model {

/// Each face shows the whole texture.
[[nodiscard]] Mesh box(Vec3 size = Vec3(1));

/// `segments` is the number of faces around the equator.
[[nodiscard]] Mesh sphere(float radius = 0.5F, int segments = 32);

/// Upright. `height` includes the two caps.
[[nodiscard]] Mesh capsule(float radius = 0.5F, float height = 2, int segments = 32);

/// Flat ground along x and z, facing up. The texture repeats `tiles` times across it.
[[nodiscard]] Mesh plane(Vec2 size = Vec2(1), Vec2 tiles = Vec2(1));

}  // namespace butai::model

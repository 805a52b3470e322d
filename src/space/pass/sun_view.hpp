#pragma once

#include <optional>
#include <span>

#include <glm/mat4x4.hpp>

#include "butai/core/space.hpp"

namespace butai::gfx {

/// The parallel projection of a shadow map.
struct SunView {
  Mat4 projection{1};
  float texelSize = 0;  ///< In the layer's units.
};

/// Fits a map of `side` texels to the casters that can shade a sphere. Nothing if none can.
[[nodiscard]] std::optional<SunView> sunViewOf(std::span<const Box> casters, Vec3 direction, Vec3 center, float radius,
                                               int side);

}  // namespace butai::gfx

#pragma once

#include "butai/core/math.hpp"

/// What a rig needs of angles outside the kernels. The C library's last bits differ between systems, and these do not.
namespace butai::rig {

/// As `Affine::from`.
[[nodiscard]] Affine portableAffine(Vec2 position, float degrees, Vec2 scale = {1, 1});
/// As `Affine::rotation`.
[[nodiscard]] float portableRotation(const Affine& transform);

}  // namespace butai::rig

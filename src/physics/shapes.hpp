#pragma once

#include "physics/jolt.hpp"
// After jolt.hpp.
#include <Jolt/Physics/Collision/Shape/Shape.h>

#include "butai/core/affine3.hpp"
#include "butai/core/error.hpp"
#include "butai/physics/collider.hpp"

namespace butai::physics {

using MadeShape = Result<JPH::ShapeRefC>;

/// Turns a Collider into a shape of Jolt's.
class ShapeMaker {
 public:
  /// `toBody` is from the collider's space to the body's, in the layer's units. A `solid` shape has an inside.
  [[nodiscard]] static MadeShape make(const Collider& collider, const Affine3& toBody, const Units& units, bool solid);

 private:
  static MadeShape primitive(const Collider& collider, const Affine3& toMeters, bool planar);
};

}  // namespace butai::physics

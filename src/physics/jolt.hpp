#pragma once

// Jolt's headers need this one before them.
#include <Jolt/Jolt.h>

#include <glm/gtc/quaternion.hpp>

#include "butai/core/math.hpp"

namespace butai::physics {

inline JPH::Vec3 toJolt(Vec3 v) { return {v.x, v.y, v.z}; }
inline JPH::Quat toJolt(const Quat& q) { return {q.x, q.y, q.z, q.w}; }
inline Vec3 fromJolt(JPH::Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }
inline Quat fromJolt(JPH::QuatArg q) { return {q.GetW(), q.GetX(), q.GetY(), q.GetZ()}; }

/// Between a layer's space and Jolt's, which differ only in their unit: physics is the same in a mirror, so a 2D
/// layer's y stays down.
struct Units {
  float perMeter = 1;
  bool planar = false;

  [[nodiscard]] JPH::Vec3 meters(Vec3 v) const { return toJolt(Vec3(v.x, v.y, planar ? 0 : v.z) / perMeter); }
  [[nodiscard]] Vec3 units(JPH::Vec3Arg v) const { return fromJolt(v) * perMeter; }
};

}  // namespace butai::physics

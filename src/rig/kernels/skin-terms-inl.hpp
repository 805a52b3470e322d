// The arithmetic of skinning. A register holds whole points, x, y, x, y..., so results are stored with no transpose.
//
// A point times a matrix is (x, y) (a, d) + (y, x) (b, c) + origin: two multiply-adds and a swap. A weighted vertex is
// a sum of those, with the weights multiplied into the points at loading and one swap for the whole sum.

#include <span>

#include "rig/pose/pose.hpp"

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

HWY_INLINE Real swapPairs(Real points) { return hn::Reverse2(Tag(), points.v); }

/// One world transform, spread so that it maps a register of points.
struct PointMap {
  HWY_INLINE explicit PointMap(const float* world)
      : straight(spreadPair(world)), crosswise(swapPairs(spreadPair(world + 2))), origin(spreadPair(world + 4)) {}
  HWY_INLINE Real operator()(Real points) const {
    return mulAdd(swapPairs(points), crosswise, mulAdd(points, straight, origin));
  }

  Real straight, crosswise, origin;
};

HWY_INLINE Real offsetsAt(const Deform& deform, std::size_t at) {
  return lerp(load(deform.from + at), load(deform.to + at), deform.progress);
}

/// Each offset is read before it is written, so the result may take the place of `present`.
inline void mixDeforms(Deform present, float kept, Deform sampled, float taken, std::span<float> mixed) {
  for (std::size_t at = 0; at < mixed.size(); at += kLanes) {
    Real offsets = present.from != nullptr ? offsetsAt(present, at) * kept : Real(0);
    if (sampled.from != nullptr) offsets = mulAdd(offsetsAt(sampled, at), taken, offsets);
    // Fading would end in denormal numbers, which are slow, and a wild weight in infinite ones.
    store(only((abs(offsets) > 1e-20F) & (abs(offsets) < 1e15F), offsets), &mixed[at]);
  }
}

inline void transform(std::span<const float> points, const float* matrix, float* mapped) {
  const PointMap map(matrix);
  for (std::size_t at = 0; at < points.size(); at += kLanes) store(map(load(points.data() + at)), mapped + at);
}

/// A world transform as the terms of a weighted shape are multiplied by it.
struct BoneMatrix {
  BoneMatrix() = default;
  HWY_INLINE explicit BoneMatrix(const float* world)
      : straight(spreadPair(world)), crosswise(spreadPair(world + 2)), origin(spreadPair(world + 4)) {}

  Real straight, crosswise, origin;
};

/// One register of a block of a weighted shape, as its terms are added up.
struct WeightedSum {
  HWY_INLINE void add(bool first, const BoneMatrix& bone, Real points, Real weights) {
    crosswise = first ? points * bone.crosswise : mulAdd(points, bone.crosswise, crosswise);
    straight = mulAdd(weights, bone.origin, first ? points * bone.straight : mulAdd(points, bone.straight, straight));
  }
  [[nodiscard]] HWY_INLINE Real total() const { return straight + swapPairs(crosswise); }

  Real straight, crosswise;
};

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

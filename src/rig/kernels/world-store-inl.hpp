// World transforms as they are stored: a, d, c, b, x, y, the pairs that skinning multiplies points by.
//
// Posing keeps them in lanes, and writes them out once at the end. A lone puppet computes its plain bones in the stored
// form itself, by the same operations in the same order, so that it gets the bits that it would in a crowd.

#include <span>

#include "rig/pose/workspace.hpp"

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

using PairTag = hn::Half<QuadTag>;

HWY_INLINE World spreadStored(const float* stored) {
  return {{{stored[0], stored[2]}, {stored[3], stored[1]}}, {stored[4], stored[5]}};
}

/// For a transform whose lanes are all alike, so that each number can be taken from the lane that it is wanted in.
HWY_INLINE void storeAlike(const World& world, float* stored) {
  const QuadTag tag;
  const auto pairOf = [tag](const Real& first, const Real& second) HWY_ATTR {
    return hn::OddEven(hn::ResizeBitCast(tag, second.v), hn::ResizeBitCast(tag, first.v));
  };
  const Matrix& axes = world.axes;
  hn::StoreU(hn::ConcatUpperLower(tag, pairOf(axes.x.y, axes.y.x), pairOf(axes.x.x, axes.y.y)), tag, stored);
  hn::StoreU(hn::LowerHalf(PairTag(), pairOf(world.origin.x, world.origin.y)), PairTag(), stored + kQuad);
}

/// A parent's transform times a local matrix and position, with the roundings that a World in lanes has.
HWY_INLINE void placeStored(const float* parent, const float* rows, const float* position, float* placed) {
  const QuadTag tag;
  const auto axes = hn::LoadU(tag, parent);
  const auto x = hn::Per4LaneBlockShuffle<0, 2, 2, 0>(axes), y = hn::Per4LaneBlockShuffle<3, 1, 1, 3>(axes);
  const auto origin = hn::MulAdd(x, hn::Set(tag, position[kX]),
                                 hn::MulAdd(y, hn::Set(tag, position[kY]), spreadPair(tag, parent + kQuad)));
  hn::StoreU(hn::MulAdd(x, spreadPair(tag, rows), hn::Mul(y, spreadPair(tag, rows + 2))), tag, placed);
  hn::StoreU(hn::LowerHalf(PairTag(), origin), PairTag(), placed + kQuad);
}

// The rest write transforms out, with y multiplied by `mirror`. Each returns true only if every transform's sum of
// squares is below this.
inline constexpr float kLargestSquare = 1e30F;

HWY_INLINE bool storeLanes(const World* worlds, std::span<const std::uint32_t> bones, Real mirror,
                           const LaneArrays outputs) {
  Real first = 0, second = 0, third = 0;
  for (const std::size_t bone : bones) {
    const Real a = worlds[bone].axes.x.x, b = worlds[bone].axes.y.x, x = worlds[bone].origin.x;
    const Real c = worlds[bone].axes.x.y * mirror, d = worlds[bone].axes.y.y * mirror,
               y = worlds[bone].origin.y * mirror;
    first = mulAdd(a, a, mulAdd(b, b, first));
    second = mulAdd(c, c, mulAdd(d, d, second));
    third = mulAdd(x, x, mulAdd(y, y, third));
    storeQuads({a, d, c, b}, outputs, bone * kWorldFloats);
    storePairs(x, y, outputs, (bone * kWorldFloats) + kQuad);
  }
  return all(first + second + third < kLargestSquare / 2);
}

/// 1 where a stored transform has a number that mirroring negates.
inline constexpr std::array<float, kWorldStride> kMirrored = {0, 1, 1, 0, 0, 1, 0, 1, 1, 0, 0, 1,
                                                              0, 1, 1, 0, 0, 1, 0, 1, 1, 0, 0, 1};

HWY_INLINE Real mirrorAt(std::size_t at, Real mirror) { return select(load(&kMirrored[at]) != 0, mirror, 1); }

/// A lone puppet's, which are in the stored form already.
HWY_INLINE bool copyStored(const float* from, std::span<const std::uint32_t> bones, Real mirror, float* to) {
  const QuadTag tag;
  const auto headMirror = hn::ResizeBitCast(tag, mirrorAt(0, mirror).v),
             tailMirror = hn::ResizeBitCast(tag, mirrorAt(kQuad, mirror).v);
  auto first = hn::Zero(tag), second = first;
  for (const std::size_t bone : bones) {
    const std::size_t at = bone * kWorldFloats;
    const auto axes = hn::LoadU(tag, from + at), origin = spreadPair(tag, from + at + kQuad);
    first = hn::MulAdd(axes, axes, first);
    second = hn::MulAdd(origin, origin, second);
    hn::StoreU(hn::Mul(axes, headMirror), tag, to + at);
    hn::StoreU(hn::LowerHalf(PairTag(), hn::Mul(origin, tailMirror)), PairTag(), to + at + kQuad);
  }
  return hn::AllTrue(tag, hn::Lt(hn::Add(first, second), hn::Set(tag, kLargestSquare / 8)));
}

/// Quicker, where it does no harm to write those that the pose has left as they were. `floats` is a `worldRoom`.
HWY_INLINE bool copyAllStored(const float* from, std::size_t floats, Real mirror, float* to) {
  constexpr std::size_t kRegisters = kWorldStride / kLanes;
  Real mirrors[kRegisters], sums[kRegisters];
  for (std::size_t i = 0; i < kRegisters; ++i) {
    mirrors[i] = mirrorAt(i * kLanes, mirror);
    sums[i] = 0;
  }
  for (std::size_t at = 0; at < floats; at += kWorldStride) {
    HWY_UNROLL(6)
    for (std::size_t i = 0; i < kRegisters; ++i) {
      const Real some = load(from + at + (i * kLanes));
      sums[i] = mulAdd(some, some, sums[i]);
      store(some * mirrors[i], to + at + (i * kLanes));
    }
  }
  for (std::size_t i = 1; i < kRegisters; ++i) sums[0] = sums[0] + sums[i];
  return all(sums[0] < kLargestSquare / 8);
}

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

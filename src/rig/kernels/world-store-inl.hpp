// World transforms as they are stored: a, d, c, b, x, y, the pairs that skinning multiplies points by.
//
// Posing keeps them in lanes, and writes them out once at the end. A lone puppet computes its plain bones in the stored
// form itself, by the same operations in the same order, so that it gets the bits that it would in a crowd.

#include <span>

#include "rig/pose/workspace.hpp"

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

using PairTag = hn::Half<QuadTag>;

/// From a stored transform's first four floats and its last four.
HWY_INLINE World worldOfQuads(const Quad& head, const Quad& tail) {
  return {{{head.a, head.c}, {head.d, head.b}}, {tail.c, tail.d}};
}

template <class At>
HWY_INLINE World spreadStored(const float* stored, At at) {
  return worldOfQuads(spreadQuad(stored, at), spreadQuad(stored, at + 2));
}

template <class At>
HWY_INLINE void storeWorld(const World& world, const LaneArrays& arrays, At at) {
  storeQuads({world.axes.x.x, world.axes.y.y, world.axes.x.y, world.axes.y.x}, arrays, at);
  const auto storeTwo = [&](hn::Vec<QuadTag> pairs, std::size_t lane) HWY_ATTR {
    hn::StoreU(hn::LowerHalf(PairTag(), pairs), PairTag(), placeIn(arrays, lane, at + kQuad));
    hn::StoreU(hn::UpperHalf(PairTag(), pairs), PairTag(), placeIn(arrays, lane + 1, at + kQuad));
  };
  const auto low = hn::InterleaveLower(Tag(), world.origin.x.v, world.origin.y.v),
             high = hn::InterleaveUpper(Tag(), world.origin.x.v, world.origin.y.v);
#if HWY_MAX_BYTES >= 32
  storeTwo(hn::LowerHalf(QuadTag(), low), 0);
  storeTwo(hn::LowerHalf(QuadTag(), high), 2);
  storeTwo(hn::UpperHalf(QuadTag(), low), 4);
  storeTwo(hn::UpperHalf(QuadTag(), high), 6);
#else
  storeTwo(low, 0);
  storeTwo(high, 2);
#endif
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

/// The same where the lanes of each half are alike.
HWY_INLINE void storeAlikeHalves(const World& world, float* stored, Twin at) {
#if HWY_MAX_BYTES >= 32
  const Tag tag;
  const auto pairOf = [](const Real& first, const Real& second) HWY_ATTR { return hn::OddEven(second.v, first.v); };
  const Matrix& axes = world.axes;
  const auto crosswise = pairOf(axes.x.y, axes.y.x);
  const auto join = [tag](hn::Vec<Tag> first, hn::Vec<Tag> second) HWY_ATTR {
    const hn::Repartition<double, Tag> pairs;
    return hn::BitCast(tag, hn::OddEven(hn::BitCast(pairs, second), hn::BitCast(pairs, first)));
  };
  const auto head = join(pairOf(axes.x.x, axes.y.y), crosswise), origin = pairOf(world.origin.x, world.origin.y);
  hn::StoreU(hn::LowerHalf(QuadTag(), head), QuadTag(), stored + at.low);
  hn::StoreU(hn::UpperHalf(QuadTag(), head), QuadTag(), stored + at.high);
  hn::StoreU(hn::LowerHalf(PairTag(), hn::LowerHalf(QuadTag(), origin)), PairTag(), stored + at.low + kQuad);
  hn::StoreU(hn::LowerHalf(PairTag(), hn::UpperHalf(QuadTag(), origin)), PairTag(), stored + at.high + kQuad);
#else
  storeAlike(spreadHalf<false>(world), stored + at.low);
  storeAlike(spreadHalf<true>(world), stored + at.high);
#endif
}

/// A parent's transform times a local matrix and position, with the roundings that a World in lanes has.
HWY_INLINE void placeStored(const float* parent, const float* rows, const float* position, float* placed) {
  const QuadTag tag;
  const auto axes = hn::LoadU(tag, parent);
  const auto x = hn::Per4LaneBlockShuffle<0, 2, 2, 0>(axes), y = hn::Per4LaneBlockShuffle<3, 1, 1, 3>(axes);
  const auto origin = mulAddVectors(x, hn::Set(tag, position[kX]),
                                    mulAddVectors(y, hn::Set(tag, position[kY]), spreadPair(tag, parent + kQuad)));
  hn::StoreU(mulAddVectors(x, spreadPair(tag, rows), hn::Mul(y, spreadPair(tag, rows + 2))), tag, placed);
  hn::StoreU(hn::LowerHalf(PairTag(), origin), PairTag(), placed + kQuad);
}

HWY_INLINE World withMirroredY(const World& w, Real mirror) {
  return {{{w.axes.x.x, w.axes.x.y * mirror}, {w.axes.y.x, w.axes.y.y * mirror}}, {w.origin.x, w.origin.y * mirror}};
}

// The rest write transforms out, with y multiplied by `mirror`. Each returns true only if every transform's sum of
// squares is below this.
inline constexpr float kLargestSquare = 1e30F;

/// With `Paired`, the puppets fill only half of the lanes, and two bones are written at once.
template <bool Paired>
HWY_INLINE bool storeLanes(const World* worlds, std::span<const std::uint32_t> bones, Real mirror,
                           const LaneArrays outputs) {
  Real first = 0, second = 0, third = 0;
  const auto write = [&](const World& upright, auto bone) HWY_ATTR {
    const World world = withMirroredY(upright, mirror);
    first = mulAdd(world.axes.x.x, world.axes.x.x, mulAdd(world.axes.x.y, world.axes.x.y, first));
    second = mulAdd(world.axes.y.x, world.axes.y.x, mulAdd(world.axes.y.y, world.axes.y.y, second));
    third = mulAdd(world.origin.x, world.origin.x, mulAdd(world.origin.y, world.origin.y, third));
    storeWorld(world, outputs, bone * kWorldFloats);
  };
  for (std::size_t i = 0; i < bones.size(); i += Paired ? 2 : 1) {
    const std::size_t bone = bones[i];
    if constexpr (Paired) {
      const std::size_t next = bones[std::min(i + 1, bones.size() - 1)];
      write(halves(worlds[bone], worlds[next]), Twin{bone, next});
    } else {
      write(worlds[bone], bone);
    }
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
    first = mulAddVectors(axes, axes, first);
    second = mulAddVectors(origin, origin, second);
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

// Puts one puppet's vertices in place. A register holds whole points: x, y, x, y...

#if defined(BUTAI_RIG_KERNELS_SKIN_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BUTAI_RIG_KERNELS_SKIN_INL
#undef BUTAI_RIG_KERNELS_SKIN_INL
#else
#define BUTAI_RIG_KERNELS_SKIN_INL
#endif

#include <cstring>
#include <span>

#include "rig/kernels/lanes-inl.hpp"
#include "rig/play/geometry.hpp"
#include "rig/play/pose.hpp"

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

/// Two floats, over and over.
HWY_INLINE Real spreadPair(const float* pair) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, pair, sizeof bits);
  return hn::BitCast(Tag(), hn::Set(hn::Repartition<std::uint64_t, Tag>(), bits));
}

HWY_INLINE Real swapPairs(Real points) { return hn::Reverse2(Tag(), points.v); }

struct PointMap {
  HWY_INLINE explicit PointMap(const float* world)
      : straight(spreadPair(world)), crosswise(spreadPair(world + 2)), origin(spreadPair(world + 4)) {}
  HWY_INLINE Real operator()(Real points) const {
    return mulAdd(points, straight, origin) + swapPairs(points * crosswise);
  }

  Real straight, crosswise, origin;
};

HWY_INLINE Real offsetsAt(const Deform& deform, std::size_t at) {
  return lerp(load(deform.from + at), load(deform.to + at), deform.progress);
}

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

/// Walks a weighted shape's blocks in skinning order.
template <bool Deformed>
struct BlockWalk {
  const std::uint32_t* program;
  const Term* terms;
  Deform deform;
  const float* world;
  float* output;

  /// `Count` is that of the run's terms, or 0 to take it from the run.
  template <std::uint32_t Count>
  HWY_INLINE void skinRun(BlockRun run) {
    const std::size_t count = Count != 0 ? Count : run.terms;
    for (std::uint32_t block = 0; block < run.blocks; ++block) {
      for (std::size_t first = 0; first < kBlockFloats; first += kLanes) {
        Real straight = 0, crosswise = 0;
        HWY_UNROLL(4)
        for (std::size_t i = 0; i < count; ++i) {
          const PointMap bone(world + program[i + 1]);
          const Real weights = load(&terms[i].weights[first]);
          Real points = load(&terms[i].points[first]);
          if constexpr (Deformed) points = mulAdd(offsetsAt(deform, (i * kBlockFloats) + first), weights, points);
          straight = mulAdd(points, bone.straight, straight);
          crosswise = mulAdd(points, bone.crosswise, crosswise);
          straight = mulAdd(weights, bone.origin, straight);
        }
        store(straight + swapPairs(crosswise), output + program[0] + first);
      }
      program += count + 1;
      terms += count;
      if constexpr (Deformed)
        deform = {deform.from + (count * kBlockFloats), deform.to + (count * kBlockFloats), deform.progress};
    }
  }
};

template <bool Deformed>
HWY_INLINE void skinWeighted(const Shape& shape, const Deform& deform, const float* world, float* output) {
  BlockWalk<Deformed> walk = {shape.blockProgram.data(), shape.terms.data(), deform, world, output};
  for (const BlockRun run : shape.runs) {
    switch (Deformed ? 0 : run.terms) {
      case 1:
        walk.template skinRun<1>(run);
        break;
      case 2:
        walk.template skinRun<2>(run);
        break;
      case 3:
        walk.template skinRun<3>(run);
        break;
      case 4:
        walk.template skinRun<4>(run);
        break;
      default:
        walk.template skinRun<0>(run);
        break;
    }
  }
}

HWY_INLINE void skinUnweighted(std::span<const float> points, const Deform deform, const float* world, float* output) {
  const PointMap map(world);
  if (deform.from == nullptr) {
    for (std::size_t at = 0; at < points.size(); at += kLanes) store(map(load(points.data() + at)), output + at);
  } else {
    for (std::size_t at = 0; at < points.size(); at += kLanes)
      store(map(load(points.data() + at) + offsetsAt(deform, at)), output + at);
  }
}

inline void skin(std::span<const MeshJob> meshes, std::span<const RegionJob> regions, const float* world,
                 const Deform* deforms, float* positions) {
  // What a mesh writes past its end is overwritten by the next one, or by a region.
  for (const MeshJob job : meshes) {
    const Deform deform = job.deform != kNone ? deforms[job.deform] : Deform{};
    if (!job.shape->weighted()) {
      skinUnweighted(job.shape->points, deform, world + job.world, positions + job.output);
    } else if (deform.from == nullptr) {
      skinWeighted<false>(*job.shape, deform, world, positions + job.output);
    } else {
      skinWeighted<true>(*job.shape, deform, world, positions + job.output);
    }
  }
  for (const RegionJob job : regions) {
    const PointMap map(world + job.world);
    for (std::size_t at = 0; at < kBlockFloats; at += kLanes)
      store(map(load(job.corners + at)), positions + job.output + at);
  }
}

inline Rect reachOf(std::span<const Reach> bones, const float* world) {
  const QuadTag tag;
  auto low = hn::Inf(tag), high = hn::Neg(low);
  for (const Reach bone : bones) {
    const auto axes = hn::Abs(hn::LoadU(tag, world + bone.world));
    // The upper two lanes are what counts: the origin, and the sums of each row of the matrix.
    const auto tail = hn::LoadU(tag, world + bone.world + 2);
    const auto extent = hn::Mul(hn::Reverse2(tag, hn::Add(axes, hn::Reverse(tag, axes))), hn::Set(tag, bone.radius));
    low = hn::Min(low, hn::Sub(tail, extent));
    high = hn::Max(high, hn::Add(tail, extent));
  }
  return Rect::between({hn::ExtractLane(low, 2), hn::ExtractLane(low, 3)},
                       {hn::ExtractLane(high, 2), hn::ExtractLane(high, 3)});
}

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

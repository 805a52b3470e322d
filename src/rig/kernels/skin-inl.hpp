// Puts vertices in place. A register holds whole points: x, y, x, y...

#if defined(BUTAI_RIG_KERNELS_SKIN_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BUTAI_RIG_KERNELS_SKIN_INL
#undef BUTAI_RIG_KERNELS_SKIN_INL
#else
#define BUTAI_RIG_KERNELS_SKIN_INL
#endif

#include <algorithm>
#include <cstring>
#include <span>

#include <hwy/cache_control.h>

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

/// Several puppets' positions are written in turn, which hides the pattern from the processor's own prefetching.
HWY_INLINE void fetchUpcoming(const float* upcoming, std::size_t at) {
  // The place may lie outside the array, where a pointer must not go.
  const std::uintptr_t place = reinterpret_cast<std::uintptr_t>(upcoming) + (at * sizeof(float));
  hwy::Prefetch(reinterpret_cast<const float*>(place));  // NOLINT(performance-no-int-to-ptr)
}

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

/// One register of a block of a weighted shape, as its terms are added up.
struct Pulls {
  HWY_INLINE Pulls(const float* world, Real points, Real weights)
      : straight(mulAdd(weights, spreadPair(world + 4), points * spreadPair(world))),
        crosswise(points * spreadPair(world + 2)) {}
  HWY_INLINE void add(const float* world, Real points, Real weights) {
    crosswise = mulAdd(points, spreadPair(world + 2), crosswise);
    straight = mulAdd(weights, spreadPair(world + 4), mulAdd(points, spreadPair(world), straight));
  }
  [[nodiscard]] HWY_INLINE Real total() const { return straight + swapPairs(crosswise); }

  Real straight, crosswise;
};

/// Where a walk through a weighted shape's blocks has got to.
struct BlockWalk {
  const std::uint32_t* program;
  const Term* terms;
  std::uint32_t output;

  HWY_INLINE void pass(std::size_t count) {
    program += count + 1;
    terms += count;
  }
};

/// A block's terms stay in registers while each target takes its turn.
template <std::size_t Count, bool Alone>
HWY_INLINE void skinShortBlocks(BlockWalk& walk, std::uint32_t blocks, std::span<const SkinTarget> targets) {
  for (const Term* const end = walk.terms + (blocks * Count); walk.terms != end; walk.pass(Count)) {
    for (std::size_t first = 0; first < kBlockFloats; first += kLanes) {
      Real points[Count], weights[Count];
      std::size_t bones[Count];
      HWY_UNROLL(8)
      for (std::size_t i = 0; i < Count; ++i) {
        points[i] = load(&walk.terms[i].points[first]);
        weights[i] = load(&walk.terms[i].weights[first]);
        bones[i] = walk.program[i + 1];
      }
      const std::size_t at = walk.output + walk.program[0] + first;
      for (const SkinTarget& target : targets) {
        const float* const world = target.world;
        if constexpr (!Alone) fetchUpcoming(target.upcoming, at);
        Pulls pulls(world + bones[0], points[0], weights[0]);
        HWY_UNROLL(8)
        for (std::size_t i = 1; i < Count; ++i) pulls.add(world + bones[i], points[i], weights[i]);
        store(pulls.total(), target.positions + at);
      }
    }
  }
}

/// `firstTerm` is the run's place in a deform.
template <bool Deformed>
HWY_INLINE void skinAnyBlocks(BlockWalk walk, BlockRun run, const SkinTarget target, const Deform deform,
                              std::size_t firstTerm) {
  for (std::uint32_t block = 0; block < run.blocks; ++block, walk.pass(run.terms), firstTerm += run.terms) {
    for (std::size_t first = 0; first < kBlockFloats; first += kLanes) {
      const auto pointsOf = [&](std::size_t term) HWY_ATTR {
        const Real points = load(&walk.terms[term].points[first]);
        if constexpr (!Deformed) return points;
        return mulAdd(offsetsAt(deform, ((firstTerm + term) * kBlockFloats) + first),
                      load(&walk.terms[term].weights[first]), points);
      };
      Pulls pulls(target.world + walk.program[1], pointsOf(0), load(&walk.terms[0].weights[first]));
      for (std::size_t i = 1; i < run.terms; ++i)
        pulls.add(target.world + walk.program[i + 1], pointsOf(i), load(&walk.terms[i].weights[first]));
      store(pulls.total(), target.positions + walk.output + walk.program[0] + first);
    }
  }
}

template <bool Alone>
HWY_INLINE void skinWeighted(const MeshJob& job, std::span<const SkinTarget> targets) {
  BlockWalk walk = {job.shape->blockProgram.data(), job.shape->terms.data(), job.output};
  for (const BlockRun run : job.shape->runs) {
    switch (run.terms) {
      case 1:
        skinShortBlocks<1, Alone>(walk, run.blocks, targets);
        break;
      case 2:
        skinShortBlocks<2, Alone>(walk, run.blocks, targets);
        break;
      case 3:
        skinShortBlocks<3, Alone>(walk, run.blocks, targets);
        break;
      case 4:
        skinShortBlocks<4, Alone>(walk, run.blocks, targets);
        break;
      case 5:
        skinShortBlocks<5, Alone>(walk, run.blocks, targets);
        break;
      case 6:
        skinShortBlocks<6, Alone>(walk, run.blocks, targets);
        break;
      case 7:
        skinShortBlocks<7, Alone>(walk, run.blocks, targets);
        break;
      default:
        for (const SkinTarget& target : targets) skinAnyBlocks<false>(walk, run, target, {}, 0);
        walk.program += run.blocks * (run.terms + 1);
        walk.terms += run.blocks * run.terms;
    }
  }
}

HWY_NOINLINE inline void skinDeformed(const MeshJob& job, const SkinTarget& target) {
  const Deform deform = target.deforms[job.deform];
  if (const SkinTarget lone = target; deform.from == nullptr) return skinWeighted<true>(job, {&lone, 1});
  BlockWalk walk = {job.shape->blockProgram.data(), job.shape->terms.data(), job.output};
  for (const BlockRun run : job.shape->runs) {
    skinAnyBlocks<true>(walk, run, target, deform, walk.terms - job.shape->terms.data());
    walk.program += run.blocks * (run.terms + 1);
    walk.terms += run.blocks * run.terms;
  }
}

template <bool Deformed>
HWY_INLINE void skinUnweighted(const MeshJob job, std::span<const SkinTarget> targets) {
  const float* const points = job.shape->points.data();
  const std::size_t size = job.shape->points.size();
  if (size == 0) return;
  for (const SkinTarget& target : targets) {
    const PointMap map(target.world + job.world);
    float* const output = target.positions + job.output;
    const float* const upcoming = target.upcoming;
    const Deform deform = Deformed ? target.deforms[job.deform] : Deform{};
    const auto place = [&](const auto& pointsAt) HWY_ATTR {
      std::size_t at = 0;
      do {
        fetchUpcoming(upcoming, job.output + at);
        store(map(pointsAt(at)), output + at);
      } while ((at += kLanes) != size);
    };
    if (deform.from == nullptr) {
      place([&](std::size_t at) HWY_ATTR { return load(points + at); });
    } else {
      place([&](std::size_t at) HWY_ATTR { return load(points + at) + offsetsAt(deform, at); });
    }
  }
}

HWY_INLINE bool anyDeforms(const MeshJob& job, std::span<const SkinTarget> targets) {
  if (job.deform == kNone) return false;
  for (const SkinTarget& target : targets) {
    if (target.deforms[job.deform].from != nullptr) return true;
  }
  return false;
}

template <bool Alone>
HWY_NOINLINE void skinMeshes(std::span<const MeshJob> meshes, std::span<const SkinTarget> some) {
  // A copy of a known size stays in registers.
  const SkinTarget lone = some.front();
  const std::span<const SkinTarget> targets = Alone ? std::span(&lone, 1) : some;
  for (const MeshJob& job : meshes) {
    if (!job.shape->weighted()) {
      job.deform == kNone ? skinUnweighted<false>(job, targets) : skinUnweighted<true>(job, targets);
    } else if (anyDeforms(job, targets)) {
      for (const SkinTarget& target : some) skinDeformed(job, target);
    } else {
      skinWeighted<Alone>(job, targets);
    }
  }
}

inline void skin(std::span<const MeshJob> meshes, std::span<const SkinTarget> targets) {
  // What a mesh writes past its end is overwritten by the next one, or by a region.
  targets.size() == 1 ? skinMeshes<true>(meshes, targets) : skinMeshes<false>(meshes, targets);
  for (const SkinTarget target : targets) {
    for (const RegionJob& job : target.regions) {
      const PointMap map(target.world + job.world);
      fetchUpcoming(target.upcoming, job.output);
      const float* const corners = job.corners;
      float* const output = target.positions + job.output;
      for (std::size_t at = 0; at < kBlockFloats; at += kLanes) store(map(load(corners + at)), output + at);
    }
  }
}

inline Rect boundsOf(std::span<const Vec2> points) {
  const auto* floats = reinterpret_cast<const float*>(points.data());
  const std::size_t size = 2 * points.size();
  Real low = spreadPair(floats), high = low;
  const auto widen = [&](Real some) HWY_ATTR {
    low = lesser(low, some);
    high = greater(high, some);
  };
  std::size_t at = 0;
  for (; at + kLanes <= size; at += kLanes) widen(load(floats + at));
  for (; at < size; at += 2) widen(spreadPair(floats + at));
  LaneArray lows, highs;
  store(low, lows.data());
  store(high, highs.data());
  for (std::size_t lane = 2; lane < kLanes; ++lane) {
    lows[lane % 2] = std::min(lows[lane % 2], lows[lane]);
    highs[lane % 2] = std::max(highs[lane % 2], highs[lane]);
  }
  return Rect::between({lows[0], lows[1]}, {highs[0], highs[1]});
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

// Puts vertices in place. A register holds whole points, x, y, x, y..., so results are stored with no transpose.
//
// A point times a matrix is (x, y) (a, d) + (y, x) (b, c) + origin: two multiply-adds and a swap. A weighted vertex is
// a sum of those, with the weights multiplied into the points at loading and one swap for the whole sum. Blocks of four
// vertices with the same bones form a run, and each usual count of bones has an unrolled loop.
//
// Every form adds a vertex's terms in the same order, so the bits are the same alone and together. Meshes write whole
// blocks, so they must run in the order of their outputs, and before regions.

#include <algorithm>
#include <span>

#include <hwy/cache_control.h>

#include "rig/draw/geometry.hpp"
#include "rig/pose/pose.hpp"

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

inline constexpr std::size_t kLineFloats = kCacheLine / sizeof(float);

HWY_INLINE Real swapPairs(Real points) { return hn::Reverse2(Tag(), points.v); }

/// Several puppets' positions are written in turn, which hides the pattern from the processor's own prefetching.
HWY_INLINE void fetchUpcoming(const float* upcoming, std::size_t at) {
  // The place may lie outside the array, where a pointer must not go.
  const std::uintptr_t place = reinterpret_cast<std::uintptr_t>(upcoming) + (at * sizeof(float));
  hwy::Prefetch(reinterpret_cast<const float*>(place));  // NOLINT(performance-no-int-to-ptr)
}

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

/// Where a walk through a weighted shape's runs has got to.
struct Run {
  HWY_INLINE explicit Run(const Shape& shape) : header(shape.runTable.data()), terms(shape.terms.data()) {}

  [[nodiscard]] HWY_INLINE std::size_t boneCount() const { return header[0]; }
  [[nodiscard]] HWY_INLINE std::size_t blockCount() const { return header[1]; }
  [[nodiscard]] HWY_INLINE const std::uint32_t* bones() const { return header + 2; }
  HWY_INLINE void pass() {
    terms += boneCount() * blockCount();
    header = bones() + boneCount() + blockCount();
  }

  const std::uint32_t* header;
  const Term* terms;
};

/// The bones stay in registers while each block takes its turn.
template <std::size_t Count>
HWY_INLINE void skinRunAlone(Run& run, const float* world, float* positions) {
  BoneMatrix bones[Count];
  HWY_UNROLL(8)
  for (std::size_t i = 0; i < Count; ++i) bones[i] = BoneMatrix(world + run.bones()[i]);
  const Term* terms = run.terms;
  const std::uint32_t *output = run.bones() + Count, *const end = output + run.blockCount();
  do {
    for (std::size_t first = 0; first < kBlockFloats; first += kLanes) {
      WeightedSum sum;
      HWY_UNROLL(8)
      for (std::size_t i = 0; i < Count; ++i)
        sum.add(i == 0, bones[i], load(&terms[i].points[first]), load(&terms[i].weights[first]));
      store(sum.total(), positions + *output + first);
    }
    terms += Count;
  } while (++output != end);
  run.header = end;
  run.terms = terms;
}

/// The terms of a block or two stay in registers while each target takes its turn.
template <std::size_t Count, std::size_t Blocks>
HWY_INLINE void skinBlocksTogether(const Run& run, std::size_t block, std::size_t output,
                                   std::span<const SkinTarget> targets) {
  const Term* const terms = run.terms + (block * Count);
  for (std::size_t first = 0; first < kBlockFloats; first += kLanes) {
    Real points[Blocks][Count];
    std::size_t bones[Count], places[Blocks];
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < Count; ++i) {
      bones[i] = run.bones()[i];
      for (std::size_t b = 0; b < Blocks; ++b) points[b][i] = load(&terms[(b * Count) + i].points[first]);
    }
    for (std::size_t b = 0; b < Blocks; ++b) places[b] = output + run.bones()[Count + block + b] + first;
    for (const SkinTarget& target : targets) {
      float* const positions = target.positions;
      const float *const world = target.world, *const upcoming = target.upcoming;
      WeightedSum sum[Blocks];
      HWY_UNROLL(8)
      for (std::size_t i = 0; i < Count; ++i) {
        const BoneMatrix bone(world + bones[i]);
        for (std::size_t b = 0; b < Blocks; ++b)
          sum[b].add(i == 0, bone, points[b][i], load(&terms[(b * Count) + i].weights[first]));
      }
      for (std::size_t b = 0; b < Blocks; ++b) {
        fetchUpcoming(upcoming, places[b]);
        store(sum[b].total(), positions + places[b]);
      }
    }
  }
}

/// Whichever of bones and terms is used more often stays in registers: bones for one puppet, terms for several.
template <std::size_t Count, bool Alone>
HWY_INLINE void skinRun(Run& run, std::size_t output, std::span<const SkinTarget> targets) {
  if constexpr (Alone) {
    skinRunAlone<Count>(run, targets.front().world, targets.front().positions + output);
  } else {
    const std::size_t blocks = run.blockCount();
    std::size_t block = 0;
    for (; block + 2 <= blocks; block += 2) skinBlocksTogether<Count, 2>(run, block, output, targets);
    if (block < blocks) skinBlocksTogether<Count, 1>(run, block, output, targets);
    run.pass();
  }
}

/// For deformed meshes and unusually many bones. `firstTerm` is the run's place in the deform, if there is one.
template <bool Deformed>
HWY_INLINE void skinAnyRun(const Run& run, const float* world, float* positions, const Deform deform,
                           std::size_t firstTerm) {
  const std::size_t count = run.boneCount(), blocks = run.blockCount();
  for (std::size_t block = 0; block < blocks; ++block) {
    for (std::size_t first = 0; first < kBlockFloats; first += kLanes) {
      WeightedSum sum;
      const auto add = [&](bool isFirst, std::size_t i) HWY_ATTR {
        const std::size_t term = (block * count) + i;
        const Real weights = load(&run.terms[term].weights[first]);
        Real points = load(&run.terms[term].points[first]);
        if constexpr (Deformed)
          points = mulAdd(offsetsAt(deform, ((firstTerm + term) * kBlockFloats) + first), weights, points);
        sum.add(isFirst, BoneMatrix(world + run.bones()[i]), points, weights);
      };
      add(true, 0);
      for (std::size_t i = 1; i < count; ++i) add(false, i);
      store(sum.total(), positions + run.bones()[count + block] + first);
    }
  }
}

/// The cost is about three multiply-adds for each bone of each register of vertices.
template <bool Alone>
HWY_INLINE void skinWeighted(const MeshJob& job, std::span<const SkinTarget> targets) {
  const std::size_t output = job.output;
  const Term* const end = job.shape->terms.data() + job.shape->terms.size();
  for (Run run(*job.shape); run.terms != end;) {
    const std::size_t count = run.boneCount();
    if (count == 2) {
      skinRun<2, Alone>(run, output, targets);
    } else if (count == 3) {
      skinRun<3, Alone>(run, output, targets);
    } else if (count == 1) {
      skinRun<1, Alone>(run, output, targets);
    } else if (count == 4) {
      skinRun<4, Alone>(run, output, targets);
    } else if (count == 5 && !Alone) {
      skinRun<5, false>(run, output, targets);
    } else if (count == 6 && !Alone) {
      skinRun<6, false>(run, output, targets);
    } else {
      for (const SkinTarget& target : targets) skinAnyRun<false>(run, target.world, target.positions + output, {}, 0);
      run.pass();
    }
  }
}

/// Each puppet has its own offsets, so there is nothing to share, and it is skinned by itself.
HWY_NOINLINE inline void skinDeformed(const MeshJob& job, const SkinTarget& target) {
  const Deform deform = target.deforms[job.deform];
  if (const SkinTarget lone = target; deform.from == nullptr) return skinWeighted<true>(job, {&lone, 1});
  const Term* const end = job.shape->terms.data() + job.shape->terms.size();
  for (Run run(*job.shape); run.terms != end; run.pass()) {
    skinAnyRun<true>(run, target.world, target.positions + job.output, deform, run.terms - job.shape->terms.data());
  }
}

/// Some registers of an unweighted shape's points stay where they are while each target takes its turn.
template <std::size_t Count, bool Deformed>
HWY_INLINE void skinPoints(const MeshJob job, std::size_t first, std::span<const SkinTarget> targets) {
  Real points[Count];
  HWY_UNROLL(4)
  for (std::size_t i = 0; i < Count; ++i) points[i] = load(&job.shape->points[first + (i * kLanes)]);
  const std::size_t output = job.output + first;
  for (const SkinTarget& target : targets) {
    const PointMap map(target.world + job.world);
    float* const positions = target.positions + output;
    for (std::size_t at = 0; at < Count * kLanes; at += kLineFloats) fetchUpcoming(target.upcoming, output + at);
    if (const Deform deform = Deformed ? target.deforms[job.deform] : Deform{}; deform.from != nullptr) {
      const Deform part = {deform.from + first, deform.to + first, deform.progress};
      HWY_UNROLL(4)
      for (std::size_t i = 0; i < Count; ++i)
        store(map(points[i] + offsetsAt(part, i * kLanes)), positions + (i * kLanes));
    } else {
      HWY_UNROLL(4)
      for (std::size_t i = 0; i < Count; ++i) store(map(points[i]), positions + (i * kLanes));
    }
  }
}

template <bool Deformed>
HWY_INLINE void skinUnweighted(const MeshJob job, std::span<const SkinTarget> targets) {
  const std::size_t size = job.shape->points.size();
  std::size_t first = 0;
  for (; first + (4 * kLanes) <= size; first += 4 * kLanes) skinPoints<4, Deformed>(job, first, targets);
  const std::size_t left = (size - first) / kLanes;
  if (left == 3) skinPoints<3, Deformed>(job, first, targets);
  if (left == 2) skinPoints<2, Deformed>(job, first, targets);
  if (left == 1) skinPoints<1, Deformed>(job, first, targets);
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

/// A bone's box is its origin, plus and minus its radius times the absolute row sums of its matrix. No vertex is read.
inline Rect reachOf(std::span<const Reach> bones, const float* world) {
  const QuadTag tag;
  auto low = hn::Inf(tag), high = hn::Neg(low);
  for (const Reach bone : bones) {
    const auto axes = hn::Abs(hn::LoadU(tag, world + bone.world));
    // Only the upper two lanes count.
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

// Puts vertices in place, for up to four puppets at a time that show the same meshes.
//
// Every form adds a vertex's terms in the same order, so the bits are the same alone and together. Meshes write whole
// blocks, so they must run in the order of their outputs, and before regions.

#include <algorithm>
#include <array>
#include <span>

#include <hwy/cache_control.h>

#include "rig/draw/geometry.hpp"

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

inline constexpr std::size_t kLineFloats = kCacheLine / sizeof(float);
inline constexpr std::size_t kMostTargets = 4;

/// Several puppets' positions are written in turn, which hides the pattern from the processor's own prefetching.
template <std::size_t Count>
HWY_INLINE void fetchUpcoming(const SkinTarget* targets, std::size_t at) {
  HWY_UNROLL(4)
  for (std::size_t i = 0; i < Count; ++i)
    fetchAt(reinterpret_cast<std::uintptr_t>(targets[i].upcoming) + (at * sizeof(float)));
}

template <std::size_t Count>
HWY_INLINE void skinUnweighted(const MeshJob job, const SkinTarget* targets) {
  const float *const points = job.shape->points.data(), *const end = points + job.shape->points.size();
  const auto each = [&](std::size_t i) HWY_ATTR { return PointMap(targets[i].world + job.world); };
  const PointMap maps[] = {each(0), each(1 % Count), each(2 % Count), each(3 % Count)};
  const Targets<Count> some(targets);
  std::size_t output = job.output;
  for (const float* next = points; next != end; next += kLanes, output += kLanes) {
    const Real block = load(next);
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < Count; ++i) store(maps[i](block), some.positions[i] + output);
  }
}

/// Each puppet has its own offsets. Two take their turns in one loop, if both have some.
template <std::size_t Count>
HWY_INLINE void skinUnweightedDeformed(const MeshJob job, const SkinTarget* targets) {
  const float* const points = job.shape->points.data();
  const std::size_t size = job.shape->points.size();
  if constexpr (Count > 2) {
    skinUnweightedDeformed<2>(job, targets);
    skinUnweightedDeformed<Count - 2>(job, targets + 2);
  } else {
    const Deform first = targets[0].deforms[job.deform], last = targets[Count - 1].deforms[job.deform];
    if (first.from == nullptr || last.from == nullptr) {
      if constexpr (Count == 1) {
        skinUnweighted<1>(job, targets);
      } else {
        for (std::size_t i = 0; i < Count; ++i) skinUnweightedDeformed<1>(job, targets + i);
      }
      return;
    }
    const PointMap firstMap(targets[0].world + job.world), lastMap(targets[Count - 1].world + job.world);
    float *const firstOutput = targets[0].positions + job.output, *const lastOutput =
                                                                      targets[Count - 1].positions + job.output;
    for (std::size_t at = 0; at < size; at += kLanes) {
      const Real block = load(points + at);
      store(firstMap(block + offsetsAt(first, at)), firstOutput + at);
      if constexpr (Count == 2) store(lastMap(block + offsetsAt(last, at)), lastOutput + at);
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

template <std::size_t Count>
HWY_INLINE void skinRegions(const SkinTarget* first) {
  const Targets<Count> targets(first);
  const bool fetches = first->upcoming != nullptr;
  for (const RegionJob job : first->regions) {
    if (fetches) fetchUpcoming<Count>(first, job.output);
    for (std::size_t at = 0; at < kBlockFloats; at += kLanes) {
      const Real corners = load(job.corners + at);
      HWY_UNROLL(4)
      for (std::size_t i = 0; i < Count; ++i)
        store(PointMap(targets.worlds[i] + job.world)(corners), targets.positions[i] + job.output + at);
    }
  }
}

template <std::size_t Count>
HWY_NOINLINE HWY_FLATTEN void skinTogether(std::span<const MeshJob> meshes, const SkinTarget* targets,
                                           bool withRegions) {
  const bool fetches = targets->upcoming != nullptr;
  for (const MeshJob& job : meshes) {
    // Each mesh's terms lie by themselves, and a small batch does not find them in the cache.
    if (Count < kMostTargets && &job != &meshes.back()) {
      const Shape& next = *(&job)[1].shape;
      hwy::Prefetch(next.runTable.data());
      prefetch(next.terms.data(), std::min<std::size_t>(next.terms.size(), 4) * sizeof(Term));
    }
    if (fetches) {
      for (std::size_t at = job.output, end = at + (2 * job.shape->vertexCount); at < end; at += kLineFloats)
        fetchUpcoming<Count>(targets, at);
    }
    const bool deformed = anyDeforms(job, {targets, Count});
    if (!job.shape->weighted()) {
      deformed ? skinUnweightedDeformed<Count>(job, targets) : skinUnweighted<Count>(job, targets);
    } else if (deformed) {
      for (std::size_t i = 0; i < Count; ++i) skinDeformed(job, targets + i);
    } else {
      skinWeighted<Count>(job, targets);
    }
  }
  if (!withRegions) return;
  bool same = true;
  for (std::size_t i = 1; i < Count; ++i) same = same && targets[i].regions.data() == targets->regions.data();
  if (same) return skinRegions<Count>(targets);
  for (std::size_t i = 0; i < Count; ++i) skinRegions<1>(targets + i);
}

inline void skinInFours(std::span<const MeshJob> meshes, std::span<const SkinTarget> targets, bool withRegions) {
  for (; targets.size() >= kMostTargets; targets = targets.subspan(kMostTargets))
    skinTogether<kMostTargets>(meshes, targets.data(), withRegions);
#ifdef BUTAI_SMALL_KERNELS
  for (const SkinTarget& target : targets) skinTogether<1>(meshes, &target, withRegions);
#else
  if (targets.size() == 3) skinTogether<3>(meshes, targets.data(), withRegions);
  if (targets.size() == 2) skinTogether<2>(meshes, targets.data(), withRegions);
  if (targets.size() == 1) skinTogether<1>(meshes, targets.data(), withRegions);
#endif
}

inline void skin(std::span<const MeshJob> meshes, std::span<const SkinTarget> targets) {
  skinInFours(meshes, targets, true);
}

inline void stream(const float* from, float* to, std::size_t count) {
  for (std::size_t line = 0; line < count; line += kLineFloats) {
    for (std::size_t at = 0; at < kLineFloats; at += kLanes)
      hn::Stream(load(from + line + at).v, Tag(), to + line + at);
  }
}

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

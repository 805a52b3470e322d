// Skins a weighted mesh block by block, for up to four puppets at a time.
//
// Blocks of four vertices with the same bones form a run, and each usual count of bones has an unrolled loop. So has
// each count of puppets, which keeps their addresses in registers while a block's terms serve them all.

#include <cstdint>

#include "rig/draw/geometry.hpp"

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

/// A copy of what the innermost loops need of some targets, which no store can alias.
template <std::size_t Count>
struct Targets {
  HWY_INLINE explicit Targets(const SkinTarget* first) {
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < Count; ++i) {
      worlds[i] = first[i].world;
      positions[i] = first[i].positions;
    }
  }

  const float* worlds[Count];
  float* positions[Count];
};

/// Some blocks with the same bones. See `Shape::runTable`.
struct Run {
  const std::uint32_t *bones, *outputs, *end;
  const Term* terms;
};

/// A term's points with a deform's offsets. `deform` begins at the first of `terms`.
template <bool Deformed>
HWY_INLINE Real pointsOf(const Term* terms, std::size_t term, std::size_t first, const Deform& deform) {
  const Real points = load(&terms[term].points[first]);
  if constexpr (!Deformed) return points;
  return mulAdd(offsetsAt(deform, (term * kBlockFloats) + first), load(&terms[term].weights[first]), points);
}

template <bool Deformed>
HWY_INLINE void passTerms(std::size_t count, Run& run, Deform& deform) {
  run.terms += count;
  if constexpr (Deformed) {
    deform.from += count * kBlockFloats;
    deform.to += count * kBlockFloats;
  }
}

/// For one puppet, the bones stay in registers while each block takes its turn.
template <std::size_t Bones, bool Deformed>
HWY_INLINE void skinRun(Run& run, const Targets<1>& target, Deform& deform) {
  BoneMatrix bones[Bones];
  HWY_UNROLL(4)
  for (std::size_t i = 0; i < Bones; ++i) bones[i] = BoneMatrix(target.worlds[0] + run.bones[i]);
  do {
    for (std::size_t first = 0; first < kBlockFloats; first += kLanes) {
      WeightedSum sum;
      HWY_UNROLL(4)
      for (std::size_t i = 0; i < Bones; ++i)
        sum.add(i == 0, bones[i], pointsOf<Deformed>(run.terms, i, first, deform), load(&run.terms[i].weights[first]));
      store(sum.total(), target.positions[0] + *run.outputs + first);
    }
    passTerms<Deformed>(Bones, run, deform);
  } while (++run.outputs != run.end);
}

/// For several, the terms of a block or two stay in registers while each puppet takes its turn.
template <std::size_t Bones, std::size_t Blocks, std::size_t Count>
HWY_INLINE void skinBlocks(Run& run, const Targets<Count>& targets) {
  const Term* const terms = run.terms;
  std::size_t bones[Bones], outputs[Blocks];
  HWY_UNROLL(4)
  for (std::size_t i = 0; i < Bones; ++i) bones[i] = run.bones[i];
  for (std::size_t b = 0; b < Blocks; ++b) outputs[b] = run.outputs[b];
  for (std::size_t first = 0; first < kBlockFloats; first += kLanes) {
    Real points[Blocks * Bones];
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < Blocks * Bones; ++i) points[i] = load(&terms[i].points[first]);
    HWY_UNROLL(4)
    for (std::size_t target = 0; target < Count; ++target) {
      WeightedSum sum[Blocks];
      HWY_UNROLL(4)
      for (std::size_t i = 0; i < Bones; ++i) {
        const BoneMatrix bone(targets.worlds[target] + bones[i]);
        for (std::size_t b = 0; b < Blocks; ++b)
          sum[b].add(i == 0, bone, points[(b * Bones) + i], load(&terms[(b * Bones) + i].weights[first]));
      }
      for (std::size_t b = 0; b < Blocks; ++b) store(sum[b].total(), targets.positions[target] + outputs[b] + first);
    }
  }
  run.terms += Blocks * Bones;
  run.outputs += Blocks;
}

template <std::size_t Bones, bool Deformed, std::size_t Count>
HWY_INLINE void skinRun(Run& run, const Targets<Count>& targets, Deform& /*deform*/) {
  while (run.end - run.outputs >= 2) skinBlocks<Bones, 2>(run, targets);
  if (run.outputs != run.end) skinBlocks<Bones, 1>(run, targets);
}

/// For unusually many bones.
template <bool Deformed, std::size_t Count>
HWY_INLINE void skinAnyRun(Run& run, const Targets<Count>& targets, Deform& deform) {
  const std::size_t bones = run.outputs - run.bones;
  for (; run.outputs != run.end; ++run.outputs) {
    for (std::size_t first = 0; first < kBlockFloats; first += kLanes) {
      WeightedSum sums[Count];
      const auto add = [&](bool isFirst, std::size_t i) HWY_ATTR {
        const Real weights = load(&run.terms[i].weights[first]),
                   points = pointsOf<Deformed>(run.terms, i, first, deform);
        HWY_UNROLL(4)
        for (std::size_t target = 0; target < Count; ++target)
          sums[target].add(isFirst, BoneMatrix(targets.worlds[target] + run.bones[i]), points, weights);
      };
      add(true, 0);
      for (std::size_t i = 1; i < bones; ++i) add(false, i);
      const std::size_t output = *run.outputs + first;
      HWY_UNROLL(4)
      for (std::size_t target = 0; target < Count; ++target)
        store(sums[target].total(), targets.positions[target] + output);
    }
    passTerms<Deformed>(bones, run, deform);
  }
}

/// The cost is about three multiply-adds for each bone of each register of vertices.
template <std::size_t Count, bool Deformed = false>
HWY_INLINE void skinWeighted(const MeshJob& job, const SkinTarget* first) {
  Deform deform = Deformed ? first->deforms[job.deform] : Deform{};
  Targets<Count> targets(first);
  for (float*& positions : targets.positions) positions += job.output;
  const std::uint32_t* const end = job.shape->runTable.data() + job.shape->runTable.size();
  for (Run run = {.end = job.shape->runTable.data(), .terms = job.shape->terms.data()}; run.end != end;) {
    const std::size_t bones = run.end[0], blocks = run.end[1];
    run.bones = run.end + 2;
    run.outputs = run.bones + bones;
    run.end = run.outputs + blocks;
    if (bones > 4) {
      skinAnyRun<Deformed>(run, targets, deform);
    } else if (bones <= 2) {
      bones == 2 ? skinRun<2, Deformed>(run, targets, deform) : skinRun<1, Deformed>(run, targets, deform);
    } else {
      bones == 3 ? skinRun<3, Deformed>(run, targets, deform) : skinRun<4, Deformed>(run, targets, deform);
    }
  }
}

/// Each puppet has its own offsets, so there is nothing to share, and it is skinned by itself.
HWY_NOINLINE HWY_FLATTEN inline void skinDeformed(const MeshJob& job, const SkinTarget* target) {
  target->deforms[job.deform].from != nullptr ? skinWeighted<1, true>(job, target) : skinWeighted<1>(job, target);
}

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

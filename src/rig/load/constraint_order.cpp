#include "rig/load/constraint_order.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "rig/data/sort.hpp"

namespace butai::rig {
namespace {

/// Lowest first. The last number is the constraint's place in the file, negated where later ones come first.
using ConstraintRank = std::array<std::int64_t, 3>;

/// Up to 3.2, a constraint runs as soon as its last bone is computed.
ConstraintRank rankByBone(const Constraint& constraint, std::int64_t place, Version version) {
  std::int64_t last = constraint.bones.empty() ? 0 : std::ranges::max(constraint.bones);
  // Of two that end on one bone, the first in the file counts, and so must run last.
  if (kindOf(constraint) == ConstraintKind::Ik) return {last, 0, -place};
  if (version <= k31) last = std::max<std::int64_t>(last, constraint.target);
  return {last, 1, place};
}

/// From 3.3 on: IK from the root outward, then paths, then the rest.
ConstraintRank rankByKind(const Constraint& constraint, std::int64_t place, std::span<const std::int64_t> depths) {
  if (kindOf(constraint) == ConstraintKind::Ik) return {0, depths[constraint.bones.front()], -place};
  return {kindOf(constraint) == ConstraintKind::Path ? 1 : 2, 0, place};
}

}  // namespace

void orderConstraints(std::span<ConstraintDraft> constraints, std::span<const BoneData> bones, Version version) {
  std::vector<std::int64_t> depths;
  depths.reserve(bones.size());
  for (const BoneData& bone : bones) depths.push_back(bone.parent == kNone ? 0 : depths[bone.parent] + 1);

  std::vector<ConstraintRank> ranks;
  ranks.reserve(constraints.size());
  for (const ConstraintDraft& draft : constraints) {
    const auto place = static_cast<std::int64_t>(ranks.size());
    ranks.push_back(version <= k21   ? ConstraintRank{0, 0, place}
                    : version <= k32 ? rankByBone(draft.constraint, place, version)
                                     : rankByKind(draft.constraint, place, depths));
  }
  sortBy(ranks);
  std::int32_t order = 0;
  for (const ConstraintRank& rank : ranks) constraints[static_cast<std::size_t>(std::abs(rank.back()))].order = order++;
}

}  // namespace butai::rig

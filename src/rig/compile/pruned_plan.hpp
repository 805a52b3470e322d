#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "rig/compile/plan.hpp"
#include "rig/compile/small_set.hpp"

namespace butai::rig {

struct PoseProgram;

/// A bit for each eight bones, counted round and round.
using BoneGroups = std::uint64_t;
inline constexpr BoneGroups kAllBones = ~BoneGroups{0};
[[nodiscard]] constexpr BoneGroups groupOf(std::size_t bone) { return BoneGroups{1} << (bone / kMostLanes % 64); }

/// Under the oldest schedule, IK computes its bone again even with a mix of 0.
[[nodiscard]] inline bool computesWhileIdle(const Rules& rules, const Constraint& constraint) {
  return rules.scheduling == Scheduling::FromAnimated && std::holds_alternative<IkSpec>(constraint.spec);
}

/// What it takes to pose only as far as the draw list needs. Such an update leaves a partial pose, which is completed
/// when a game asks for more. Many of a rig's bones and constraints serve only effects and props that seldom show.
struct PruningTables {
  PruningTables(const RigData& rig, const Plan& plan);

  /// False if the plan is too long, or posing twice would not give the same result as posing once.
  bool allowsPartialPoses = false;
  /// For each shape that is weighted and can be drawn, its bones.
  std::vector<SmallSet> bonesOfShapes;
  /// The constraints' mixes that can make a step idle, counted from `firstValue`. Those past the set never do.
  SmallSet mixes;
  std::uint32_t firstValue = 0, valueCount = 0;
};

/// The steps that one pose runs, and the bones whose world transforms it writes out.
struct PrunedPlan {
  std::span<const Step> steps;
  std::span<const std::uint32_t> bones;
  BoneGroups computed = kAllBones;  ///< Those that its steps compute.
  /// Whether all that is read comes from the same update, so that the world transforms need not be kept.
  bool selfContained = false;
};

/// What a partial pose must get right.
struct RequiredBones {
  SmallSet bones;  ///< Those that drawing reads.
  SmallSet mixes;  ///< Of `PruningTables::mixes`, those that are not 0.

  friend bool operator==(const RequiredBones&, const RequiredBones&) = default;
};

/// Prunes plans: one pass forward drops idle constraints, and one backward keeps the steps whose results drawing reads.
/// The required bones get the same bits as from the whole plan. It remembers the latest few results.
class PrunedPlanCache {
 public:
  void makeRoom(const RigData& rig, const Plan& plan) {
    if (steps_.size() < kRemembered * plan.steps.size()) grow(rig, plan);
  }
  /// There must be room for the program's plan. The result lasts until the next call.
  [[nodiscard]] const PrunedPlan& get(const RigData& rig, const PoseProgram& program, const RequiredBones& required);

 private:
  static constexpr std::size_t kRemembered = 32;

  struct Known {
    std::uint64_t program = 0;
    RequiredBones required;
    PrunedPlan pruned;
  };

  void grow(const RigData& rig, const Plan& plan);
  [[nodiscard]] std::size_t placeFor(const RigData& rig, const PoseProgram& program, const RequiredBones& required);

  std::array<std::uint64_t, kRemembered> hashes_ = {};
  std::array<Known, kRemembered> known_;
  std::size_t latest_ = 0, oldest_ = 0;
  std::vector<Step> steps_;
  std::vector<std::uint32_t> bones_;
};

}  // namespace butai::rig

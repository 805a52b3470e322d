#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "rig/compile/plan.hpp"
#include "rig/compile/small_set.hpp"

namespace butai::rig {

struct Program;

/// A bit for each eight bones, counted round and round.
using BoneGroups = std::uint64_t;
inline constexpr BoneGroups kAllBones = ~BoneGroups{0};
[[nodiscard]] constexpr BoneGroups groupOf(std::size_t bone) { return BoneGroups{1} << (bone / kMostLanes % 64); }

/// The steps that one pose runs, and the bones whose world transforms it writes out.
struct Route {
  std::span<const Step> steps;
  std::span<const std::uint32_t> bones;
  BoneGroups computed = kAllBones;  ///< Those that its steps compute.
  /// Whether all that is read comes from the same update, so that the world transforms need not be kept.
  bool selfContained = false;
};

/// What a draft is for.
struct Demand {
  SmallSet bones;  ///< Those that drawing reads.
  SmallSet mixes;  ///< Of `Needs::mixes`, those that are not 0.

  friend bool operator==(const Demand&, const Demand&) = default;
};

/// Finds the shortest routes that give the bits of a whole plan, and remembers the latest.
class RouteCache {
 public:
  void makeRoom(const RigData& rig, const Plan& plan) {
    if (steps_.size() < kRemembered * plan.steps.size()) grow(rig, plan);
  }
  /// There must be room for the program's plan. The route lasts until the next call.
  [[nodiscard]] const Route& routeFor(const RigData& rig, const Program& program, const Demand& demand);

 private:
  static constexpr std::size_t kRemembered = 32;

  struct Known {
    std::uint64_t program = 0;
    Demand demand;
    Route route;
  };

  void grow(const RigData& rig, const Plan& plan);
  [[nodiscard]] std::size_t placeFor(const RigData& rig, const Program& program, const Demand& demand);

  std::array<std::uint64_t, kRemembered> hashes_ = {};
  std::array<Known, kRemembered> known_;
  std::size_t latest_ = 0, oldest_ = 0;
  std::vector<Step> steps_;
  std::vector<std::uint32_t> bones_;
};

}  // namespace butai::rig

#pragma once

#include <cstdint>
#include <vector>

#include "rig/compile/plan.hpp"
#include "rig/compile/small_set.hpp"

namespace butai::rig {

/// What it takes to pose only as far as the draw list needs. Such an update leaves a draft pose, which is completed
/// when a game asks for more. Many of a rig's bones and constraints serve only effects and props that seldom show.
struct Needs {
  Needs(const RigData& rig, const Plan& plan);

  /// False if the plan is too long, or posing twice would not give the same result as posing once.
  bool allowsDrafts = false;
  /// For each shape that is weighted and can be drawn, its bones.
  std::vector<SmallSet> bonesOfShapes;
  /// The constraints' mixes that can make a step idle, counted from `firstValue`. Those past the set never do.
  SmallSet mixes;
  std::uint32_t firstValue = 0, valueCount = 0;
};

}  // namespace butai::rig

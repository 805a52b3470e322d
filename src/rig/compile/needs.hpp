#pragma once

#include <memory>
#include <span>
#include <vector>

#include "rig/compile/plan.hpp"
#include "rig/small_set.hpp"

namespace butai::rig {

/// Which of a plan's steps the draw list depends on. An update that runs only those leaves a draft pose, which is
/// completed when a game asks for more. Many of a rig's bones serve only effects and props that seldom show.
struct Needs {
  Needs(const RigData& rig, const Anatomy& anatomy, const Plan& plan);

  /// False if the plan is too long, or posing twice would not give the same result as posing once.
  bool allowsDrafts = false;
  /// Whether every world transform comes from the same update, so that a draft's need not be kept.
  bool selfContained = false;
  SmallSet skinningBones;        ///< Those whose world transforms drawing can read.
  std::vector<SmallSet> bySlot;  ///< While the slot shows anything.
};

/// The steps that one pose runs, and the bones that they finish.
struct Route {
  std::span<const Step> steps;
  std::span<const std::uint32_t> bones;
};

struct Program;

/// Remembers the latest draft's route, which the next draft nearly always shares.
class RouteCache {
 public:
  /// It lasts until the next call.
  [[nodiscard]] Route routeFor(const std::shared_ptr<const Program>& program, const SmallSet& needed);

 private:
  std::weak_ptr<const Program> program_;
  SmallSet needed_;
  Route route_;
  std::vector<Step> steps_;
  std::vector<std::uint32_t> bones_;
};

}  // namespace butai::rig

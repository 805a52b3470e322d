#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "rig/compile/clip.hpp"
#include "rig/compile/plan.hpp"

namespace butai::rig {

// What may differ from the setup pose in a bone. Posing loads no more than that.
inline constexpr std::uint8_t kMoved = 1, kReshaped = 2, kPinned = 4;

/// The part of a clip that plays under one plan: timelines of inactive bones, slots and constraints are left out.
struct Binding {
  Binding(const RigData& rig, const Plan& plan, const Clip& source);

  const Clip& clip;
  std::vector<Group> groups;
  std::vector<Discrete> attachments, otherDiscretes;
  std::vector<Discrete> plainDeforms;  ///< Those that reach one active slot, and whose keys are spread.
  std::vector<std::pair<std::uint32_t, std::uint8_t>> touchedBones;
};

}  // namespace butai::rig

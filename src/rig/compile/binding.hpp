#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "rig/compile/clip.hpp"
#include "rig/compile/plan.hpp"
#include "rig/compile/small_set.hpp"

namespace butai::rig {

using SlotSet = Bits<256>;

struct ColorGroup : Group {
  SlotSet slots;  ///< Those whose colours it keys.
};

/// A deform timeline that reaches one active slot, and whose keys are spread.
struct PlainDeform {
  Discrete timeline;
  std::uint32_t place = 0;  ///< Among a pose's deforms.
  /// Null for the time before the first key, then each key's offsets, and the last one's again.
  std::vector<const float*> offsets;
};

/// A bit for each of a binding's plain deforms.
using DeformBits = std::uint64_t;

/// A span of a clip's time in which no discrete timeline changes and no event or physics reset lies, but at its start.
struct KeyInterval {
  float start = 0;
  std::uint32_t flagChanges = 0;  ///< How many times IK flags and inherit modes have changed up to it.
};

/// The part of a clip that plays under one plan: timelines of inactive bones, slots and constraints are left out.
struct Binding {
  Binding(const RigData& rig, const Plan& plan, const Clip& source, std::uint64_t number);

  const Clip& clip;
  const std::uint64_t serial;  ///< No other binding of the rig ever has it, and it is not 0.
  std::vector<Group> groups;
  std::size_t boneGroups = 0;  ///< Those of bones come first.
  std::vector<ColorGroup> colorGroups;
  std::vector<std::uint32_t> colorLines;  ///< A value in each cache line that those, and packing them, touch.
  std::vector<Discrete> attachments, otherDiscretes;
  std::vector<PlainDeform> plainDeforms;
  std::vector<std::uint8_t> touched;  ///< For each bone.

  /// Whether, played alone, it gives a pose that follows from the time. See SingleClip.
  bool allowsSingleClip = false;
  bool keysInheritance = false;
  /// From minus infinity, and with a last one at infinity. Empty if slots can change at any time.
  std::vector<KeyInterval> intervals;
};

}  // namespace butai::rig

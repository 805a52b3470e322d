#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "rig/compile/clip.hpp"
#include "rig/compile/plan.hpp"
#include "rig/compile/small_set.hpp"

namespace butai::rig {

// What may differ from the setup pose in a bone. Posing loads no more than that.
inline constexpr std::uint8_t kMoved = 1, kReshaped = 2, kPinned = 4;

/// Posing joins the `touched` bytes of a batch this many at a time.
inline constexpr std::size_t kTouchedStride = 16;
[[nodiscard]] inline std::size_t touchedSize(const RigData& rig) {
  return (rig.bones.size() + kTouchedStride - 1) / kTouchedStride * kTouchedStride;
}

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
  std::vector<ColorGroup> colorGroups;
  std::vector<Discrete> attachments, otherDiscretes;
  std::vector<PlainDeform> plainDeforms;
  std::vector<std::uint8_t> touched;  ///< For each bone.

  /// Whether, played alone, it gives a pose that follows from the time. See SingleClip.
  bool allowsSingleClip = false;
  /// From minus infinity, and with a last one at infinity. Empty if slots can change at any time.
  std::vector<KeyInterval> intervals;
};

}  // namespace butai::rig

#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "rig/pose/pose.hpp"

namespace butai::rig {

struct PuppetState;
struct Workspace;

/// What a timeline mixes from, and so what it does before its first key.
enum class Origin : std::uint8_t {
  Setup,    ///< The setup value, which it snaps to.
  First,    ///< The present value, which it moves toward the setup one.
  Current,  ///< The present value, which it leaves alone.
};

/// A timeline's part in a mix: an Origin in the low bits, and above them which of the entry's weights it gets.
using MixRole = std::uint8_t;
inline constexpr int kOriginBits = 2;
inline constexpr MixRole kOriginMask = (1U << kOriginBits) - 1;

/// A weight's number: one of these two, or else the place in the stack of the entry that ends the hold.
inline constexpr MixRole kFading = 0, kHeld = 1;
inline constexpr std::size_t kDeepestStack = 64;

/// One clip at one moment, and how to lay it over a pose.
struct ClipBlend {
  float time = 0;
  /// Every continuous timeline is at full weight and gives the setup value before its first key.
  bool overwrites = false;
  bool discreteOnly = false;  ///< Continuous timelines are left out.
  bool adds = false;
  bool fadingOut = false;
  bool heldUntil = false;  ///< Whether some role has a weight past kHeld.
  /// A role's origin counts as Setup if it is below the first, as First if below the second, and else as Current.
  std::uint8_t setupBelow = 1, firstBelow = 2;
  const float* weights = nullptr;
  const MixRole* timelineRoles = nullptr;  ///< Both null if every role is 0.
  const MixRole* channelRoles = nullptr;
  /// For each group of rotations, eight arcs and eight differences. Null if rotations mix as plain numbers.
  float* arcs = nullptr;

  /// Which version's rules decide what a slot shows. See apply_clip.cpp.
  enum class Attachments : std::uint8_t { Plain, Provisional, ProvisionalOnTrack, Compensated };
  Attachments attachments = Attachments::Plain;
  Origin trackOrigin = Origin::First;  ///< For ProvisionalOnTrack.
  bool playsAttachments = true, playsDrawOrder = true;
  float attachmentAlpha = 0;

  [[nodiscard]] MixRole roleOf(std::uint32_t timeline) const {
    return timelineRoles != nullptr ? timelineRoles[timeline] : 0;
  }
  [[nodiscard]] float weightOf(MixRole role) const { return weights[role >> kOriginBits]; }
  [[nodiscard]] Origin originOf(MixRole role) const {
    const int origin = role & kOriginMask;
    return origin < setupBelow ? Origin::Setup : origin < firstBelow ? Origin::First : Origin::Current;
  }
  /// Gives all timelines one origin, whatever their roles.
  void forceOrigin(Origin origin) {
    setupBelow = origin == Origin::Setup ? 3 : 0;
    firstBelow = origin == Origin::Current ? 0 : 3;
  }
  void overwrite(const Rules& rules) {
    overwrites = true;
    forceOrigin(rules.compensatedMixing || rules.fullAlphaStartsFromSetup ? Origin::Setup : Origin::First);
  }
  /// Whether a timeline of a fading entry is left out because it lies over another and is past its threshold.
  [[nodiscard]] bool skips(Keyed type, MixRole role, const Rules& rules) const {
    if (!fadingOut || role != static_cast<MixRole>(Origin::Current)) return false;
    return type == Keyed::DrawOrder
               ? !playsDrawOrder
               : type == Keyed::Attachment && !rules.attachmentsCanBeProvisional && !playsAttachments;
  }
};

/// The latest float that is not after a time, so that comparing it with a key's is the same as comparing the time.
[[nodiscard]] inline float sampleTime(double time) {
  time = time > -kLongestTime ? std::min<double>(time, kLongestTime) : -kLongestTime;
  const auto nearest = static_cast<float>(time);
  if (nearest <= time) return nearest;
  // The float just below. A zero here is a negative one.
  return std::bit_cast<float>(std::bit_cast<std::int32_t>(nearest) + (nearest > 0 ? -1 : 1));
}

/// Applies everything of a clip but its events and physics resets. `to` is the pose's own, or a SingleClipPose.
/// If the clip overwrites, it returns the plain deforms whose meshes are shown.
DeformBits applyClip(const Binding& binding, const ClipBlend& blend, PuppetState& puppet, Pose& pose, Destination to,
                     Workspace& workspace);

/// Shows the setup attachment in each slot that only fading animations have keyed since the last call.
void restoreProvisionalSlots(PuppetState& puppet, Workspace& workspace);

}  // namespace butai::rig

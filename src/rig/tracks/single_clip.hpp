#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rig/pose/pose.hpp"
#include "rig/tracks/clip_blend.hpp"

namespace butai::rig {

/// While one clip plays alone over the setup pose, the bones and deforms follow from its time. An update then samples
/// them into the workspace and leaves the puppet's own arrays behind, which a large crowd would fetch from main memory.
/// Slots' attachments, colours and order stay up to date.
struct SingleClip {
  const Binding* binding = nullptr;  ///< Null while the puppet's own arrays hold its pose.
  DeformBits shownDeforms = 0;
  float time = 0;
  /// The KeyInterval that the slots were last brought to.
  float start = 0, end = 0;
  std::uint32_t flagChanges = 0;
  float steadyUntil = 0;   ///< The interval's end, or the clip's if that comes first.
  std::int32_t entry = 0;  ///< The one that last played it.
};

/// The pose of the single-clip puppet in one lane. What its clip does not key is as in the setup pose.
struct SingleClipPose {
  std::vector<float> values, lookups;
  std::vector<Deform> deforms;
  DeformBits shownDeforms = 0;
  std::uint64_t serial = 0;  ///< Of the binding that last wrote here.
  std::uint32_t flagChanges = 0;
  bool due = false;  ///< It waits for `sampleSingleClips`.

  /// Whether all that a puppet needs here is its continuous timelines sampled.
  [[nodiscard]] bool suits(const SingleClip& singleClip) const {
    return serial == singleClip.binding->serial && flagChanges == singleClip.flagChanges;
  }
};

/// Applies a clip that plays alone, as a SingleClip if the puppet can. Without a `lane` it cannot.
void applySingleClip(const Binding& binding, float time, PuppetState& puppet, SingleClipPose* lane,
                     Workspace& workspace);

/// Finishes the poses that are `due` in a batch. Neighbours that play the same clip are sampled together.
void sampleSingleClips(std::span<PuppetState* const> puppets, Workspace& workspace);

/// Brings the puppet's own arrays up to date.
void endSingleClip(PuppetState& puppet, Workspace& workspace);
/// The same for a game that is about to read or edit them, and will likely do so again.
void interruptSingleClip(PuppetState& puppet);

}  // namespace butai::rig

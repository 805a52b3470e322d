#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "butai/rig/puppet.hpp"

namespace butai::tool {

struct TrackSetup {
  std::string animation;  ///< Empty for none.
  bool loop = true;
  bool additive = false;
  float alpha = 1;
  float mix = 0.15F;  ///< The length of the fade to another animation.
};

/// What a rig wears and plays. It goes by names, so it outlasts a reload, and an export can repeat what a viewer shows.
/// Names that the rig lacks are passed over.
struct RigSetup {
  std::vector<std::string> skins;
  std::vector<TrackSetup> tracks = {TrackSetup{}};
  std::set<std::string> hiddenSlots;
  std::map<std::string, std::string> swappedSlots;  ///< From a slot to the key of what it shows.

  /// Puts on the skins, hides slots, and shows the others as they are set up.
  void applySkins(Puppet& puppet) const;
  /// Starts a track's animation, or empties the track.
  void startTrack(Puppet& puppet, std::size_t track, Seconds mix) const;
  /// Call these around each update.
  void beforeUpdate(Puppet& puppet) const;
  void afterUpdate(Puppet& puppet) const;

  /// The length of the longest animation that plays.
  [[nodiscard]] Seconds duration(const Rig& rig) const;
  /// The box, with y down, around all that shows from the start until `end`.
  [[nodiscard]] Rect bounds(const Rig& rig, Seconds end) const;
};

/// The keys of what a slot can show in the skins that a puppet wears.
[[nodiscard]] std::set<std::string> attachmentKeys(const Puppet& puppet, std::size_t slot);

/// The animation that best shows a rig off: a gait if it has one, or else the first that moves.
[[nodiscard]] std::optional<std::size_t> defaultAnimation(const Rig& rig);

/// The first skin that shows the most parts, or none if no skin adds any. Many rigs are blank without one.
[[nodiscard]] std::optional<std::size_t> fullestSkin(const Rig& rig);

}  // namespace butai::tool

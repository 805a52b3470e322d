#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "rig/data/rig_data.hpp"

namespace butai::rig {

/// Channels are sampled eight at a time.
inline constexpr std::size_t kGroupChannels = 8;
using GroupFloats = std::array<float, kGroupChannels>;

/// A span of time over which all of a group's channels are straight.
struct alignas(64) Row {
  GroupFloats values;
  GroupFloats slopes;
};

/// How a channel combines with the pose below it.
enum class Mixing : std::uint8_t { Rotate, Offset, Scale, Absolute, AddableAbsolute, Color, ClampedColor, Lookup };

[[nodiscard]] inline bool keysColors(Mixing mixing) {
  return mixing == Mixing::Color || mixing == Mixing::ClampedColor;
}
[[nodiscard]] inline bool keysBones(Mixing mixing) { return mixing <= Mixing::Scale; }

/// Eight channels whose breakpoints are merged. A row holds what the pose would be at full weight: the keyed value
/// combined with the setup one, or that alone before the first key.
struct Group {
  std::array<std::uint32_t, kGroupChannels> targets;  ///< Places among a pose's values.
  std::uint32_t number;                               ///< Its place in the clip. Rotations come first.
  Mixing mixing;
  std::uint8_t usedChannels;  ///< A bit for each that is written.
};

/// One search finds the rows of this many groups.
inline constexpr std::size_t kSearchGroups = 8;

/// A span of time over which each of a search's groups stays in one row.
struct alignas(64) RowSet {
  std::array<std::uint32_t, kSearchGroups> rows;  ///< Places among the clip's.
  std::array<float, kSearchGroups> starts;        ///< The rows' times.
};

struct RowSearch {
  const std::uint32_t* cells;  ///< For each cell of a grid over time, a set at or before it.
  const float* starts;         ///< Each set's time, then eight infinities.
  const RowSet* sets;
  std::uint32_t cellShift;
};

/// What mixing needs to know of a group besides its rows.
struct alignas(32) GroupKeys {
  GroupFloats setup, firstTime, lastTime;
};

/// A timeline that picks a key rather than blends numbers. Its key's number is sampled like any other channel.
struct Discrete {
  Keyed type = Keyed::Attachment;
  std::int32_t target = kNone, subject = kNone;
  std::uint32_t timeline = 0;
  std::uint32_t keyLookup = 0, progressLookup = 0;
  std::span<const Key> keys;
};

/// What tracks need to know of a timeline to tell when two animations drive the same thing.
struct TimelineTargets {
  std::uint32_t firstProperty = 0, propertyCount = 0;
  Keyed type = Keyed::Rotate;
  bool instant = false;
  bool addable = false;
};

/// An animation compiled for playing.
struct Clip {
  const Animation* source = nullptr;
  std::vector<Group> groups;
  std::uint32_t lookupGroups = 0;  ///< They are numbered after the others.
  std::vector<RowSearch> searches;
  std::vector<Row> rows;
  float cellsPerSecond = 0, lastCell = 0;
  std::vector<GroupKeys> groupKeys;
  std::vector<std::uint32_t> channelTimelines;
  std::uint32_t rotateGroups = 0;
  /// Whether a rotation at full weight depends on the angle before it, in a way that can show.
  bool countsTurns = false;

  std::vector<Discrete> discretes;
  std::span<const Key> eventKeys;
  std::vector<const Timeline*> physicsResets;
  /// Each deform key's offsets as skinning wants them. Empty if that would take far more memory than the file did.
  std::vector<const float*> deformKeys;

  std::vector<TimelineTargets> timelineTargets;  ///< For each timeline.
  std::vector<std::uint32_t> properties;

  // What the pointers above point into.
  std::vector<RowSet> rowSets;
  std::vector<float> setStarts, deformOffsets;
  std::vector<std::uint32_t> cells;

  /// Of the finest grid. A time that is not a number gives the first.
  [[nodiscard]] std::uint32_t cellAt(float time) const {
    return static_cast<std::uint32_t>(std::min(std::max(0.0F, time * cellsPerSecond), lastCell));
  }
  /// The slow way to one channel's value.
  [[nodiscard]] double valueAt(const Group& group, std::size_t channel, float time) const;
  [[nodiscard]] std::span<const std::uint32_t> propertiesOf(const TimelineTargets& targets) const {
    return {properties.data() + targets.firstProperty, targets.propertyCount};
  }
};

[[nodiscard]] std::unique_ptr<Clip> compileClip(const RigData& rig, const Animation& animation);

/// Fills in a clip's `timelineTargets` and `properties`.
void listTimelineTargets(const RigData& rig, Clip& clip);
/// One more than the highest property number.
[[nodiscard]] std::size_t propertyCount(const RigData& rig);
[[nodiscard]] std::uint32_t drawOrderProperty(const RigData& rig);

}  // namespace butai::rig

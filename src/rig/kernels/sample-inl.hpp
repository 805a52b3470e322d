// Samples a clip at one time, eight channels to a group.
//
// Within a row every channel is a straight line, so a sample is one multiply-add, whatever curves the animator drew,
// and one search finds the rows of eight groups. Nothing is remembered between samples: a jump in time costs no more
// than a step.

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include <hwy/cache_control.h>

#include "rig/kernels/kernels.hpp"
#include "rig/pose/pose.hpp"
#include "rig/pose/workspace.hpp"

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

/// A group's row, and how far into it the time is.
struct RowCursor {
  const Row* row;
  float elapsed;

  [[nodiscard]] HWY_INLINE Real value(std::size_t first) const {
    return mulAdd(load(&row->slopes[first]), elapsed, load(&row->values[first]));
  }
};

/// One moment of a clip. Its tables are seldom in the nearest cache, so it goes in steps that each fetch for the next:
/// making it finds the sets of rows, `findRows` reads those, and only then are the rows read.
class Sampler {
 public:
  Sampler() = default;
  /// Each lane has its own room in the workspace.
  HWY_INLINE Sampler(const Clip& clip, float time, Workspace& workspace, std::size_t lane = 0)
      : rows_(clip.rows.data()) {
    const std::size_t room = clip.searches.size() * kSearchGroups;
    if (lane == 0 && workspace.rowNumbers.size() < kMostLanes * room) workspace.makeRoomForRows(room);
    std::uint32_t* numbers = numbers_ = workspace.rowNumbers.data() + (lane * room);
    elapsed_ = workspace.rowElapsed.data() + (lane * room);
    const std::uint32_t cell = clip.cellAt(time);
    for (const RowSearch& search : clip.searches) {
      const std::size_t set = find(search, cell, time);
      hwy::Prefetch(search.sets + set);
      *std::exchange(numbers, numbers + kSearchGroups) = static_cast<std::uint32_t>(set);
    }
  }

  HWY_INLINE void findRows(const Clip& clip, float time) const {
    std::uint32_t* numbers = numbers_;
    float* elapsed = elapsed_;
    const Row* const rows = rows_;
    for (const RowSearch& search : clip.searches) {
      const RowSet& set = search.sets[*numbers];
      HWY_UNROLL(8)
      for (const std::uint32_t row : set.rows) hwy::Prefetch(rows + row);
      std::memcpy(numbers, set.rows.data(), sizeof set.rows);
      for (std::size_t first = 0; first < kSearchGroups; first += kLanes)
        store(time - load(&set.starts[first]), elapsed + first);
      numbers += kSearchGroups;
      elapsed += kSearchGroups;
    }
  }

  [[nodiscard]] HWY_INLINE RowCursor at(std::size_t group) const { return {rows_ + numbers_[group], elapsed_[group]}; }

 private:
  /// The grid gives a set at or before the time, and counting the later starts that have passed gives the right one.
  /// That is nearly always one comparison. The infinities that end `starts` stop the search.
  static HWY_INLINE std::size_t find(const RowSearch& search, std::uint32_t cell, float time) {
    std::size_t set = search.cells[cell >> search.cellShift];
    for (std::size_t passed = kLanes; passed == kLanes; set += passed)
      passed = hn::CountTrue(Tag(), (load(search.starts + set + 1) <= time).m);
    return set;
  }

  const Row* rows_;
  std::uint32_t* numbers_;
  float* elapsed_;
};

HWY_INLINE void storeChannels(const RowCursor& cursor, float* channels) {
  for (std::size_t first = 0; first < kGroupChannels; first += kLanes) store(cursor.value(first), channels + first);
}

/// Writes each discrete timeline's key number, which is -1 before its first key, and each deform's progress.
HWY_INLINE void sampleLookups(const Clip& clip, const Sampler sampler, float* lookups) {
  for (std::size_t group = clip.groups.size(), end = group + clip.lookupGroups; group < end; ++group)
    storeChannels(sampler.at(group), std::exchange(lookups, lookups + kGroupChannels));
}

/// Channels that are not in use aim at the rig's spare value, so all can be written with no mask.
template <class Place>
HWY_INLINE void scatter(Real results, const Place* targets, float* HWY_RESTRICT values) {
  LaneArray lanes;
  store(results, lanes.data());
  HWY_UNROLL(8)
  for (std::size_t i = 0; i < kLanes; ++i) values[targets[i]] = lanes[i];
}

/// Plain loads beat the gather instruction on AMD's processors, and on Intel's with recent microcode.
HWY_INLINE Real gather(const float* values, const std::uint32_t* targets) {
  const auto quadAt = [values](const std::uint32_t* at) HWY_ATTR {
    return hn::Dup128VecFromValues(QuadTag(), values[at[0]], values[at[1]], values[at[2]], values[at[3]]);
  };
#if HWY_MAX_BYTES >= 32
  return hn::Combine(Tag(), quadAt(targets + kQuad), quadAt(targets));
#else
  return quadAt(targets);
#endif
}

/// Most colour keys hold one value for long, so the draw list hears only of real changes.
HWY_INLINE void write(Real results, const ColorGroup& group, std::size_t first, Pose& pose) {
  const std::uint32_t* const targets = &group.targets[first];
  float* const values = pose.values.data();
  if ((bitsOf(results != gather(values, targets)) & (group.usedChannels >> first)) == 0) return;
  scatter(results, targets, values);
  pose.colorsChanged = true;
  pose.changedColors |= group.slots;
}

HWY_INLINE void write(Real results, const Group& group, std::size_t first, float* values) {
  scatter(results, &group.targets[first], values);
}

HWY_INLINE void overwriteGroup(const Group& group, const RowCursor& cursor, float* values) {
  for (std::size_t first = 0; first < kGroupChannels; first += kLanes) write(cursor.value(first), group, first, values);
}

HWY_INLINE void overwriteGroup(const ColorGroup& group, const RowCursor& cursor, Pose& pose) {
  for (std::size_t first = 0; first < kGroupChannels; first += kLanes) {
    const Real goal = cursor.value(first);
    write(group.mixing == Mixing::ClampedColor ? clamp(goal, 0, 1) : goal, group, first, pose);
  }
}

inline void lookUp(const Clip& clip, float time, Workspace& workspace) {
  const Sampler sampler(clip, time, workspace);
  sampler.findRows(clip, time);
  sampleLookups(clip, sampler, workspace.lookups.data());
}

/// A clip at full weight. Rows hold the setup value before a channel's first key, so nothing here tests for that.
inline void overwrite(const Binding& binding, float time, Pose& pose, float* values, Workspace& workspace) {
  const Sampler sampler(binding.clip, time, workspace);
  sampler.findRows(binding.clip, time);
  sampleLookups(binding.clip, sampler, workspace.lookups.data());
  for (const Group& group : binding.groups) overwriteGroup(group, sampler.at(group.number), values);
  for (const ColorGroup& group : binding.colorGroups) overwriteGroup(group, sampler.at(group.number), pose);
}

/// Transposes a group's samples for a full batch, so that each channel is one register, as posing wants it.
HWY_INLINE void sampleIntoLanes(const Group& group, const Sampler firstLane, std::size_t room, float* laneValues) {
  const auto write = [&](const Quad& rows, std::size_t first) HWY_ATTR {
    const Quad channels = transposed(rows);
    const auto placeOf = [&](std::size_t i) { return laneValues + (group.targets[first + i] * kMostLanes); };
    store(channels.a, placeOf(0));
    store(channels.b, placeOf(1));
    store(channels.c, placeOf(2));
    store(channels.d, placeOf(3));
  };
  const auto valueOf = [&](std::size_t lane, std::size_t first)
                           HWY_ATTR { return firstLane.at(group.number + (lane * room)).value(first); };
  const auto quadOf = [&](std::size_t lane, std::size_t first) HWY_ATTR -> Quad {
    return {valueOf(lane, first), valueOf(lane + 1, first), valueOf(lane + 2, first), valueOf(lane + 3, first)};
  };
#if HWY_MAX_BYTES >= 32
  const Quad low = quadOf(0, 0), high = quadOf(kQuad, 0);
  const auto lower = [](Real a, Real b) HWY_ATTR { return hn::ConcatLowerLower(Tag(), b.v, a.v); };
  const auto upper = [](Real a, Real b) HWY_ATTR { return hn::ConcatUpperUpper(Tag(), b.v, a.v); };
  write({lower(low.a, high.a), lower(low.b, high.b), lower(low.c, high.c), lower(low.d, high.d)}, 0);
  write({upper(low.a, high.a), upper(low.b, high.b), upper(low.c, high.c), upper(low.d, high.d)}, kQuad);
#else
  for (std::size_t first = 0; first < kGroupChannels; first += kQuad) write(quadOf(0, first), first);
#endif
}

/// Gives each puppet the bits that `overwrite` would, and then points its shown deforms at their two keys.
HWY_FLATTEN inline void overwriteTogether(const Binding& binding, std::span<const SampleTarget> puppets,
                                          DeformBits anyShown, Workspace& workspace) {
  std::array<Sampler, kLanes> samplers;
  for (std::size_t i = 0; i < puppets.size(); ++i) samplers[i] = Sampler(binding.clip, puppets[i].time, workspace, i);
  for (std::size_t i = 0; i < puppets.size(); ++i) samplers[i].findRows(binding.clip, puppets[i].time);
  std::span<const Group> groups = binding.groups;
  if (workspace.bonesInLanes) {
    auto* const laneValues = reinterpret_cast<float*>(workspace.laneValues.data());
    for (const Group& group : groups.first(binding.boneGroups))
      sampleIntoLanes(group, samplers[0], binding.clip.searches.size() * kSearchGroups, laneValues);
    groups = groups.subspan(binding.boneGroups);
  }
  for (std::size_t i = 0; i < puppets.size() && (!groups.empty() || !binding.colorGroups.empty() || anyShown != 0);
       ++i) {
    const Sampler sampler = samplers[i];
    float* const values = puppets[i].values;
    for (const Group& group : groups) overwriteGroup(group, sampler.at(group.number), values);
    for (const ColorGroup& group : binding.colorGroups)
      overwriteGroup(group, sampler.at(group.number), *puppets[i].pose);
    if (anyShown != 0) sampleLookups(binding.clip, sampler, puppets[i].lookups);
  }
  for (DeformBits left = anyShown; left != 0; left &= left - 1) {
    const int number = std::countr_zero(left);
    const PlainDeform& timeline = binding.plainDeforms[number];
    const DeformLookup lookup(timeline);
    const std::size_t place = timeline.place;
    for (const SampleTarget& puppet : puppets) {
      if ((puppet.shownDeforms >> number & 1U) != 0) puppet.deforms[place] = lookup.deformAt(puppet.lookups);
    }
  }
}

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

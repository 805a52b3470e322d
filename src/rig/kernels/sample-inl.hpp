// Samples a clip at one time, eight channels to a group.
//
// Within a row every channel is a straight line, so a sample is one search for the row and one multiply-add, whatever
// curves the animator drew. Nothing is remembered between samples: a jump in time costs no more than a step.

#include <algorithm>
#include <bit>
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

HWY_INLINE std::uint32_t cellAt(const Clip& clip, float time) {
  return static_cast<std::uint32_t>(std::clamp(time * clip.cellsPerSecond, 0.0F, clip.lastCell));
}

/// A copy of what finds a group's rows, which no store can alias.
struct Search {
  HWY_INLINE explicit Search(const Group& group)
      : cells(group.cells), starts(group.starts), rows(group.rows), shift(group.cellShift) {}

  /// The grid gives a row at or before the time, and counting the later starts that have passed gives the right one.
  /// That is nearly always one comparison. The infinities that end `starts` stop the search.
  [[nodiscard]] HWY_INLINE RowCursor find(std::uint32_t cell, float time) const {
    std::size_t row = cells[cell >> shift];
    for (std::size_t passed = kLanes; passed == kLanes; row += passed) {
      passed = hn::CountTrue(Tag(), (load(starts + row + 1) <= time).m);
    }
    hwy::Prefetch(rows + row);
    return {rows + row, time - starts[row]};
  }

  const std::uint32_t* cells;
  const float* starts;
  const Row* rows;
  unsigned shift;
};

HWY_INLINE void storeChannels(const RowCursor& cursor, float* channels) {
  for (std::size_t first = 0; first < kGroupChannels; first += kLanes) store(cursor.value(first), channels + first);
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

/// One moment of a clip.
class Sampler {
 public:
  HWY_INLINE Sampler(const Clip& clip, float time) : clip_(clip), time_(time), cell_(cellAt(clip, time)) {}

  /// Rows are seldom in the nearest cache, so many are found before the first is read.
  template <class AnyGroup, class Visit>
  HWY_INLINE void visitAll(const std::vector<AnyGroup>& groups, const Visit& visit) const {
    constexpr std::ptrdiff_t kAtOnce = 32;
    std::array<RowCursor, kAtOnce> cursors;
    for (const AnyGroup *group = groups.data(), *const end = group + groups.size(); group != end;) {
      const AnyGroup* const stop = group + std::min(end - group, kAtOnce);
      RowCursor* cursor = cursors.data();
      for (const AnyGroup* ahead = group; ahead != stop; ++ahead) *cursor++ = Search(*ahead).find(cell_, time_);
      for (cursor = cursors.data(); group != stop; ++group) visit(*group, *cursor++);
    }
  }

  /// Writes each discrete timeline's key number, which is -1 before its first key, and each deform's progress.
  HWY_INLINE void sampleLookups(float* lookups) const {
    for (const Group& group : clip_.lookupGroups) {
      storeChannels(Search(group).find(cell_, time_), lookups);
      lookups += kGroupChannels;
    }
  }

 private:
  const Clip& clip_;
  float time_;
  std::uint32_t cell_;
};

/// A clip at full weight. Rows hold the setup value before a channel's first key, so nothing here tests for that.
inline void overwrite(const Binding& binding, float time, Pose& pose, float* values, float* lookups) {
  const Sampler sampler(binding.clip, time);
  sampler.sampleLookups(lookups);
  sampler.visitAll(binding.groups,
                   [values](const Group& group, RowCursor cursor) HWY_ATTR { overwriteGroup(group, cursor, values); });
  sampler.visitAll(binding.colorGroups, [&pose](const ColorGroup& group, RowCursor cursor)
                                            HWY_ATTR { overwriteGroup(group, cursor, pose); });
}

/// Each group is read once for all puppets, and many rows are found before the first is read.
HWY_INLINE void sampleTogether(const Binding& binding, std::span<const SampleTarget> puppets, bool looksUp) {
  const std::size_t count = puppets.size();
  std::array<std::uint32_t, kMostLanes> cells;
  std::array<float, kMostLanes> times;
  for (std::size_t i = 0; i < count; ++i) {
    times[i] = puppets[i].time;
    cells[i] = cellAt(binding.clip, times[i]);
  }
  const auto visitAll = [&](const auto& list, const auto& visit) HWY_ATTR {
    constexpr std::size_t kAtOnce = 4;
    std::array<RowCursor, kAtOnce * kMostLanes> cursors;
    for (std::span groups = list; !groups.empty();) {
      const std::span some = groups.first(std::min(groups.size(), kAtOnce));
      groups = groups.subspan(some.size());
      RowCursor* cursor = cursors.data();
      for (const Group& group : some) {
        const Search search(group);
        for (std::size_t i = 0; i < count; ++i) *cursor++ = search.find(cells[i], times[i]);
      }
      cursor = cursors.data();
      for (const auto& group : some) visit(group, std::exchange(cursor, cursor + count));
    }
  };
  if (looksUp) {
    visitAll(binding.clip.lookupGroups, [&](const Group& group, const RowCursor* cursor) HWY_ATTR {
      const std::size_t at = group.number * kGroupChannels;
      for (const SampleTarget& puppet : puppets) storeChannels(*cursor++, puppet.lookups + at);
    });
  }
  visitAll(binding.groups, [&](const Group& group, const RowCursor* cursor) HWY_ATTR {
    std::array<std::size_t, kGroupChannels> targets;
    for (std::size_t i = 0; i < kGroupChannels; ++i) targets[i] = group.targets[i];
    for (const SampleTarget& puppet : puppets) {
      for (std::size_t first = 0; first < kGroupChannels; first += kLanes)
        scatter(cursor->value(first), &targets[first], puppet.values);
      ++cursor;
    }
  });
  visitAll(binding.colorGroups, [&](const ColorGroup& group, const RowCursor* cursor) HWY_ATTR {
    for (const SampleTarget& puppet : puppets) overwriteGroup(group, *cursor++, *puppet.pose);
  });
}

/// Gives each puppet the bits that `overwrite` would, and then points its shown deforms at their two keys.
inline void overwriteTogether(const Binding& binding, std::span<const SampleTarget> puppets, DeformBits anyShown) {
  if (puppets.size() == 1) {
    overwrite(binding, puppets[0].time, *puppets[0].pose, puppets[0].values, puppets[0].lookups);
  } else {
    sampleTogether(binding, puppets, anyShown != 0);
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

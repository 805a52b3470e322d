// Samples a clip eight channels at a time, and mixes it into a pose.

#if defined(BUTAI_RIG_KERNELS_SAMPLE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BUTAI_RIG_KERNELS_SAMPLE_INL
#undef BUTAI_RIG_KERNELS_SAMPLE_INL
#else
#define BUTAI_RIG_KERNELS_SAMPLE_INL
#endif

#include <algorithm>
#include <bit>
#include <utility>

#include <hwy/cache_control.h>

#include "rig/kernels/kernels.hpp"
#include "rig/kernels/plane-inl.hpp"
#include "rig/play/application.hpp"
#include "rig/play/pose.hpp"
#include "rig/play/workspace.hpp"

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

/// A group's row, and how far into it the time is.
struct Moment {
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

  [[nodiscard]] HWY_INLINE Moment find(std::uint32_t cell, float time) const {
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

HWY_INLINE void storeMoment(const Moment& moment, float* channels) {
  for (std::size_t first = 0; first < kGroupChannels; first += kLanes) store(moment.value(first), channels + first);
}

template <class Place>
HWY_INLINE void scatter(Real results, const Place* targets, float* HWY_RESTRICT values) {
  LaneArray lanes;
  store(results, lanes.data());
  HWY_UNROLL(8)
  for (std::size_t i = 0; i < kLanes; ++i) values[targets[i]] = lanes[i];
}

HWY_INLINE Real gather(const float* values, const std::uint32_t* targets) {
  return hn::GatherIndex(Tag(), values, hn::BitCast(IntTag(), hn::LoadU(hn::RebindToUnsigned<Tag>(), targets)));
}

/// Most colour keys hold one value for long, so the draw list hears only of real changes.
HWY_INLINE void writeColors(Real results, const Group& group, std::size_t first, Pose& pose) {
  const std::uint32_t* const targets = &group.targets[first];
  float* const values = pose.values.data();
  unsigned changed = bitsOf(results != gather(values, targets)) & (group.usedChannels >> first);
  if (changed == 0) return;
  scatter(results, targets, values);
  pose.colorsChanged = true;
  const unsigned dark = group.darkChannels >> first;
  for (; changed != 0; changed &= changed - 1) {
    const int lane = std::countr_zero(changed);
    pose.changedColors.add((targets[lane] / kQuad) - (dark >> lane & 1U));
  }
}

/// What the formulas of mixing start from, for one register of channels.
struct Channels {
  Real present, setup, goal;
  Real base;  ///< The setup or the present value, as the origin says.
  Real alpha;
  Mask early;  ///< Before the first key, where the goal is the setup value.
  Mask fromSetup, fromCurrent;

  [[nodiscard]] HWY_INLINE Real blended() const { return select(alpha == 1, goal, lerp(base, goal, alpha)); }
  [[nodiscard]] HWY_INLINE Real added(Real amount) const {
    return select(early, blended(), mulAdd(amount, alpha, base));
  }
};

HWY_INLINE Channels readChannels(const Group& group, const GroupKeys& keys, std::size_t first, Real goal,
                                 const Application& how, const float* values) {
  const IntTag ints;
  auto roles = hn::Zero(ints);
  if (how.channelRoles != nullptr) {
    roles = hn::PromoteTo(
        ints, hn::LoadU(hn::Rebind<Role, Tag>(), how.channelRoles + (group.number * kGroupChannels) + first));
  }
  const auto weight = hn::ShiftRight<kOriginBits>(roles);
  const auto origin = hn::And(roles, hn::Set(ints, kOriginMask));

  Channels channels;
  channels.setup = load(&keys.setup[first]);
  channels.goal = goal;
  channels.alpha = how.heldUntil ? Real(hn::GatherIndex(Tag(), how.weights, weight))
                                 : select({hn::RebindMask(Tag(), hn::Eq(weight, hn::Zero(ints)))}, how.weights[kFading],
                                          how.weights[kHeld]);
  channels.early = how.time < load(&keys.firstTime[first]);
  channels.fromSetup = {hn::RebindMask(Tag(), hn::Lt(origin, hn::Set(ints, how.setupBelow)))};
  channels.fromCurrent =
      ~Mask{hn::RebindMask(Tag(), hn::Lt(origin, hn::Set(ints, std::max(how.setupBelow, how.firstBelow))))};
  channels.present = all(channels.fromSetup) ? channels.setup : gather(values, &group.targets[first]);
  channels.base = select(channels.fromSetup, channels.setup, channels.present);
  return channels;
}

/// Only magnitudes are mixed, so that a flip never passes through zero.
HWY_INLINE Real mixScales(const Channels& c, const Application& how, const Rules& rules) {
  if (how.adds && !rules.additiveScaleKeepsSign) return c.added(c.goal - c.setup);
  Real mixed;
  if (!how.adds) {
    mixed = sign(how.fadingOut ? c.base : c.goal) * lerp(abs(c.base), abs(c.goal), c.alpha);
  } else if (how.fadingOut) {
    mixed = mulAdd((sign(c.base) * abs(c.goal)) - c.setup, c.alpha, c.base);
  } else {
    mixed = sign(c.goal) * mulAdd(abs(c.goal) - abs(c.setup), c.alpha, abs(c.base));
  }
  return select(c.early | (c.alpha == 1), how.adds ? c.added(c.goal - c.setup) : c.blended(), mixed);
}

HWY_INLINE Real turnShortWay(const Channels& c, Mask beforeLastKey, bool adds) {
  const Real keyed = c.goal - c.setup;
  const Real turn = select(c.fromSetup | (everywhere(adds) & ~c.early), select(beforeLastKey, wrapLow(keyed), keyed),
                           wrapLow(c.goal - c.present));
  // A wheel's angle grows for ever, and would lose its precision.
  constexpr float kManyTurns = 3600;
  const Real angle = mulAdd(turn, c.alpha, c.base);
  return angle - only(abs(angle) > 2 * kManyTurns, sign(angle) * kManyTurns);
}

/// The shortest way between two moving angles can change sides in mid-fade, so the arc being followed is remembered.
HWY_INLINE Real turnAlongArcs(const Channels& c, Real plain, float* memory, const Rules& rules) {
  Mask follows = (c.alpha != 1) & ~(c.early & (c.fromSetup | c.fromCurrent));
  if (rules.rotationMixWaitsForFirstKey) {
    plain = select(follows & c.early, c.present, plain);
    follows = follows & ~c.early;
  }
  if (!any(follows)) return plain;
  const Real arc = load(memory), previous = load(memory + kGroupChannels);
  const Real difference = rules.rotationMixWrapsLow ? wrapLow(c.goal - c.base) : wrapHigh(c.goal - c.base);
  const Real whole = 360 * trunc(arc / 360);
  const Mask crossed = (abs(previous) <= 90) & (sign(previous) != sign(difference));
  const Real opposed = only((difference > 0) ^ (arc >= 0), 1);
  const Real ifCrossed = rules.rotationMixWrapsLow ? only(abs(arc) > 180, 1)
                                                   : select(abs(arc - whole) > 180, 1, only(whole != 0, opposed - 1));
  const Real next =
      select(difference == 0, arc, difference + whole + (360 * select(crossed, ifCrossed, opposed) * sign(arc)));
  store(select(follows, next, arc), memory);
  store(select(follows, difference, previous), memory + kGroupChannels);
  const Real angle = mulAdd(next, c.alpha, c.base);
  return select(follows, rules.rotationKeysTakeShortWay ? wrapLow(angle) : angle, plain);
}

HWY_INLINE void mixGroup(const Group& group, const GroupKeys& keys, const Moment& moment, const Application& how,
                         const Rules& rules, Pose& pose, float* values) {
  for (std::size_t first = 0; first < kGroupChannels; first += kLanes) {
    const Channels c = readChannels(group, keys, first, moment.value(first), how, values);
    Real mixed = c.blended();
    switch (group.mixing) {
      case Mixing::Rotate:
        if (rules.rotationKeysTakeShortWay) {
          mixed = turnShortWay(c, how.time < load(&keys.lastTime[first]), how.adds);
        } else if (how.adds) {
          mixed = c.added(c.goal - c.setup);
        } else {
          // Spine rounds here even at full weight. An exact goal would keep a higher track's arc from ever closing.
          mixed = lerp(c.base, c.goal, c.alpha);
        }
        if (how.arcs != nullptr)
          mixed = turnAlongArcs(c, mixed, how.arcs + (2 * kGroupChannels * group.number) + first, rules);
        break;
      case Mixing::Offset:
        if (how.adds) mixed = c.added(c.goal - c.setup);
        break;
      case Mixing::Scale:
        mixed = mixScales(c, how, rules);
        break;
      case Mixing::AddableAbsolute:
        if (how.adds) mixed = c.added(c.goal);
        break;
      case Mixing::ClampedColor:
        mixed = clamp(mixed, 0, 1);
        break;
      default:
        break;
    }
    // With a weight far outside 0 to 1, mixing from the present value diverges.
    mixed = select(abs(mixed) < 1e20F, mixed, c.setup);
    mixed = select(c.early & c.fromCurrent, c.present, mixed);
    keysColors(group.mixing) ? writeColors(mixed, group, first, pose) : scatter(mixed, &group.targets[first], values);
  }
}

HWY_INLINE void overwriteValues(const Group& group, const Moment& moment, float* values) {
  for (std::size_t first = 0; first < kGroupChannels; first += kLanes)
    scatter(moment.value(first), &group.targets[first], values);
}

HWY_INLINE void overwriteColors(const Group& group, const Moment& moment, Pose& pose) {
  for (std::size_t first = 0; first < kGroupChannels; first += kLanes) {
    const Real goal = moment.value(first);
    writeColors(group.mixing == Mixing::ClampedColor ? clamp(goal, 0, 1) : goal, group, first, pose);
  }
}

/// One moment of a clip.
class Sampler {
 public:
  HWY_INLINE Sampler(const Clip& clip, float time) : clip_(clip), time_(time), cell_(cellAt(clip, time)) {}

  /// Rows are seldom in the nearest cache, so many are found before the first is read.
  template <class Visit>
  HWY_INLINE void visitAll(std::span<const Group> groups, const Visit& visit) const {
    constexpr std::ptrdiff_t kAtOnce = 32;
    std::array<Moment, kAtOnce> moments;
    for (const Group *group = groups.data(), *const end = group + groups.size(); group != end;) {
      const Group* const stop = group + std::min(end - group, kAtOnce);
      Moment* moment = moments.data();
      for (const Group* ahead = group; ahead != stop; ++ahead) *moment++ = Search(*ahead).find(cell_, time_);
      for (moment = moments.data(); group != stop; ++group) visit(*group, *moment++);
    }
  }

  HWY_INLINE void look(float* lookups) const {
    for (const Group& group : clip_.lookupGroups) {
      storeMoment(Search(group).find(cell_, time_), lookups);
      lookups += kGroupChannels;
    }
  }

 private:
  const Clip& clip_;
  float time_;
  std::uint32_t cell_;
};

inline void overwrite(const Binding& binding, float time, Pose& pose, float* values, float* lookups) {
  const Sampler sampler(binding.clip, time);
  sampler.look(lookups);
  sampler.visitAll(binding.groups,
                   [values](const Group& group, Moment moment) HWY_ATTR { overwriteValues(group, moment, values); });
  sampler.visitAll(binding.colorGroups,
                   [&pose](const Group& group, Moment moment) HWY_ATTR { overwriteColors(group, moment, pose); });
}

/// Each group is read once for all soloists, and many rows are found before the first is read.
HWY_INLINE void sampleTogether(const Binding& binding, std::span<const Soloist> soloists, bool looksUp) {
  const std::size_t count = soloists.size();
  std::array<std::uint32_t, kMostLanes> cells;
  std::array<float, kMostLanes> times;
  for (std::size_t i = 0; i < count; ++i) {
    times[i] = soloists[i].time;
    cells[i] = cellAt(binding.clip, times[i]);
  }
  const auto visitAll = [&](std::span<const Group> groups, const auto& visit) HWY_ATTR {
    constexpr std::size_t kAtOnce = 4;
    std::array<Moment, kAtOnce * kMostLanes> moments;
    while (!groups.empty()) {
      const std::span<const Group> some = groups.first(std::min(groups.size(), kAtOnce));
      groups = groups.subspan(some.size());
      Moment* moment = moments.data();
      for (const Group& group : some) {
        const Search search(group);
        for (std::size_t i = 0; i < count; ++i) *moment++ = search.find(cells[i], times[i]);
      }
      moment = moments.data();
      for (const Group& group : some) visit(group, std::exchange(moment, moment + count));
    }
  };
  if (looksUp) {
    visitAll(binding.clip.lookupGroups, [&](const Group& group, const Moment* moment) HWY_ATTR {
      const std::size_t at = group.number * kGroupChannels;
      for (const Soloist& soloist : soloists) storeMoment(*moment++, soloist.lookups + at);
    });
  }
  visitAll(binding.groups, [&](const Group& group, const Moment* moment) HWY_ATTR {
    std::array<std::size_t, kGroupChannels> targets;
    for (std::size_t i = 0; i < kGroupChannels; ++i) targets[i] = group.targets[i];
    for (const Soloist& soloist : soloists) {
      for (std::size_t first = 0; first < kGroupChannels; first += kLanes)
        scatter(moment->value(first), &targets[first], soloist.values);
      ++moment;
    }
  });
  visitAll(binding.colorGroups, [&](const Group& group, const Moment* moment) HWY_ATTR {
    for (const Soloist& soloist : soloists) overwriteColors(group, *moment++, *soloist.pose);
  });
}

inline void overwriteTogether(const Binding& binding, std::span<const Soloist> soloists, DeformBits anyShown) {
  if (soloists.size() == 1) {
    overwrite(binding, soloists[0].time, *soloists[0].pose, soloists[0].values, soloists[0].lookups);
  } else {
    sampleTogether(binding, soloists, anyShown != 0);
  }
  for (DeformBits left = anyShown; left != 0; left &= left - 1) {
    const int number = std::countr_zero(left);
    const PlainDeform& timeline = binding.plainDeforms[number];
    const DeformLookup lookup(timeline);
    const std::size_t place = timeline.place;
    for (const Soloist& soloist : soloists) {
      if ((soloist.shownDeforms >> number & 1U) != 0) soloist.deforms[place] = lookup.deformAt(soloist.lookups);
    }
  }
}

inline void mix(const Binding& binding, const Application& application, const Rules& rules, Pose& pose,
                float* lookups) {
  // A copy, which the stores below cannot alias.
  const Application how = application;
  float* const values = pose.values.data();
  const Sampler sampler(binding.clip, how.time);
  sampler.look(lookups);
  for (const std::vector<Group>* groups : {&binding.groups, &binding.colorGroups}) {
    sampler.visitAll(*groups, [&](const Group& group, Moment moment) HWY_ATTR {
      if (!how.overwrites || group.mixing == Mixing::Rotate) {
        mixGroup(group, binding.clip.groupKeys[group.number], moment, how, rules, pose, values);
      } else {
        keysColors(group.mixing) ? overwriteColors(group, moment, pose) : overwriteValues(group, moment, values);
      }
    });
  }
}

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

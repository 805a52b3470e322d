// Mixes a clip's samples with what a pose holds: fades, higher tracks and additive entries.
//
// Here a lane is a channel of one puppet. Its MixRole picks its weight, and whether it mixes from the setup or the
// present value. All channels of a group share one formula, and no two write the same value. It costs a gather more
// than overwriting does, unless the whole register mixes from the setup pose.

#include <algorithm>

#include "rig/tracks/clip_blend.hpp"

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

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

/// What `readChannels` needs of a ClipBlend, spread over the lanes once for all groups.
struct BlendLanes {
  HWY_INLINE explicit BlendLanes(const ClipBlend& blend)
      : time(blend.time),
        fading(blend.weights[kFading]),
        held(blend.weights[kHeld]),
        setupBelow(hn::Set(IntTag(), blend.setupBelow)),
        currentAbove(hn::Set(IntTag(), std::max(blend.setupBelow, blend.firstBelow) - 1)) {}

  Real time, fading, held;
  hn::Vec<IntTag> setupBelow, currentAbove;
};

/// Unpacks each channel's role into its weight and origin. Only a hold that ends needs more than two weights.
HWY_INLINE Channels readChannels(const Group& group, const GroupKeys& keys, std::size_t first, Real goal,
                                 const ClipBlend& blend, const BlendLanes& lanes, const float* values) {
  const IntTag ints;
  auto roles = hn::Zero(ints);
  if (blend.channelRoles != nullptr) {
    roles = hn::PromoteTo(
        ints, hn::LoadU(hn::Rebind<MixRole, Tag>(), blend.channelRoles + (group.number * kGroupChannels) + first));
  }
  const auto origin = hn::And(roles, hn::Set(ints, kOriginMask));

  Channels channels;
  channels.setup = load(&keys.setup[first]);
  channels.goal = goal;
  channels.alpha = blend.heldUntil ? Real(hn::GatherIndex(Tag(), blend.weights, hn::ShiftRight<kOriginBits>(roles)))
                                   : select({hn::RebindMask(Tag(), hn::Eq(roles, origin))}, lanes.fading, lanes.held);
  channels.early = lanes.time < load(&keys.firstTime[first]);
  channels.fromSetup = {hn::RebindMask(Tag(), hn::Lt(origin, lanes.setupBelow))};
  channels.fromCurrent = {hn::RebindMask(Tag(), hn::Gt(origin, lanes.currentAbove))};
  channels.present = all(channels.fromSetup) ? channels.setup : gather(values, &group.targets[first]);
  channels.base = select(channels.fromSetup, channels.setup, channels.present);
  return channels;
}

/// Only magnitudes are mixed, so that a flip never passes through zero.
HWY_INLINE Real mixScales(const Channels& c, const ClipBlend& blend, const Rules& rules) {
  if (blend.adds && !rules.additiveScaleKeepsSign) return c.added(c.goal - c.setup);
  Real mixed;
  if (!blend.adds) {
    mixed = sign(blend.fadingOut ? c.base : c.goal) * lerp(abs(c.base), abs(c.goal), c.alpha);
  } else if (blend.fadingOut) {
    mixed = mulAdd((sign(c.base) * abs(c.goal)) - c.setup, c.alpha, c.base);
  } else {
    mixed = sign(c.goal) * mulAdd(abs(c.goal) - abs(c.setup), c.alpha, abs(c.base));
  }
  return select(c.early | (c.alpha == 1), blend.adds ? c.added(c.goal - c.setup) : c.blended(), mixed);
}

/// For versions up to 3.8, whose rotations go on from the present angle by the short way rather than to the keyed one.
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
/// The new arc is the present difference plus the whole turns that keep it on the old one's side, unless the difference
/// has passed through zero. `memory` holds the arcs, and a group further on the last differences.
HWY_INLINE Real turnAlongArcs(const Channels& c, Real plain, float* memory, const Rules& rules) {
  Mask follows = (c.alpha != 1) & ~(c.early & (c.fromSetup | c.fromCurrent));
  if (rules.rotationMixWaitsForFirstKey) {
    plain = select(follows & c.early, c.present, plain);
    follows = follows & ~c.early;
  }
  if (!any(follows)) return plain;
  const Real arc = load(memory), previous = load(memory + kGroupChannels);
  Real difference = c.goal - c.base, next = select(difference == 0, arc, difference);
  // A short arc that stays short is just the difference.
  if (!all(~follows | ((abs(difference) < 179) & (abs(arc) <= 90) & ((arc == previous) | (previous == 0))))) {
    difference = rules.rotationMixWrapsLow ? wrapLow(difference) : wrapHigh(difference);
    const Real whole = 360 * trunc(arc / 360);
    const Mask crossed = (abs(previous) <= 90) & (sign(previous) != sign(difference));
    const Real opposed = only((difference > 0) ^ (arc >= 0), 1);
    const Real ifCrossed = rules.rotationMixWrapsLow ? only(abs(arc) > 180, 1)
                                                     : select(abs(arc - whole) > 180, 1, only(whole != 0, opposed - 1));
    next = select(difference == 0, arc, difference + whole + (360 * select(crossed, ifCrossed, opposed) * sign(arc)));
  }
  store(select(follows, next, arc), memory);
  store(select(follows, difference, previous), memory + kGroupChannels);
  const Real angle = mulAdd(next, c.alpha, c.base);
  return select(follows, rules.rotationKeysTakeShortWay ? wrapLow(angle) : angle, plain);
}

/// Mixes one group by its formula and writes it. A channel that is before its first key and mixes from the current
/// value is left as it is. `output` is what `write` takes for the kind of group.
template <class AnyGroup, class Output>
HWY_INLINE void mixGroup(const AnyGroup& group, const GroupKeys& keys, const RowCursor& cursor, const ClipBlend& blend,
                         const BlendLanes& lanes, const Rules& rules, const float* values, Output& output) {
  for (std::size_t first = 0; first < kGroupChannels; first += kLanes) {
    const Channels c = readChannels(group, keys, first, cursor.value(first), blend, lanes, values);
    Real mixed = c.blended();
    switch (group.mixing) {
      case Mixing::Rotate:
        if (rules.rotationKeysTakeShortWay) {
          mixed = turnShortWay(c, blend.time < load(&keys.lastTime[first]), blend.adds);
        } else if (blend.adds) {
          mixed = c.added(c.goal - c.setup);
        } else {
          // Spine rounds here even at full weight. An exact goal would keep a higher track's arc from ever closing.
          mixed = lerp(c.base, c.goal, c.alpha);
        }
        if (blend.arcs != nullptr)
          mixed = turnAlongArcs(c, mixed, blend.arcs + (2 * kGroupChannels * group.number) + first, rules);
        break;
      case Mixing::Offset:
        if (blend.adds) mixed = c.added(c.goal - c.setup);
        break;
      case Mixing::Scale:
        mixed = mixScales(c, blend, rules);
        break;
      case Mixing::AddableAbsolute:
        if (blend.adds) mixed = c.added(c.goal);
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
    write(mixed, group, first, output);
  }
}

HWY_INLINE bool haveBegun(const GroupKeys& keys, float time) {
  Mask begun = load(keys.firstTime.data()) <= time;
  for (std::size_t first = kLanes; first < kGroupChannels; first += kLanes)
    begun = begun & (load(&keys.firstTime[first]) <= time);
  return all(begun);
}

/// At full weight, a group whose channels have all begun is simply overwritten. Rotations never are, since they depend
/// on the present angle or keep arcs.
HWY_FLATTEN inline void mix(const Binding& binding, const ClipBlend& original, const Rules& rules, Pose& pose,
                            Workspace& workspace) {
  // A copy, which the stores below cannot alias.
  const ClipBlend blend = original;
  const BlendLanes lanes(blend);
  float* const values = pose.values.data();
  const Sampler sampler(binding.clip, blend.time, workspace);
  sampler.findRows(binding.clip, blend.time);
  sampleLookups(binding.clip, sampler, workspace.lookups.data());
  const GroupKeys* const groupKeys = binding.clip.groupKeys.data();
  const bool fullWeight = !blend.adds && !blend.heldUntil && blend.weights[kFading] == 1 && blend.weights[kHeld] == 1;
  const auto mixAll = [&](const auto& groups, auto& output) HWY_ATTR {
    for (const auto& group : groups) {
      const RowCursor cursor = sampler.at(group.number);
      const GroupKeys& keys = groupKeys[group.number];
      if (group.mixing != Mixing::Rotate && (blend.overwrites || (fullWeight && haveBegun(keys, blend.time)))) {
        overwriteGroup(group, cursor, output);
      } else {
        mixGroup(group, keys, cursor, blend, lanes, rules, values, output);
      }
    }
  };
  mixAll(binding.groups, values);
  mixAll(binding.colorGroups, pose);
}

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

// Path constraints, in two passes: find each bone's place along the curve, then move the bones there. All places are
// found before any bone moves, since the gaps depend on the bones' world scales. Each slice takes a bone.

#include <algorithm>
#include <span>

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

struct PathSettings {
  Real rotateMix;
  Pair moveMix;
  Real position, spacing;
};

/// What is worked out for each bone before any of them moves. A stop takes one slice of an array, so a load gives as
/// many stops as there are slices. A store also writes the stops after its own, so they are written in order.
class PathStops {
 public:
  enum Array : std::uint8_t { Distance, Gap, BoneLength, PointX, PointY, HeadingX, HeadingY, Count };
  static_assert(Count == kPathStopArrays);

  HWY_INLINE PathStops(const Batch& batch, std::size_t bones)
      : floats_(reinterpret_cast<float*>(batch.workspace.pathScratch.data())),
        width_(batch.slices.width),
        room_((((bones + 1) * width_ / kLanes) + 2) * kLanes) {}

  [[nodiscard]] HWY_INLINE Real get(Array array, std::size_t stop) const { return load(placeOf(array, stop)); }
  [[nodiscard]] HWY_INLINE Pair getPair(Array x, std::size_t stop) const {
    return {load(placeOf(x, stop)), load(placeOf(x, stop) + room_)};
  }
  HWY_INLINE void set(Array array, std::size_t stop, Real value) const { store(value, placeOf(array, stop)); }
  HWY_INLINE void set(Array x, std::size_t stop, Pair value) const {
    store(value.x, placeOf(x, stop));
    store(value.y, placeOf(x, stop) + room_);
  }
  /// The scratch memory that the stops leave free.
  [[nodiscard]] HWY_INLINE Real* end() const { return reinterpret_cast<Real*>(placeOf(Count, 0)); }

 private:
  [[nodiscard]] HWY_INLINE float* placeOf(Array array, std::size_t stop) const {
    return floats_ + (array * room_) + (stop * width_);
  }

  float* floats_;
  std::size_t width_, room_;
};

inline constexpr float kTinyLength = 1e-5F;
HWY_INLINE bool isTiny(float boneLength) { return boneLength < kTinyLength; }

/// The distance from a bone's sample to the next. `proportion` is what proportional spacing multiplies by.
HWY_INLINE Real gapAfter(float boneLength, Real axisLength, Real spacing, Real total, Real proportion,
                         const PathSpec& spec, const Rules& rules) {
  using enum PathSpec::Spacing;
  const bool scalesBones = spec.rotate == PathSpec::Rotate::ChainScale;
  const bool tiny = isTiny(boneLength);
  if (rules.pathGaps <= PathGaps::ScaledOnlyWithLength) {
    const bool unscaled = rules.pathGaps == PathGaps::Unscaled;
    const Real gap = spec.spacing == Percent ? spacing * total : spacing;
    if (spec.spacing != Length) return unscaled || !scalesBones ? gap : tiny ? Real(0) : gap * axisLength;
    if (unscaled) return greater(mulAdd(axisLength, boneLength, spacing), 0);
  }
  if (tiny && rules.pathGaps != PathGaps::SpacingForTinyBones && (spec.spacing != Percent || scalesBones)) return 0;
  if (spec.spacing == Percent) return spacing * total;
  if (spec.spacing == Proportional) return (tiny ? spacing : axisLength * boneLength) * proportion;
  if (tiny) return spacing;
  if (spec.spacing == Fixed) return spacing * axisLength;
  return (rules.pathGapsNeverNegative ? greater(spacing + boneLength, 0) : spacing + boneLength) * axisLength;
}

/// For a curve whose searches must be made in order, with one stop at a time.
HWY_NOINLINE inline void sampleInOrder(const Batch& batch, Curve& curve, const PathStops stops, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    const CurvePlace place = curve.placeAt<true>(batch.slices.spread(stops.get(PathStops::Distance, i), 0), true);
    stops.set(PathStops::PointX, i, place.point);
    stops.set(PathStops::HeadingX, i, place.heading);
  }
}

/// One stop for each bone, and unless bones follow the tangent one more, for the last one's tip. Returns whether it has
/// found their headings too.
HWY_INLINE bool findStops(const Batch& batch, std::span<const std::uint32_t> bones, const PathSpec spec,
                          const PathSettings& settings, const Attachment& path, Curve& curve, const PathStops stops) {
  const Rules& rules = batch.rules;
  const BoneData* const data = batch.rig.bones.data();
  const bool chains = spec.rotate != PathSpec::Rotate::Tangent;
  const std::size_t gaps = chains ? bones.size() : bones.size() - 1;
  const Real total = curve.totalLength();
  const auto axisLengthOf = [&](std::size_t i) HWY_ATTR { return length(batch.world(bones[i]).axes.x); };
  Real sum = 0;
  for (std::size_t i = 0; i < gaps && spec.spacing == PathSpec::Spacing::Proportional; ++i) {
    if (!isTiny(data[bones[i]].length)) sum = mulAdd(axisLengthOf(i), data[bones[i]].length, sum);
  }
  const Real proportion = total * select(sum > 0, settings.spacing / sum, 1 / static_cast<float>(gaps + 1));

  Real distance = spec.percentPosition ? settings.position * total : settings.position;
  if (!spec.percentPosition && path.constantSpeed && rules.fixedPathPositionFollowsLength)
    distance = distance * total * reciprocal(curve.storedLength());
  const bool even = spec.spacing == PathSpec::Spacing::Percent && rules.pathGaps >= PathGaps::NoneForTinyBones;
  Real leastGap = 1, greatestGap = 0;
  for (std::size_t i = 0; i < gaps; ++i) {
    const float boneLength = data[bones[i]].length;
    const Real gap = even && !isTiny(boneLength)
                         ? settings.spacing * total
                         : gapAfter(boneLength, axisLengthOf(i), settings.spacing, total, proportion, spec, rules);
    stops.set(PathStops::Distance, i, distance);
    stops.set(PathStops::Gap, i, gap);
    stops.set(PathStops::BoneLength, i, Real(boneLength));
    leastGap = lesser(leastGap, gap);
    greatestGap = greater(greatestGap, gap);
    distance = distance + gap;
  }
  stops.set(PathStops::Distance, gaps, distance);

  if (!all(abs(distance) < 1e30F) || !curve.keepsOrder(leastGap, greatestGap)) {
    sampleInOrder(batch, curve, stops, gaps + 1);
    return true;
  }
  const bool headed = !chains || any(leastGap == 0);
  for (std::size_t i = 0; i <= gaps; i += batch.slices.count) {
    const CurvePlace place = curve.placeAt<false>(stops.get(PathStops::Distance, i), headed);
    stops.set(PathStops::PointX, i, place.point);
    if (headed) stops.set(PathStops::HeadingX, i, place.heading);
  }
  return headed;
}

/// A bone points along the tangent or at the next stop. With `Pulls`, in a chain with no scaling or offset, bones meet
/// tip to root. Each then waits for the one before, and all slices work on the same bone.
template <bool Pulls>
HWY_NOINLINE void placeBones(Batch& batch, const Step& step, const PathSpec spec, const PathSettings& settings,
                             const PathStops stops, bool headed, Mask running) {
  const Constraint& constraint = batch.rig.constraints[step.index];
  const Slices& slices = batch.slices;
  const bool chains = Pulls || spec.rotate != PathSpec::Rotate::Tangent;
  const Mask turns = settings.rotateMix > 0,
             turnsFully = (settings.rotateMix == 1) & everywhere(spec.rotationOffset == 0);
  const Real area = determinant(batch.world(batch.rig.slots[constraint.target].bone).axes);
  const Real offset = negatedIf(~(area > batch.rules.largestMirroredArea), spec.rotationOffset);
  const auto own = [&](auto stop) HWY_ATTR { return Pulls && slices.count > 1 ? slices.spread(stop, 0) : stop; };
  Pair anchor = own(stops.getPair(PathStops::PointX, 0));
  const std::span<const std::uint32_t> chain = constraint.bones;
  for (std::size_t i = 0; i < chain.size(); i += Pulls ? 1 : slices.count) {
    const std::span<const std::uint32_t> bones = chain.subspan(i, Pulls ? 1 : std::min(slices.count, chain.size() - i));
    World world = batch.worldsOf(bones);
    if (!Pulls) assign(anchor, stops.getPair(PathStops::PointX, i));
    assign(world.origin, world.origin + ((anchor - world.origin) * settings.moveMix));
    const Pair next = own(stops.getPair(PathStops::PointX, i + 1)), chord = next - anchor;
    const Real boneLength = own(stops.get(PathStops::BoneLength, i));
    Pair heading = chains ? chord : stops.getPair(PathStops::HeadingX, i);
    if (chains && headed)
      assign(heading,
             select(own(stops.get(PathStops::Gap, i)) == 0, own(stops.getPair(PathStops::HeadingX, i + 1)), chord));
    if (!Pulls && spec.rotate == PathSpec::Rotate::ChainScale) {
      const Real reach = length(world.axes.x) * boneLength;
      assign(world.axes.x, world.axes.x * select((reach != 0) & (boneLength >= kTinyLength),
                                                 lerp(1, length(chord) / reach, settings.rotateMix), 1));
    }
    assign(anchor, next);
    if (any(turns)) {
      // A full turn onto the heading needs no angles, unless one of the two has no direction to speak of.
      const Pair between = {dot(world.axes.x, heading), cross(world.axes.x, heading)};
      const Real square = dot(between, between);
      const Mask simple = turnsFully & (square > 1e-20F) & (square < 1e30F);
      Pair whole = between * (1 / sqrt(square)), mixed = whole;
      if (any(~simple & slices.before(bones.size()))) {
        const Real turn = angleOf(heading) - angleOf(world.axes.x);
        if (Pulls) assign(whole, select(simple, whole, direction(turn)));
        assign(mixed, select(simple, mixed, direction(fold(turn + offset) * settings.rotateMix)));
      }
      if (Pulls)
        assign(
            anchor,
            select(turns, mulAdd((turned(world.axes.x, whole) * boneLength) - chord, settings.rotateMix, next), next));
      assign(world.axes.x, select(turns, turned(world.axes.x, mixed), world.axes.x));
      assign(world.axes.y, select(turns, turned(world.axes.y, mixed), world.axes.y));
    }
    if constexpr (Pulls) {
      batch.editWorld(bones[0], running, world);
    } else {
      batch.editWorlds(bones, running, world, [&step](std::size_t /*bone*/) -> const Step& { return step; });
    }
  }
}

/// It runs once for each path that the lanes show in the constraint's slot.
HWY_NOINLINE inline void runPath(Batch& batch, const Step& step, const PathSpec& spec) {
  const Constraint& constraint = batch.rig.constraints[step.index];
  const Quad values = batch.valueQuad(constraint.firstValue);
  const PathSettings settings = {
      values.a, {values.b, values.c}, values.d, batch.valueQuad(constraint.firstValue + kQuad).a};
  LaneBits waiting = bitsOf(batch.rules.pathMixMustBePositive ? (values.a > 0) | (values.b > 0)
                                                              : (values.a != 0) | (values.b != 0) | (values.c != 0));
  if (constraint.bones.empty()) return;
  const auto shownIn = [&](std::size_t lane)
                           HWY_ATTR { return batch.puppet(lane).shown().attachments[constraint.target]; };
  // Nearly always, all lanes show the same path.
  while (waiting != 0) {
    const std::int32_t shown = shownIn(std::countr_zero(waiting));
    LaneBits lanes = waiting;
    if (std::ranges::any_of(batch.members, [&](const Lane& lane) {
          return lane.puppet->shown().attachments[constraint.target] != shown;
        })) {
      for (std::size_t lane = 0; lane < kLanes; ++lane) lanes &= shownIn(lane) == shown ? kAllLanes : ~(1U << lane);
    }
    waiting &= ~lanes;
    if (shown == kNone) continue;
    const Attachment& path = batch.rig.attachments[shown];
    if (path.kind != AttachmentKind::Path || Curve::segmentsOf(batch.rig, path) == 0) continue;

    const PathStops stops(batch, constraint.bones.size());
    Curve curve(batch, constraint.target, path, lanes, stops.end());
    const bool headed = findStops(batch, constraint.bones, spec, settings, path, curve, stops);
    const bool pulls = spec.rotate == PathSpec::Rotate::Chain && spec.rotationOffset == 0;
    (pulls ? placeBones<true> : placeBones<false>)(batch, step, spec, settings, stops, headed, maskOf(lanes));
  }
}

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

// Path constraints, in two passes: find each bone's place along the curve, then move the bones there. All places are
// found before any bone moves, since the gaps depend on the bones' world scales.

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

struct PathSettings {
  Real rotateMix;
  Pair moveMix;
  Real position, spacing;
};

/// What is worked out for a bone before any of them moves.
struct PathStop {
  CurvePlace place;
  Real axisLength, gap;
};

HWY_INLINE bool isTiny(float boneLength) { return boneLength < 1e-5F; }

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

/// One stop for each bone, and unless bones follow the tangent one more, for the last one's tip.
HWY_INLINE void findStops(const Batch& batch, const Constraint& constraint, const PathSpec& spec,
                          const PathSettings& settings, const Attachment& path, Curve& curve, PathStop* stops) {
  const std::size_t bones = constraint.bones.size(),
                    gaps = spec.rotate == PathSpec::Rotate::Tangent ? bones - 1 : bones;
  const Real total = curve.totalLength();
  const bool measures = spec.spacing != PathSpec::Spacing::Percent || spec.rotate == PathSpec::Rotate::ChainScale;
  Real sum = 0;
  for (std::size_t i = 0; i < gaps; ++i) {
    const float boneLength = batch.rig.bones[constraint.bones[i]].length;
    stops[i].axisLength = measures ? length(batch.world(constraint.bones[i]).axes.x) : Real(0);
    if (!isTiny(boneLength)) sum = mulAdd(stops[i].axisLength, boneLength, sum);
  }
  const Real proportion = total * select(sum > 0, settings.spacing / sum, 1 / static_cast<float>(gaps + 1));

  Real distance = spec.percentPosition ? settings.position * total : settings.position;
  if (!spec.percentPosition && path.constantSpeed && batch.rules.fixedPathPositionFollowsLength) {
    distance = distance * total * reciprocal(curve.storedLength());
  }
  for (std::size_t i = 0; i <= gaps; ++i) {
    stops[i].place = curve.placeAt(distance);
    if (i == gaps) break;
    stops[i].gap = gapAfter(batch.rig.bones[constraint.bones[i]].length, stops[i].axisLength, settings.spacing, total,
                            proportion, spec, batch.rules);
    distance = distance + stops[i].gap;
  }
}

/// A bone points along the tangent or at the next stop. In a chain with no scaling or offset, bones meet tip to root.
HWY_INLINE void placeBones(Batch& batch, const Constraint& constraint, const PathSpec& spec,
                           const PathSettings& settings, const PathStop* stops, Mask running) {
  const bool chains = spec.rotate != PathSpec::Rotate::Tangent;
  const bool pullsAnchor = spec.rotate == PathSpec::Rotate::Chain && spec.rotationOffset == 0;
  const Mask turns = settings.rotateMix > 0,
             turnsFully = (settings.rotateMix == 1) & everywhere(spec.rotationOffset == 0);
  const Real area = determinant(batch.world(batch.rig.slots[constraint.target].bone).axes);
  const Real offset = negatedIf(~(area > batch.rules.largestMirroredArea), spec.rotationOffset);
  Pair anchor = stops->place.point;
  for (const std::uint32_t bone : constraint.bones) {
    const float boneLength = batch.rig.bones[bone].length;
    const PathStop& stop = *stops++;
    World world = batch.world(bone);
    Pair heading = stop.place.heading, chord = {0, 0};
    if (!chains) anchor = stop.place.point;
    world.origin = world.origin + ((anchor - world.origin) * settings.moveMix);
    if (chains) {
      chord = stops->place.point - anchor;
      anchor = stops->place.point;
      heading = select(stop.gap == 0, stops->place.heading, chord);
    }
    if (spec.rotate == PathSpec::Rotate::ChainScale && !isTiny(boneLength)) {
      const Real reach = stop.axisLength * boneLength;
      world.axes.x = world.axes.x * select(reach != 0, lerp(1, length(chord) / reach, settings.rotateMix), 1);
    }
    if (any(turns)) {
      // A full turn onto the heading needs no angles, unless one of the two has no direction to speak of.
      const Pair between = {dot(world.axes.x, heading), cross(world.axes.x, heading)};
      const Real square = dot(between, between);
      const Mask simple = turnsFully & (square > 1e-20F) & (square < 1e30F);
      Pair whole = between * (1 / sqrt(square)), mixed = whole;
      if (!all(simple)) {
        const Real turn = angleOf(heading) - angleOf(world.axes.x);
        if (pullsAnchor) whole = select(simple, whole, direction(turn));
        mixed = select(simple, mixed, direction(fold(turn + offset) * settings.rotateMix));
      }
      if (pullsAnchor)
        anchor = select(turns, mulAdd((turned(world.axes.x, whole) * boneLength) - chord, settings.rotateMix, anchor),
                        anchor);
      world.axes = select(turns, turned(world.axes, mixed), world.axes);
    }
    batch.editWorld(bone, running, world);
  }
}

/// It runs once for each path that the lanes show in the constraint's slot.
HWY_NOINLINE inline void runPath(Batch& batch, const Constraint& constraint, const PathSpec& spec) {
  const Quad values = batch.valueQuad(constraint.firstValue);
  const PathSettings settings = {
      values.a, {values.b, values.c}, values.d, batch.valueQuad(constraint.firstValue + kQuad).a};
  LaneBits waiting = bitsOf(batch.rules.pathMixMustBePositive ? (values.a > 0) | (values.b > 0)
                                                              : (values.a != 0) | (values.b != 0) | (values.c != 0));
  if (constraint.bones.empty()) return;
  const auto shownIn = [&](std::size_t lane)
                           HWY_ATTR { return batch.puppet(lane).shown().attachments[constraint.target]; };
  // Nearly always, all lanes show the same path.
  for (std::size_t first = 0; first < kLanes; ++first) {
    if ((waiting >> first & 1U) == 0) continue;
    const std::int32_t shown = shownIn(first);
    LaneBits lanes = 0;
    for (std::size_t lane = first; lane < kLanes; ++lane) lanes |= shownIn(lane) == shown ? waiting & (1U << lane) : 0;
    waiting &= ~lanes;
    if (shown == kNone) continue;
    const Attachment& path = batch.rig.attachments[shown];
    if (path.kind != AttachmentKind::Path || Curve::segmentsOf(batch.rig, path) == 0) continue;

    auto* stops = reinterpret_cast<PathStop*>(batch.workspace.pathScratch.data());
    Curve curve(batch, constraint.target, path, lanes, reinterpret_cast<Real*>(stops + constraint.bones.size() + 1));
    findStops(batch, constraint, spec, settings, path, curve, stops);
    placeBones(batch, constraint, spec, settings, stops, maskOf(lanes));
  }
}

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

// Transform constraints up to Spine 4.2, which copy each part of a transform to the same part.
//
// Each part moves toward the target's, plus an offset, by its own mix; an additive constraint lays the target's on top
// instead. A part that no lane mixes is skipped with its trigonometry.

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

/// A number for each Property.
struct TransformParts {
  Real rotate;
  Pair position, scale;
  Real shear;
};

HWY_INLINE TransformParts mixesOf(const Batch& batch, const Constraint& constraint) {
  const Quad first = batch.valueQuad(constraint.firstValue), second = batch.valueQuad(constraint.firstValue + kQuad);
  return {first.a, {first.b, first.c}, {first.d, second.a}, second.b};
}

HWY_INLINE TransformParts offsetsOf(const TransformSpec& spec) {
  const auto& offsets = spec.offsets;
  return {offsets[0], {offsets[1], offsets[2]}, {offsets[3], offsets[4]}, offsets[5]};
}

HWY_INLINE Mask anyMixBesidesScaleY(const TransformParts& mix) {
  return (mix.rotate != 0) | (mix.position.x != 0) | (mix.position.y != 0) | (mix.scale.x != 0) | (mix.shear != 0);
}

/// The angle from a matrix's x axis to its y axis.
HWY_INLINE Real gapOf(const Matrix& m) { return angleOf(m.y) - angleOf(m.x); }

/// Scales one axis of a world matrix, and keeps its direction unless the factor is negative.
HWY_INLINE Pair copyAxisLength(Pair axis, Real wanted, Real mix, bool additive, const Rules& rules) {
  const Mask runs = rules.transformScaleMustBePositive ? mix > 0 : mix != 0;
  if (additive) return select(runs, axis * lerp(1, wanted, mix), axis);
  const Real size = length(axis);
  const Mask measurable = size > (rules.transformScaleMustBePositive ? 1e-5F : 0);
  return select(runs, axis * select(measurable, lerp(size, wanted, mix) / size, size), axis);
}

HWY_INLINE Pair movedOrigin(const Batch& batch, const Constraint& constraint, const TransformSpec& spec, Pair origin,
                            Pair mix) {
  const Pair goal = batch.world(constraint.target) * offsetsOf(spec).position;
  return origin + ((spec.additive ? goal : goal - origin) * mix);
}

/// The commonest kind changes only positions.
HWY_INLINE void copyPosition(Batch& batch, const Constraint& constraint, const TransformSpec& spec, Pair mix,
                             Mask lanes) {
  for (const std::uint32_t bone : constraint.bones)
    batch.moveWorld(bone, lanes, movedOrigin(batch, constraint, spec, batch.world(bone).origin, mix));
}

/// Edits world transforms: rotation, position, scale and shear in turn. Lanes that only move take a cheaper way.
HWY_NOINLINE inline void copyWorld(Batch& batch, const Constraint& constraint, const TransformSpec& spec,
                                   const TransformParts& mix, Mask running) {
  const Rules& rules = batch.rules;
  const TransformParts offset = offsetsOf(spec);
  const Mask turns = mix.rotate != 0, shears = mix.shear > 0;
  const Mask scales = rules.transformScaleMustBePositive ? mix.scale.x > 0 : (mix.scale.x != 0) | (mix.scale.y != 0);
  if (rules.scheduling == Scheduling::FromAnimated) running = turns | shears | scales | (mix.position.x != 0);
  if (const Mask onlyMoves = running & ~(turns | shears | scales); any(onlyMoves)) {
    copyPosition(batch, constraint, spec, mix.position, onlyMoves);
    running = running & ~onlyMoves;
    if (!any(running)) return;
  }
  const Matrix source = batch.world(constraint.target).axes;
  const Mask mirrored = ~(determinant(source) > rules.largestMirroredArea);
  const Real heading = any(turns) ? angleOf(source.x) + negatedIf(mirrored, offset.rotate) : Real(0);
  const Pair size = any(scales) ? Pair{length(source.x), length(source.y)} + offset.scale : Pair{0, 0};
  const Real gap = any(shears) ? gapOf(source) : Real(0);

  for (const std::uint32_t bone : constraint.bones) {
    World world = batch.world(bone);
    Matrix& axes = world.axes;
    if (any(turns)) {
      const Real turn = fold(spec.additive ? heading : heading - angleOf(axes.x));
      axes = select(turns, turned(axes, direction(turn * mix.rotate)), axes);
    }
    world.origin = movedOrigin(batch, constraint, spec, world.origin, mix.position);
    if (any(scales)) {
      axes = {copyAxisLength(axes.x, size.x, mix.scale.x, spec.additive, rules),
              copyAxisLength(axes.y, size.y, mix.scale.y, spec.additive, rules)};
    }
    if (any(shears)) {
      const Real turn = (spec.additive ? fold(gap) - 90 : fold(gap - gapOf(axes))) + negatedIf(mirrored, offset.shear);
      axes.y = select(shears, turned(axes.y, direction(turn * mix.shear)), axes.y);
    }
    batch.editWorld(bone, running, world);
  }
}

HWY_INLINE Real copyLocalScale(Real scale, Real wanted, Real mix, bool additive, const Rules& rules) {
  Mask runs = rules.localTransformMixMustBePositive ? mix > 0 : mix != 0;
  runs = runs & (rules.transformScaleMustBePositive ? scale > 1e-5F : scale != 0);
  // Dividing by the scale makes no sense, and rigs were tuned with it.
  return select(runs, additive ? scale * lerp(1, wanted, mix) : lerp(scale, wanted, mix) / scale, scale);
}

/// Edits local poses, from the target's local pose. The schedule decides when the world transforms follow.
HWY_NOINLINE inline void copyLocal(Batch& batch, const Constraint& constraint, const TransformSpec& spec,
                                   const TransformParts& mix, Mask running) {
  const Rules& rules = batch.rules;
  const TransformParts offset = offsetsOf(spec);
  const auto angleStep = [&](Real from, Real wanted) HWY_ATTR {
    return spec.additive ? wanted : rules.localTransformWrapsAngles ? wrapLow(wanted - from) : wanted - from;
  };
  batch.readLocal(constraint.target, running);
  for (const std::uint32_t bone : constraint.bones) {
    batch.beginLocalEdit(bone, running);
    const Local& source = batch.local(constraint.target);
    Local pose = batch.local(bone);
    const Pair position = source.position + offset.position, scale = source.scale + offset.scale;
    pose.rotation = mulAdd(angleStep(pose.rotation, source.rotation + offset.rotate), mix.rotate, pose.rotation);
    pose.position = pose.position + ((spec.additive ? position : position - pose.position) * mix.position);
    pose.scale = {copyLocalScale(pose.scale.x, scale.x, mix.scale.x, spec.additive, rules),
                  copyLocalScale(pose.scale.y, scale.y, mix.scale.y, spec.additive, rules)};
    const Real shearMix = rules.localTransformMixMustBePositive ? greater(mix.shear, 0) : mix.shear;
    const Real shear = angleStep(pose.shear.y, source.shear.y + offset.shear) * shearMix;
    if (rules.localShearEditsAnimatedPose && !spec.additive) {
      batch.shearAnimated(bone, shear);
    } else {
      pose.shear.y = pose.shear.y + shear;
    }
    batch.endLocalEdit(bone, running, pose);
  }
}

HWY_NOINLINE inline void runCopyingTransform(Batch& batch, const Constraint& constraint, const TransformSpec& spec) {
  const TransformParts mix = mixesOf(batch, constraint);
  if (!spec.localTarget && all((mix.position.x != 0) &
                               (Real(hn::Or3(mix.rotate.v, mix.shear.v, hn::Or(mix.scale.x.v, mix.scale.y.v))) == 0)))
    return copyPosition(batch, constraint, spec, mix.position, everywhere(true));
  Mask running =
      anyMixBesidesScaleY(mix) | everywhere(spec.localTarget && batch.rules.scheduling == Scheduling::FromAnimated);
  if (!batch.rules.scaleYMixAloneIsIgnored) running = running | (mix.scale.y != 0);
  if (!any(running)) return;
  spec.localTarget ? copyLocal(batch, constraint, spec, mix, running)
                   : copyWorld(batch, constraint, spec, mix, running);
}

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

// IK constraints in general: any mix, inherit mode, scale and stretch.
//
// They solve for local angles, turn each bone toward its solution by the mix, the short way round, and leave the world
// transforms to the schedule. That costs arctangents, and then sines to get matrices again, so `runIk` first gives all
// the lanes that it can to the direct form.

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

HWY_INLINE Real foldForIk(Real degrees, const Rules& rules) {
  const Real folded = fold(degrees);
  return rules.ikHalfTurnIsPositive ? select(folded == -180, 180, folded) : folded;
}

/// With `Volume`, y shrinks as x grows. Below 0.7 a straight line takes over, which keeps y finite as x goes to 0.
HWY_INLINE Pair stretched(Pair scale, Real factor, ScaleYMode mode) {
  if (mode == ScaleYMode::Volume)
    return {scale.x * factor, scale.y / select(factor >= 0.7F, factor, mulAdd(factor, 0.642857F, 0.25F))};
  return {scale.x * factor, mode == ScaleYMode::Uniform ? scale.y * factor : scale.y};
}

/// Turns a bone's x axis toward the target in the frame that it inherits, and may scale it to the distance.
inline Local aimOneBone(const Batch& batch, std::size_t bone, const IkSettings& ik) {
  const Rules& rules = batch.rules;
  const World& parent = batch.parentWorld(bone);
  Local pose = batch.local(bone);
  const Pair fromParent = ik.target - parent.origin, fromBone = ik.target - batch.world(bone).origin;
  const auto aimIn = [&](const Matrix& frame) HWY_ATTR {
    return select(abs(determinant(frame)) > rules.ikSmallestDeterminant, (inverse(frame) * fromParent) - pose.position,
                  Pair{0, 0});
  };
  Pair aim = aimIn(parent.axes);
  Real frameAngle = 0;
  Mask measuresInWorld = everywhere(false);
  if (rules.ikReadsInheritMode && batch.rig.bones[bone].parent != kNone && !all(pose.inherits(Inherit::Normal))) {
    const SkeletonScale& skeleton = batch.skeleton;
    const Pair flip =
        rules.ikTranslationOnlyFollowsFlip ? Pair{sign(skeleton.scale.x), sign(skeleton.scale.y)} : Pair{1, 1};
    const Mask unrotated = pose.inherits(Inherit::NoRotationOrReflection);
    aim = select(pose.inherits(Inherit::OnlyTranslation), fromBone * flip, aim);
    aim = select(unrotated, aimIn(unreflectedFrame(parent.axes, skeleton, rules.ikSmallestDeterminant)), aim);
    frameAngle = only(unrotated, angleOf(parent.axes.x * skeleton.inverseScale));
    measuresInWorld = pose.ignoresScale();
  }
  const Real turn = angleOf(aim) + frameAngle - pose.rotation - pose.shear.x + only(pose.scale.x < 0, 180);
  pose.rotation = mulAdd(foldForIk(turn, rules), ik.mix, pose.rotation);
  if (any(ik.compresses | ik.stretches)) {
    const Real reach = pose.scale.x * batch.rig.bones[bone].length,
               distance = length(select(measuresInWorld, fromBone, aim));
    const Mask scales =
        (reach > rules.ikEpsilon) & ((ik.compresses & (distance < reach)) | (ik.stretches & (distance > reach)));
    pose.scale = select(scales, stretched(pose.scale, lerp(1, distance / reach, ik.mix), ik.scaleY), pose.scale);
  }
  return pose;
}

struct JointAngles {
  Real shoulder, elbow;
};

/// Under an unevenly scaled upper bone the tip moves on an ellipse, whose other radius is `across`. Where that meets
/// the circle of the target's distance is the root of a quadratic.
inline JointAngles solveOnEllipse(const TwoBoneChain& chain, Real bend, Real across, Pair upperScale) {
  const Real wanted = chain.distance * chain.distance;
  const Real acrossSquared = across * across, lowerSquared = chain.lower * chain.lower,
             excess = acrossSquared - lowerSquared;
  const Real cornerSquared = acrossSquared * chain.upper * chain.upper;
  const Real discriminant = lowerSquared * (cornerSquared - (excess * (wanted - acrossSquared)));
  const Real x = (cornerSquared + (lowerSquared * (wanted - acrossSquared))) /
                 ((acrossSquared * chain.upper) + sqrt(discriminant));
  const Mask reaches = x * x <= wanted;
  const Pair met = {x, bend * sqrt(wanted - (x * x))};

  // Out of reach, the tip takes its nearest or its farthest point.
  const auto tipAt = [&](Pair elbow)
                         HWY_ATTR { return Pair{mulAdd(chain.lower, elbow.x, chain.upper), across * elbow.y}; };
  const auto squareAt = [&](Pair elbow) HWY_ATTR { return dot(tipAt(elbow), tipAt(elbow)); };
  const Real cosine = chain.upper * chain.lower / excess;
  const Pair turning = {cosine, sqrt(1 - (cosine * cosine))}, folded = {-1, 0}, straight = {1, 0};
  const Pair nearest = select(squareAt(turning) < squareAt(folded), turning, folded);
  const Pair farthest = select(squareAt(turning) > squareAt(straight), turning, straight);
  const Pair elbow =
      select(wanted <= (squareAt(nearest) + squareAt(farthest)) * 0.5F, nearest, farthest) * Pair{1, bend};

  return {angleOf(chain.aim) - angleOf(select(reaches, met, tipAt(elbow))),
          angleOf(select(reaches, Pair{(met.x - chain.upper) / upperScale.x, met.y / upperScale.y}, elbow))};
}

struct ChainPose {
  Local upper, lower;
};

/// The new local poses of both bones. It changes nothing, and only the lanes that run may use the result.
HWY_INLINE ChainPose solveTwoBones(const Batch& batch, const Constraint& constraint, const IkSettings& ik,
                                   const TwoBoneChain& chain) {
  const Rules& rules = batch.rules;
  const std::uint32_t upperBone = constraint.bones[0], lowerBone = constraint.bones[1];
  const Local &upper = batch.local(upperBone), &lower = batch.local(lowerBone);
  const Mask even = chain.even;
  const Pair joint = chain.joint;

  const JointDirections directions = solveOnCircle(chain, ik.bend);
  JointAngles joints = {angleOf(directions.shoulder), angleOf(directions.elbow)};
  if (!all(even)) {
    const Pair upperScale = {abs(upper.scale.x), abs(upper.scale.y)};
    const Real lowerLength = abs(lower.scale.x) * batch.rig.bones[lowerBone].length;
    const JointAngles uneven = solveOnEllipse(chain, ik.bend, upperScale.y * lowerLength, upperScale);
    joints = {select(even, joints.shoulder, uneven.shoulder), select(even, joints.elbow, uneven.elbow)};
  }

  const Mask mirrored = (upper.scale.x < 0) ^ (upper.scale.y < 0);
  const Real offset = negatedIf(mirrored, angleOf(joint));
  const Real upperTurn = joints.shoulder - offset + only(upper.scale.x < 0, 180) - upper.rotation;
  const Real lowerTurn =
      negatedIf(mirrored, joints.elbow + offset - lower.shear.x) + only(lower.scale.x < 0, 180) - lower.rotation;
  ChainPose solved = {upper, lower};
  solved.upper.rotation = mulAdd(foldForIk(upperTurn, rules), ik.mix, upper.rotation);
  solved.lower.rotation = mulAdd(foldForIk(lowerTurn, rules), ik.mix, lower.rotation);
  solved.lower.position = joint;
  if (!rules.twoBoneIkKeepsShear) solved.upper.shear = {0, 0};

  const Real reach = chain.upper + chain.lower;
  if (const Mask pulled = ik.stretches & even & (chain.slack < 0) & (reach > rules.ikEpsilon); any(pulled)) {
    const ScaleYMode mode = rules.twoBoneStretchStraightens ? ik.scaleY : ScaleYMode::None;
    solved.upper.scale =
        select(pulled, stretched(upper.scale, lerp(1, chain.distance / reach, ik.mix), mode), upper.scale);
  }
  if (const Mask coincident = chain.upper < rules.ikEpsilon;
      rules.twoBoneIkHandlesCoincidentJoints && any(coincident)) {
    const IkSettings simple = {ik.target, ik.mix, 0, 1, everywhere(false), ik.stretches, ScaleYMode::None};
    solved.upper = select(coincident, aimOneBone(batch, upperBone, simple), solved.upper);
    solved.lower.rotation = only(~coincident, solved.lower.rotation);
  }
  return solved;
}

/// Under the oldest schedule a constraint also computes its bones, so it has work to do even where its mix is 0.
HWY_NOINLINE inline void aimByAngles(Batch& batch, const Constraint& constraint, Mask lanes) {
  const std::uint32_t upper = constraint.bones.front(), lower = constraint.bones.back();
  const bool single = constraint.bones.size() == 1;
  const IkSettings ik = ikSettingsOf(batch, constraint);
  Mask running = lanes & (ik.mix != 0);
  if (batch.rules.scheduling == Scheduling::FromAnimated) {
    if (single) running = lanes;
    if (any(lanes & ~running)) batch.endLocalEdit(lower, lanes & ~running, batch.animatedLocal(lower));
  } else if (!single && batch.rules.twoBoneIkNeedsNormalInherit) {
    running = running & batch.local(upper).inherits(Inherit::Normal) & batch.local(lower).inherits(Inherit::Normal);
  }
  if (!any(running)) return;
  for (const std::uint32_t bone : constraint.bones) batch.beginLocalEdit(bone, running);
  if (single) return batch.endLocalEdit(upper, running, aimOneBone(batch, upper, ik));
  const ChainPose solved =
      solveTwoBones(batch, constraint, ik, chainOf(batch, constraint, batch.local(upper), batch.local(lower), ik));
  batch.endLocalEdit(upper, running, solved.upper);
  batch.endLocalEdit(lower, running, solved.lower);
}

/// The direct form must leave its bones computed, and find their local poses up to date.
HWY_INLINE bool mayAimDirectly(Batch& batch, const Step& step, const Constraint& constraint) {
  if (!step.endsLocalUse || batch.rules.scheduling == Scheduling::OnDemand) return false;
  if (batch.rules.scheduling == Scheduling::Eager) return true;
  for (const std::uint32_t bone : constraint.bones) batch.readLocal(bone, everywhere(true));
  return true;
}

HWY_NOINLINE inline void runIk(Batch& batch, const Step& step) {
  const Constraint& constraint = batch.rig.constraints[step.index];
  const Mask left = mayAimDirectly(batch, step, constraint)
                        ? aimDirectly(batch, ikPlacesOf(batch.rig, constraint), constraint.bones.size() == 1)
                        : everywhere(true);
  if (any(left)) aimByAngles(batch, constraint, left);
}

/// Two constraints of one stage, such as both legs', in a half of the lanes each. False if they cannot share.
HWY_NOINLINE inline bool runIkTwins(Batch& batch, const Step& low, const Step& high) {
  const Constraint &first = batch.rig.constraints[low.index], &second = batch.rig.constraints[high.index];
  if (!mayAimDirectly(batch, low, first) || !mayAimDirectly(batch, high, second)) return false;
  const Mask left =
      aimDirectly(batch, halves(ikPlacesOf(batch.rig, first), ikPlacesOf(batch.rig, second)), first.bones.size() == 1);
  if (any(spreadHalf<false>(left))) aimByAngles(batch, first, spreadHalf<false>(left));
  if (any(spreadHalf<true>(left))) aimByAngles(batch, second, spreadHalf<true>(left));
  return true;
}

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

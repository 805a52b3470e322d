// IK constraints.

#if defined(BUTAI_RIG_KERNELS_IK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BUTAI_RIG_KERNELS_IK_INL
#undef BUTAI_RIG_KERNELS_IK_INL
#else
#define BUTAI_RIG_KERNELS_IK_INL
#endif

#include "rig/kernels/batch-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

struct IkSettings {
  Pair target;
  Real mix, softness, bend;
  Mask compresses, stretches;
  ScaleYMode scaleY;
};

HWY_INLINE Real foldForIk(Real degrees, const Rules& rules) {
  const Real folded = fold(degrees);
  return rules.ikHalfTurnIsPositive ? select(folded == -180, 180, folded) : folded;
}

HWY_INLINE Pair stretched(Pair scale, Real factor, ScaleYMode mode) {
  if (mode == ScaleYMode::Volume)
    return {scale.x * factor, scale.y / select(factor >= 0.7F, factor, mulAdd(factor, 0.642857F, 0.25F))};
  return {scale.x * factor, mode == ScaleYMode::Uniform ? scale.y * factor : scale.y};
}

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
    const Stance& stance = batch.stance;
    const Pair flip =
        rules.ikTranslationOnlyFollowsFlip ? Pair{sign(stance.scale.x), sign(stance.scale.y)} : Pair{1, 1};
    const Mask unrotated = pose.inherits(Inherit::NoRotationOrReflection);
    aim = select(pose.inherits(Inherit::OnlyTranslation), fromBone * flip, aim);
    aim = select(unrotated, aimIn(unreflectedFrame(parent.axes, stance, rules.ikSmallestDeterminant)), aim);
    frameAngle = only(unrotated, angleOf(parent.axes.x * stance.inverseScale));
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

/// A two-bone chain in the space of the upper bone's parent.
struct Limb {
  Pair aim;
  Real distance;
  Real upper, lower;  ///< The lengths, along the upper bone's x axis.
  Real slack;         ///< By how much they exceed the distance.
};

struct Joints {
  Real shoulder, elbow;
};

/// Keeps the target short of full reach, so that the limb straightens gradually.
HWY_INLINE void soften(Limb& limb, Real zone) {
  const Real into = zone - limb.slack;
  const Mask soft = (zone != 0) & (into > 0);
  const Real left = 1 - lesser(1, into / (zone + zone));
  const Real slack = zone * left * left, distance = limb.upper + limb.lower - slack;
  limb.aim = select(soft, limb.aim * (distance * reciprocal(limb.distance)), limb.aim);
  limb.slack = select(soft & (distance >= 0), slack, select(soft, limb.upper + limb.lower + distance, limb.slack));
  limb.distance = select(soft, abs(distance), limb.distance);
}

HWY_INLINE Joints solveOnCircle(const Limb& limb, Real bend) {
  // One minus the elbow's cosine, in a form that stays precise near full reach.
  const Real bent = clamp(limb.slack * (limb.upper + limb.lower + limb.distance) / (2 * limb.upper * limb.lower), 0, 2);
  const Pair elbow = {1 - bent, bend * sqrt(bent * (2 - bent))};
  const Pair tip = {mulAdd(limb.lower, elbow.x, limb.upper), limb.lower * elbow.y};
  return {angleOf({dot(tip, limb.aim), cross(tip, limb.aim)}), angleOf(elbow)};
}

/// Under an unevenly scaled upper bone the tip moves on an ellipse, whose other radius is `across`.
inline Joints solveOnEllipse(const Limb& limb, Real bend, Real across, Pair upperScale) {
  const Real wanted = limb.distance * limb.distance;
  const Real acrossSquared = across * across, lowerSquared = limb.lower * limb.lower,
             excess = acrossSquared - lowerSquared;
  const Real cornerSquared = acrossSquared * limb.upper * limb.upper;
  const Real discriminant = lowerSquared * (cornerSquared - (excess * (wanted - acrossSquared)));
  const Real x =
      (cornerSquared + (lowerSquared * (wanted - acrossSquared))) / ((acrossSquared * limb.upper) + sqrt(discriminant));
  const Mask reaches = x * x <= wanted;
  const Pair met = {x, bend * sqrt(wanted - (x * x))};

  // Out of reach, the limb takes its nearest or its farthest point.
  const auto tipAt = [&](Pair elbow)
                         HWY_ATTR { return Pair{mulAdd(limb.lower, elbow.x, limb.upper), across * elbow.y}; };
  const auto squareAt = [&](Pair elbow) HWY_ATTR { return dot(tipAt(elbow), tipAt(elbow)); };
  const Real cosine = limb.upper * limb.lower / excess;
  const Pair turning = {cosine, sqrt(1 - (cosine * cosine))}, folded = {-1, 0}, straight = {1, 0};
  const Pair nearest = select(squareAt(turning) < squareAt(folded), turning, folded);
  const Pair farthest = select(squareAt(turning) > squareAt(straight), turning, straight);
  const Pair elbow =
      select(wanted <= (squareAt(nearest) + squareAt(farthest)) * 0.5F, nearest, farthest) * Pair{1, bend};

  return {angleOf(limb.aim) - angleOf(select(reaches, met, tipAt(elbow))),
          angleOf(select(reaches, Pair{(met.x - limb.upper) / upperScale.x, met.y / upperScale.y}, elbow))};
}

struct Chain {
  Local upper, lower;
};

inline Chain aimTwoBones(const Batch& batch, std::size_t upperBone, std::size_t lowerBone, const IkSettings& ik) {
  const Rules& rules = batch.rules;
  const Local &upper = batch.local(upperBone), &lower = batch.local(lowerBone);
  const World &parent = batch.parentWorld(upperBone), &upperWorld = batch.world(upperBone);
  const Pair upperScale = {abs(upper.scale.x), abs(upper.scale.y)};
  const Real lowerScale = abs(lower.scale.x), lowerLength = lowerScale * batch.rig.bones[lowerBone].length;
  const Mask even = abs(upperScale.x - upperScale.y) <= rules.ikEpsilon;
  const Pair joint = {lower.position.x,
                      only(even & ~(ik.stretches & everywhere(rules.twoBoneStretchStraightens)), lower.position.y)};

  const Matrix toParent = inverse(parent.axes, rules.ikSmallestDeterminant);
  // This is zero unless the upper bone's two transforms disagree. Far from the origin, its rounding would bend a limb.
  const Pair drift = (toParent * (upperWorld.origin - parent.origin)) - upper.position;
  Limb limb;
  limb.aim = (toParent * (ik.target - parent.origin)) - upper.position;
  limb.distance = length(limb.aim);
  limb.upper = length((toParent * (upperWorld.axes * joint)) + select(dot(drift, drift) > 1e-4F, drift, Pair{0, 0}));
  limb.lower = upperScale.x * lowerLength;
  limb.slack = limb.upper + limb.lower - limb.distance;
  if (any(ik.softness != 0)) soften(limb, ik.softness * upperScale.x * (lowerScale + 1) * 0.5F);

  Joints joints = solveOnCircle(limb, ik.bend);
  if (!all(even)) {
    const Joints uneven = solveOnEllipse(limb, ik.bend, upperScale.y * lowerLength, upperScale);
    joints = {select(even, joints.shoulder, uneven.shoulder), select(even, joints.elbow, uneven.elbow)};
  }

  const Mask mirrored = (upper.scale.x < 0) ^ (upper.scale.y < 0);
  const Real offset = negatedIf(mirrored, angleOf(joint));
  const Real upperTurn = joints.shoulder - offset + only(upper.scale.x < 0, 180) - upper.rotation;
  const Real lowerTurn =
      negatedIf(mirrored, joints.elbow + offset - lower.shear.x) + only(lower.scale.x < 0, 180) - lower.rotation;
  Chain chain = {upper, lower};
  chain.upper.rotation = mulAdd(foldForIk(upperTurn, rules), ik.mix, upper.rotation);
  chain.lower.rotation = mulAdd(foldForIk(lowerTurn, rules), ik.mix, lower.rotation);
  chain.lower.position = joint;
  if (!rules.twoBoneIkKeepsShear) chain.upper.shear = {0, 0};

  const Real reach = limb.upper + limb.lower;
  if (const Mask pulled = ik.stretches & even & (limb.slack < 0) & (reach > rules.ikEpsilon); any(pulled)) {
    const ScaleYMode mode = rules.twoBoneStretchStraightens ? ik.scaleY : ScaleYMode::None;
    chain.upper.scale =
        select(pulled, stretched(upper.scale, lerp(1, limb.distance / reach, ik.mix), mode), upper.scale);
  }
  if (const Mask coincident = limb.upper < rules.ikEpsilon; rules.twoBoneIkHandlesCoincidentJoints && any(coincident)) {
    const IkSettings simple = {ik.target, ik.mix, 0, 1, everywhere(false), ik.stretches, ScaleYMode::None};
    chain.upper = select(coincident, aimOneBone(batch, upperBone, simple), chain.upper);
    chain.lower.rotation = only(~coincident, chain.lower.rotation);
  }
  return chain;
}

HWY_NOINLINE inline void runIk(Batch& batch, const Constraint& constraint, const IkSpec& spec) {
  const Quad values = batch.valueQuad(constraint.firstValue);
  const std::uint32_t upper = constraint.bones.front(), lower = constraint.bones.back();
  const bool alwaysComputes = batch.rules.scheduling == Scheduling::FromAnimated;
  Mask running = values.a != 0;
  if (constraint.bones.size() == 1) {
    running = running | everywhere(alwaysComputes);
  } else if (alwaysComputes && !all(running)) {
    batch.endLocalEdit(lower, ~running, batch.animatedLocal(lower));
  } else if (batch.rules.twoBoneIkNeedsNormalInherit) {
    running = running & batch.local(upper).inherits(Inherit::Normal) & batch.local(lower).inherits(Inherit::Normal);
  }
  if (!any(running)) return;

  const Mask stretches = values.d >= kIkStretch;
  const IkSettings ik = {batch.world(constraint.target).origin,
                         values.a,
                         values.b,
                         values.c,
                         values.d - only(stretches, kIkStretch) == kIkCompress,
                         stretches,
                         spec.scaleY};
  for (const std::uint32_t bone : constraint.bones) batch.beginLocalEdit(bone, running);
  if (constraint.bones.size() == 1) return batch.endLocalEdit(upper, running, aimOneBone(batch, upper, ik));
  const Chain chain = aimTwoBones(batch, upper, lower, ik);
  batch.endLocalEdit(upper, running, chain.upper);
  batch.endLocalEdit(lower, running, chain.lower);
}

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

// The geometry of IK. Two bones and the line to the target make a triangle in the space of the upper bone's parent, and
// the law of cosines gives its corners. A target out of reach straightens the chain, and one too near folds it.

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

struct IkSettings {
  Pair target;
  Real mix, softness, bend;
  Mask compresses, stretches;
  ScaleYMode scaleY;
};

HWY_INLINE IkSettings ikSettingsOf(Pair target, const Quad& values, ScaleYMode scaleY) {
  const Mask stretches = values.d >= kIkStretch;
  return {target,    values.a, values.b, values.c, values.d - only(stretches, kIkStretch) == kIkCompress,
          stretches, scaleY};
}

HWY_INLINE IkSettings ikSettingsOf(const Batch& batch, const Constraint& constraint) {
  return ikSettingsOf(batch.world(constraint.target).origin, batch.valueQuad(constraint.firstValue),
                      std::get_if<IkSpec>(&constraint.spec)->scaleY);
}

/// A two-bone chain in the space of the upper bone's parent.
struct TwoBoneChain {
  Pair aim;
  Real distance;
  Real upper, lower;  ///< The lengths, along the upper bone's x axis.
  Real slack;         ///< By how much they exceed the distance.
  Pair joint;         ///< The lower bone's new position.
  Mask even;          ///< Whether the upper bone is scaled alike along both axes.
};

/// Keeps the target short of full reach, so that the chain straightens gradually.
HWY_INLINE void soften(TwoBoneChain& chain, Real zone) {
  const Real into = zone - chain.slack;
  const Mask soft = (zone != 0) & (into > 0);
  const Real left = greater(0, negMulAdd(into, 0.5F / zone, 1));
  const Real slack = zone * left * left, distance = chain.upper + chain.lower - slack;
  chain.aim = select(soft, chain.aim * (distance * reciprocal(chain.distance)), chain.aim);
  chain.slack = select(soft & (distance >= 0), slack, select(soft, chain.upper + chain.lower + distance, chain.slack));
  chain.distance = select(soft, abs(distance), chain.distance);
}

/// Measures the triangle. The upper length comes from the world transform, and the lower from the bone's own length.
HWY_INLINE TwoBoneChain chainOf(const World& parent, const World& upperWorld, const Local& upper, const Local& lower,
                                Real lowerLength, const IkSettings& ik, const Rules& rules) {
  const Real upperScale = abs(upper.scale.x), lowerScale = abs(lower.scale.x);
  TwoBoneChain chain;
  chain.even = abs(upperScale - abs(upper.scale.y)) <= rules.ikEpsilon;
  chain.joint = {lower.position.x,
                 only(rules.twoBoneStretchStraightens ? chain.even & ~ik.stretches : chain.even, lower.position.y)};

  const Matrix toParent = inverse(parent.axes, rules.ikSmallestDeterminant);
  // This is zero unless the upper bone's two transforms disagree. Far from the origin, rounding would show.
  const Pair drift = (toParent * (upperWorld.origin - parent.origin)) - upper.position;
  chain.aim = (toParent * (ik.target - parent.origin)) - upper.position;
  chain.distance = length(chain.aim);
  chain.upper =
      length((toParent * (upperWorld.axes * chain.joint)) + select(dot(drift, drift) > 1e-4F, drift, Pair{0, 0}));
  chain.lower = upperScale * (lowerScale * lowerLength);
  chain.slack = chain.upper + chain.lower - chain.distance;
  if (any(ik.softness != 0)) soften(chain, ik.softness * upperScale * (lowerScale + 1) * 0.5F);
  return chain;
}

HWY_INLINE TwoBoneChain chainOf(const Batch& batch, const Constraint& constraint, const Local& upper,
                                const Local& lower, const IkSettings& ik) {
  return chainOf(batch.parentWorld(constraint.bones[0]), batch.world(constraint.bones[0]), upper, lower,
                 batch.rig.bones[constraint.bones[1]].length, ik, batch.rules);
}

/// Directions. The shoulder's is not of unit length.
struct JointDirections {
  Pair shoulder, elbow;
};

/// Under an evenly scaled upper bone the tip moves on a circle. It needs one root and no angle: the shoulder turns by
/// whatever takes the bent chain's tip onto the aim. `bend` is 1 or -1.
HWY_INLINE JointDirections solveOnCircle(const TwoBoneChain& chain, Real bend) {
  // One minus the elbow's cosine, in a form that stays precise near full reach.
  const Real bent =
      clamp(chain.slack * (chain.upper + chain.lower + chain.distance) * (0.5F / (chain.upper * chain.lower)), 0, 2);
  const Pair elbow = {1 - bent, bend * sqrt(bent * (2 - bent))};
  const Pair tip = {mulAdd(chain.lower, elbow.x, chain.upper), chain.lower * elbow.y};
  return {{dot(tip, chain.aim), cross(tip, chain.aim)}, elbow};
}

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

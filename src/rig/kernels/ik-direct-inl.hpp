// IK at full mix on ordinary bones, whose local poses no later step reads. Their world transforms then follow from
// directions alone, with no angle worked out and turned back into one. Each function returns the lanes that it leaves.

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

/// Whether a vector of this squared length can be made a unit one.
HWY_INLINE Mask hasDirection(Real square) { return (square > 1e-12F) & (square < 1e30F); }

/// `along` is divided by its length last, since each IK of a chain waits for the one before.
HWY_INLINE World worldAlong(const World& parent, Pair position, Pair along, Real square, Pair scale) {
  const Pair size = {scale.x / sqrt(square), scale.y / sqrt(square)};
  return {{(parent.axes * along) * size.x, (parent.axes * perpendicular(along)) * size.y}, parent * position};
}

/// The bone's x axis is the way to the target in its parent's space, so one root makes the whole matrix.
HWY_NOINLINE inline Mask aimOneBoneDirectly(Batch& batch, const Constraint& constraint, Mask running) {
  const std::uint32_t bone = constraint.bones[0];
  const IkSettings ik = ikSettingsOf(batch, constraint);
  const Local pose = batch.presentLocal(bone);
  const World& parent = batch.parentWorld(bone);
  const Pair aim = (inverse(parent.axes) * (ik.target - parent.origin)) - pose.position;
  const Real square = dot(aim, aim);
  const Mask lanes = running & (ik.mix == 1) & pose.isOrdinary() & ~(ik.compresses | ik.stretches) &
                     (abs(determinant(parent.axes)) > batch.rules.ikSmallestDeterminant) & hasDirection(square);
  if (!any(lanes)) return running;
  batch.setWorld(bone, lanes, worldAlong(parent, pose.position, aim, square, pose.scale));
  return running & ~lanes;
}

/// The triangle's corners come as directions, and adding angles becomes turning one direction by another.
HWY_NOINLINE inline Mask aimTwoBonesDirectly(Batch& batch, const Constraint& constraint, Mask running) {
  const IkSettings ik = ikSettingsOf(batch, constraint);
  const std::uint32_t upperBone = constraint.bones[0], lowerBone = constraint.bones[1];
  const Local upper = batch.presentLocal(upperBone), lower = batch.presentLocal(lowerBone);
  Mask lanes = running & (ik.mix == 1) & upper.isOrdinary() & lower.isOrdinary();
  if (!any(lanes) || batch.rig.bones[lowerBone].parent != static_cast<std::int32_t>(upperBone)) return running;

  const TwoBoneChain chain = chainOf(batch, constraint, upper, lower, ik);
  const JointDirections directions = solveOnCircle(chain, ik.bend);
  const Pair upperAlong = turned(directions.shoulder, {chain.joint.x, -chain.joint.y});
  const Real upperSquare = dot(upperAlong, upperAlong), jointSquare = dot(chain.joint, chain.joint);
  lanes = lanes & chain.even & ~(ik.stretches & (chain.slack < 0)) & (chain.upper >= batch.rules.ikEpsilon) &
          hasDirection(upperSquare) & hasDirection(jointSquare);
  const World upperWorld =
      worldAlong(batch.parentWorld(upperBone), upper.position, upperAlong, upperSquare, upper.scale);
  const Pair lowerAlong = turned(directions.elbow, chain.joint);
  batch.setWorld(upperBone, lanes, upperWorld);
  batch.setWorld(lowerBone, lanes, worldAlong(upperWorld, chain.joint, lowerAlong, jointSquare, lower.scale));
  return running & ~lanes;
}

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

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

/// Where an IK constraint finds its bones and values. With a Twin for an index, it stands for two constraints.
template <class Index>
struct IkPlaces {
  Index upper, lower, parent, target, values;
  Real lowerLength;
};

HWY_INLINE IkPlaces<std::size_t> ikPlacesOf(const RigData& rig, const Constraint& constraint) {
  const std::size_t upper = constraint.bones.front(), lower = constraint.bones.back();
  return {upper,
          lower,
          parentPlace(rig, upper),
          static_cast<std::size_t>(constraint.target),
          constraint.firstValue,
          rig.bones[lower].length};
}

HWY_INLINE IkPlaces<Twin> halves(const IkPlaces<std::size_t>& low, const IkPlaces<std::size_t>& high) {
  return {{low.upper, high.upper},   {low.lower, high.lower},   {low.parent, high.parent},
          {low.target, high.target}, {low.values, high.values}, halves(low.lowerLength, high.lowerLength)};
}

/// The bone's x axis is the way to the target in its parent's space, so one root makes the whole matrix.
template <class Index>
HWY_INLINE Mask aimOneBoneDirectly(Batch& batch, const IkPlaces<Index>& places, const IkSettings& ik) {
  const Local pose = batch.presentLocal(places.upper);
  const World parent = batch.world(places.parent);
  const Pair aim = (inverse(parent.axes) * (ik.target - parent.origin)) - pose.position;
  const Real square = dot(aim, aim);
  const Mask lanes = (ik.mix == 1) & pose.isOrdinary() & ~(ik.compresses | ik.stretches) &
                     (abs(determinant(parent.axes)) > batch.rules.ikSmallestDeterminant) & hasDirection(square);
  if (any(lanes)) batch.setWorld(places.upper, lanes, worldAlong(parent, pose.position, aim, square, pose.scale));
  return ~lanes;
}

/// The triangle's corners come as directions, and adding angles becomes turning one direction by another.
template <class Index>
HWY_INLINE Mask aimTwoBonesDirectly(Batch& batch, const IkPlaces<Index>& places, const IkSettings& ik) {
  const Local upper = batch.presentLocal(places.upper), lower = batch.presentLocal(places.lower);
  Mask lanes = (ik.mix == 1) & upper.isOrdinary() & lower.isOrdinary();
  if (!any(lanes)) return ~lanes;

  const World parent = batch.world(places.parent);
  const TwoBoneChain chain =
      chainOf(parent, batch.world(places.upper), upper, lower, places.lowerLength, ik, batch.rules);
  const JointDirections directions = solveOnCircle(chain, ik.bend);
  const Pair upperAlong = turned(directions.shoulder, {chain.joint.x, -chain.joint.y});
  const Real upperSquare = dot(upperAlong, upperAlong), jointSquare = dot(chain.joint, chain.joint);
  lanes = lanes & chain.even & ~(ik.stretches & (chain.slack < 0)) & (chain.upper >= batch.rules.ikEpsilon) &
          hasDirection(upperSquare) & hasDirection(jointSquare);
  const World upperWorld = worldAlong(parent, upper.position, upperAlong, upperSquare, upper.scale);
  const Pair lowerAlong = turned(directions.elbow, chain.joint);
  batch.setWorld(places.upper, lanes, upperWorld);
  batch.setWorld(places.lower, lanes, worldAlong(upperWorld, chain.joint, lowerAlong, jointSquare, lower.scale));
  return ~lanes;
}

template <class Index>
HWY_INLINE Mask aimDirectly(Batch& batch, const IkPlaces<Index>& places, bool single) {
  const IkSettings ik =
      ikSettingsOf(batch.world(places.target).origin, batch.valueQuad(places.values), ScaleYMode::None);
  const Mask left = single ? aimOneBoneDirectly(batch, places, ik) : aimTwoBonesDirectly(batch, places, ik);
  return batch.rules.scheduling == Scheduling::FromAnimated ? left : left & (ik.mix != 0);
}

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

// Runs a plan over a batch of puppets of Spine 1 and 2. A bone inherits an angle, a scale and a flip, each apart from
// the others, so nothing ever skews. The skeleton's own scale acts on the finished pose.

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

/// What a bone hands down, before the skeleton's scale.
struct Inherited {
  Real angle;
  Pair scale, flip;
};
static_assert(sizeof(Inherited) <= kInheritedFloats * sizeof(LaneFloats));

/// Beside each world transform it keeps an Inherited, since a matrix cannot tell its angle, scales and flips apart.
class UnskewedPoser {
 public:
  HWY_INLINE explicit UnskewedPoser(Batch& batch)
      : batch_(batch), rig_(batch.rig), inherited_(reinterpret_cast<Inherited*>(batch.workspace.inherited.data())) {
    inherited_[rig_.bones.size()] = {0, {1, 1}, {1, 1}};
  }

  /// From its working pose, so what IK has done to it stays.
  HWY_NOINLINE void compute(std::size_t bone) {
    Local pose = batch_.presentLocal(bone);
    const Inherited& above = inherited_[parentPlace(rig_, bone)];
    const Quad flips = batch_.valueQuad(rig_.flipValue(bone));
    if (hasScaleFlag(rig_.setupInherit(bone))) pose.scale = pose.scale * above.scale;
    const Inherited own = {pose.rotation + inheritedAngle(bone), pose.scale, Pair{flips.a, flips.b} * above.flip};
    inherited_[bone] = own;
    batch_.setWorld(bone, {scaled(axesOf(pose, own.angle), own.flip * batch_.skeleton.scale),
                           batch_.parentWorld(bone) * pose.position});
    batch_.followPin(bone);
  }

  /// It changes only rotations. Later steps compute its bones again.
  HWY_NOINLINE void runIk(const Constraint& constraint) {
    const IkSettings ik = ikSettingsOf(batch_, constraint);
    if (!any(ik.mix != 0)) return;
    const std::uint32_t upper = constraint.bones.front();
    if (constraint.bones.size() == 2) return bend(upper, constraint.bones.back(), ik);
    // No angle is reduced, so a partial mix can go the long way round.
    const Real solved = angleOf(unflippedFrom(upper, ik.target)) - inheritedAngle(upper);
    turn(upper, solved - batch_.local(upper).rotation, ik.mix);
  }

 private:
  [[nodiscard]] HWY_INLINE Real inheritedAngle(std::size_t bone) const {
    return hasRotationFlag(rig_.setupInherit(bone)) ? inherited_[parentPlace(rig_, bone)].angle : Real(0);
  }

  /// The way from a bone to a point, without the skeleton's scale and the bone's flip.
  [[nodiscard]] HWY_INLINE Pair unflippedFrom(std::size_t bone, Pair point) const {
    return (point - batch_.world(bone).origin) * batch_.skeleton.inverseScale * inherited_[bone].flip;
  }

  /// A point in a bone's space. Spine divides each axis by the other's scale, and rigs were tuned with that.
  [[nodiscard]] HWY_INLINE Pair into(std::size_t bone, Pair point) const {
    const Inherited& own = inherited_[bone];
    const Pair crossed = {reciprocal(own.scale.y), reciprocal(own.scale.x)};
    return turned(unflippedFrom(bone, point) * crossed, direction(-own.angle));
  }

  HWY_INLINE void turn(std::size_t bone, Real degrees, Real mix) {
    Real& rotation = batch_.local(bone).rotation;
    rotation = select(mix != 0, mulAdd(degrees, mix, rotation), rotation);
  }

  /// The lower bone may be any descendant of the upper one.
  HWY_INLINE void bend(std::size_t upper, std::size_t lower, const IkSettings& ik) {
    const std::size_t above = parentPlace(rig_, upper), between = parentPlace(rig_, lower);
    const Local upperPose = batch_.local(upper), lowerPose = batch_.local(lower);
    TwoBoneChain chain;
    chain.aim = (into(above, ik.target) - upperPose.position) * inherited_[above].scale;
    chain.joint =
        (between == upper ? lowerPose.position : into(upper, batch_.world(lower).origin)) * inherited_[upper].scale;
    chain.distance = length(chain.aim);
    chain.upper = length(chain.joint);
    chain.lower = inherited_[lower].scale.x * rig_.bones[lower].length;
    chain.slack = chain.upper + chain.lower - chain.distance;
    const Mask bends = 2 * chain.upper * chain.lower >= 1e-4F;

    const JointDirections solved = solveOnCircle(chain, ik.bend);
    const Real offset = angleOf(chain.joint);
    const Real upperTurn = fold(angleOf(solved.shoulder) - offset - upperPose.rotation);
    const Real lowerTurn = fold(angleOf(solved.elbow) + offset - lowerPose.rotation) +
                           (inherited_[upper].angle - inherited_[between].angle);
    turn(upper, only(bends, upperTurn), ik.mix);
    turn(lower, select(bends, lowerTurn, angleOf(chain.aim) - upperPose.rotation - lowerPose.rotation), ik.mix);
  }

  Batch& batch_;
  const RigData& rig_;
  Inherited* const inherited_;
};

inline void poseUnskewed(std::span<const Lane> lanes, const PrunedPlan& pruned, Workspace& workspace) {
  Batch batch(lanes, pruned, workspace);
  UnskewedPoser poser(batch);
  for (const Step& step : pruned.steps) {
    step.op == Step::Op::Constraint ? poser.runIk(batch.rig.constraints[step.index]) : poser.compute(step.index);
  }
  batch.storeWorlds(pruned);
}

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

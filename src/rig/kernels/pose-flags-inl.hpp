// Runs a plan over a batch of puppets of Spine 3.0 to 3.4, whose bones have two inherit flags in place of a mode.
//
// Plain bones and the constraints' geometry are those of later versions. What differs is that a bone is always computed
// from its animated pose or from IK's, so no local pose is ever recovered. A bone with one flag walks its ancestors.

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

/// What a bone with only one flag inherits. It comes from the local poses of its ancestors, up to and including the
/// first that lacks that flag, so IK counts and the constraints that edit world transforms do not.
inline Matrix flaggedFrame(const Batch& batch, std::size_t bone) {
  const RigData& rig = batch.rig;
  const bool turns = hasRotationFlag(rig.setupInherit(bone));
  Matrix frame = {{1, 0}, {0, 1}};
  for (std::int32_t up = rig.bones[bone].parent; up != kNone; up = rig.bones[up].parent) {
    const Local pose = batch.presentLocal(up);
    const Pair along = direction(pose.rotation);
    if (turns) {
      frame = turned(frame, along);
    } else {
      // The scale acts along the ancestor's own axes. A negative one turns on where it should turn back.
      const Pair back = {along.x, negatedIf(pose.scale.x >= 0, along.y)};
      frame =
          frame * Matrix{along * pose.scale.x, perpendicular(along) * pose.scale.y} * Matrix{back, perpendicular(back)};
    }
    if (!(turns ? hasRotationFlag(rig.setupInherit(up)) : hasScaleFlag(rig.setupInherit(up)))) break;
  }
  return frame;
}

/// Computes a bone from its present local pose. Its flags never change, so all lanes take the same branch.
HWY_NOINLINE inline void placeByFlags(Batch& batch, std::size_t bone, Mask lanes) {
  const Local pose = batch.presentLocal(bone);
  const World& parent = batch.parentWorld(bone);
  const Inherit mode = batch.rig.setupInherit(bone);
  Matrix axes = axesOf(pose, pose.rotation);
  if (mode == Inherit::Normal || batch.rig.bones[bone].parent == kNone) {
    axes = parent.axes * axes;
  } else {
    axes = scaled(mode == Inherit::OnlyTranslation ? axes : flaggedFrame(batch, bone) * axes, batch.skeleton.scale);
  }
  batch.setWorld(bone, lanes, {axes, parent * pose.position});
}

/// The rotation that a partial mix gives, where `solved` is that of a full one.
HWY_INLINE Real mixSolution(Real rotation, Real solved, Real mix, const Rules& rules) {
  return lerp(rotation, rules.ikMixMayGoLongWay ? wrapHigh(solved) : solved, mix);
}

inline Real solveOneFlaggedBone(const Batch& batch, std::size_t bone, const IkSettings& ik) {
  const World& parent = batch.parentWorld(bone);
  const Local& pose = batch.local(bone);
  const Real angle = batch.rules.oneBoneIkAimsInWorld
                         ? negatedIf(determinant(parent.axes) < 0,
                                     angleOf(ik.target - batch.world(bone).origin) - angleOf(parent.axes.x))
                         : angleOf((inverse(parent.axes) * (ik.target - parent.origin)) - pose.position);
  return pose.rotation + fold(angle - pose.rotation - pose.shear.x + only(pose.scale.x < 0, 180));
}

inline ChainPose solveTwoFlaggedBones(const Batch& batch, const Constraint& constraint, const IkSettings& ik) {
  const Local &upper = batch.local(constraint.bones[0]), &lower = batch.local(constraint.bones[1]);
  TwoBoneChain chain = chainOf(batch, constraint, upper, lower, ik);
  if (batch.rules.twoBoneIkKeepsUnevenJoint) {
    chain.joint = lower.position;
    chain.upper = select(chain.even, chain.upper, length(chain.joint * upper.scale));
  }
  return solveTwoBones(batch, constraint, ik, chain);
}

/// It starts from the animated pose, so of two constraints on one bone only the later shows.
HWY_NOINLINE inline void runIkByFlags(Batch& batch, const Constraint& constraint) {
  const std::uint32_t upper = constraint.bones.front(), lower = constraint.bones.back();
  const Real mix = batch.valueQuad(constraint.firstValue).a;
  const IkSettings full = {batch.world(constraint.target).origin,
                           1,
                           0,
                           batch.valueQuad(constraint.firstValue).c,
                           everywhere(false),
                           everywhere(false),
                           ScaleYMode::None};
  const Local before = batch.presentLocal(upper);
  for (const std::uint32_t bone : constraint.bones) batch.discardWorkingPose(bone);
  batch.followPin(upper);
  Local &upperPose = batch.local(upper), &lowerPose = batch.local(lower);
  if (constraint.bones.size() == 1) {
    upperPose.rotation = mixSolution(upperPose.rotation, solveOneFlaggedBone(batch, upper, full), mix, batch.rules);
  } else {
    const Mask running = mix != 0;
    ChainPose solved = solveTwoFlaggedBones(batch, constraint, full);
    solved.upper.rotation = mixSolution(upperPose.rotation, solved.upper.rotation, mix, batch.rules);
    solved.lower.rotation = mixSolution(lowerPose.rotation, solved.lower.rotation, mix, batch.rules);
    assign(upperPose, select(running, solved.upper, before));
    assign(lowerPose, select(running, solved.lower, lowerPose));
    placeByFlags(batch, upper, running);
  }
  placeByFlags(batch, lower, everywhere(true));
}

/// No part of it acts with a negative mix.
HWY_NOINLINE inline void runTransformByFlags(Batch& batch, const Constraint& constraint, const TransformSpec& spec) {
  TransformParts mix = mixesOf(batch, constraint);
  mix.rotate = greater(mix.rotate, 0);
  mix.position = {greater(mix.position.x, 0), greater(mix.position.y, 0)};
  const Mask running = anyMixBesidesScaleY(mix);
  if (any(running)) copyWorld(batch, constraint, spec, mix, running);
}

inline void poseByFlags(std::span<const Lane> lanes, const PrunedPlan& pruned, Workspace& workspace) {
  Batch batch(lanes, pruned, workspace);
  for (const Step *step = pruned.steps.data(), *end = step + pruned.steps.size(); step != end; ++step) {
    step = plainBonesRoutineFor(batch)(batch, step, end);
    if (step == end) break;
    if (step->op != Step::Op::Constraint) {
      batch.discardWorkingPose(step->index);
      placeByFlags(batch, step->index, everywhere(true));
      batch.followPin(step->index);
      continue;
    }
    const Constraint& constraint = batch.rig.constraints[step->index];
    if (const auto* path = std::get_if<PathSpec>(&constraint.spec)) {
      runPath(batch, *step, *path);
    } else if (const auto* transform = std::get_if<TransformSpec>(&constraint.spec)) {
      runTransformByFlags(batch, constraint, *transform);
    } else {
      runIkByFlags(batch, constraint);
    }
  }
  batch.storeWorlds(pruned);
}

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

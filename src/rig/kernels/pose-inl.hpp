// Runs a plan over a batch of puppets.

#if defined(BUTAI_RIG_KERNELS_POSE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BUTAI_RIG_KERNELS_POSE_INL
#undef BUTAI_RIG_KERNELS_POSE_INL
#else
#define BUTAI_RIG_KERNELS_POSE_INL
#endif

#include "rig/kernels/ik-inl.hpp"
#include "rig/kernels/mapping-inl.hpp"
#include "rig/kernels/path-inl.hpp"
#include "rig/kernels/physics-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

HWY_INLINE void runConstraint(Batch& batch, const Constraint& constraint, const PhysicsSetting& physics) {
  if (const auto* ik = std::get_if<IkSpec>(&constraint.spec)) return runIk(batch, constraint, *ik);
  if (const auto* spring = std::get_if<PhysicsSpec>(&constraint.spec))
    return runPhysics(batch, constraint, *spring, physics);
  if (const auto* path = std::get_if<PathSpec>(&constraint.spec)) return runPath(batch, constraint, *path);
  if (const auto* slider = std::get_if<SliderSpec>(&constraint.spec)) return runSlider(batch, constraint, *slider);
  const auto& copy = std::get<TransformSpec>(constraint.spec);
  batch.rules.transformMapsProperties ? runMappingTransform(batch, constraint, copy)
                                      : runCopyingTransform(batch, constraint, copy);
}

inline void pose(std::span<PuppetState* const> puppets, Workspace& workspace) {
  Batch batch(puppets, workspace);
  PhysicsSetting physics;
  if (!batch.rig.physicsConstraints.empty()) physics = physicsSettingOf(batch);
  for (const Step& step : batch.plan.steps) {
    if (step.op == Step::Op::PlainBone) {
      batch.computePlain(step);
    } else if (step.op == Step::Op::Bone) {
      batch.computeWorking(step);
    } else {
      batch.stepNumber = static_cast<std::uint32_t>(&step - batch.plan.steps.data());
      runConstraint(batch, batch.rig.constraints[step.index], physics);
    }
  }
  batch.storeWorlds();
}

inline void findSetupAxes(const RigData& rig, float* axes) {
  for (std::size_t bone = 0; bone < rig.bones.size(); ++bone) {
    const Local setup = localFrom(spreadQuad(&rig.setupValues[RigData::motionValue(bone)]),
                                  spreadQuad(&rig.setupValues[rig.shapeValue(bone)]));
    const Matrix m = axesOf(setup, setup.rotation);
    storeFirstLane({m.x.x, m.x.y, m.y.x, m.y.y}, axes + (bone * kQuad));
  }
}

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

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

/// A quick look, for a lone puppet, at the constraints that rigs keep many of with a mix of 0.
HWY_INLINE bool isIdle(const Batch& batch, const Constraint& constraint) {
  if (batch.puppets.size() > 1 || batch.rules.scheduling == Scheduling::FromAnimated) return false;
  const float* mixes = batch.values[0] + constraint.firstValue;
  if (std::holds_alternative<IkSpec>(constraint.spec)) return mixes[kIkMix] == 0;
  return std::holds_alternative<TransformSpec>(constraint.spec) &&
         std::all_of(mixes, mixes + kPropertyCount, [](float mix) { return mix == 0; });
}

HWY_INLINE void runConstraint(Batch& batch, const Constraint& constraint, const PhysicsSetting& physics) {
  if (isIdle(batch, constraint)) return;
  if (const auto* ik = std::get_if<IkSpec>(&constraint.spec)) return runIk(batch, constraint, *ik);
  if (const auto* spring = std::get_if<PhysicsSpec>(&constraint.spec))
    return runPhysics(batch, constraint, *spring, physics);
  if (const auto* path = std::get_if<PathSpec>(&constraint.spec)) return runPath(batch, constraint, *path);
  if (const auto* slider = std::get_if<SliderSpec>(&constraint.spec)) return runSlider(batch, constraint, *slider);
  const auto& copy = std::get<TransformSpec>(constraint.spec);
  batch.rules.transformMapsProperties ? runMappingTransform(batch, constraint, copy)
                                      : runCopyingTransform(batch, constraint, copy);
}

inline void pose(std::span<PuppetState* const> puppets, const Route& route, float* const* worlds,
                 Workspace& workspace) {
  const bool alone = puppets.size() == 1;
  Batch batch(puppets, worlds, workspace);
  PhysicsSetting physics;
  if (!batch.rig.physicsConstraints.empty()) physics = physicsSettingOf(batch);
  for (const Step *step = route.steps.data(), *end = step + route.steps.size(); step != end;) {
    if (step->op == Step::Op::Constraint) {
      batch.stepNumber = step->number;
      runConstraint(batch, batch.rig.constraints[step++->index], physics);
      continue;
    }
    step = alone ? batch.computePlainBones<true>(step, end) : batch.computePlainBones<false>(step, end);
    if (step != end && step->op != Step::Op::Constraint) batch.compute(step++->index);
  }
  alone ? batch.storeWorlds<true>(route.bones) : batch.storeWorlds<false>(route.bones);
}

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

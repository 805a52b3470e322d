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

/// Whether a constraint's mixes are 0 in every lane.
HWY_INLINE bool isIdle(std::span<const Lane> lanes, const Step& step) {
  if (step.mixes == 0) return false;
  const hn::FixedTag<std::uint32_t, kQuad> tag;
  auto first = hn::Zero(tag), last = first;
  for (const Lane& lane : lanes) {
    const float* const mixes = lane.values + step.firstMix;
    first = hn::Or(first, hn::BitCast(tag, hn::LoadU(QuadTag(), mixes)));
    last = hn::Or(last, hn::BitCast(tag, hn::LoadU(QuadTag(), mixes + (kPropertyCount - kQuad))));
  }
  if (step.mixes == 1) return hn::GetLane(first) == 0;
  return hn::AllTrue(tag, hn::Eq(hn::Or(first, last), hn::Zero(tag)));
}

inline void findRunningMixes(std::span<const Lane> lanes, const Needs& needs, SmallSet& running) {
  const bool alone = lanes.size() == 1;
  const float* const own = lanes.front().values;
  // The last register may reach into the quad after the constraints, which every rig has.
  for (std::size_t first = 0; first < needs.valueCount; first += 64) {
    const std::size_t end = std::min<std::size_t>(first + 64, needs.valueCount);
    std::uint64_t bits = 0;
    for (std::size_t at = first; at < end; at += kLanes) {
      const std::size_t place = needs.firstValue + at;
      Real joined = load(own + place);
      if (!alone) {
        for (const Lane& lane : lanes.subspan(1)) joined = hn::Or(joined.v, load(lane.values + place).v);
      }
      bits |= std::uint64_t{bitsOf(~(joined == 0))} << (at - first);
    }
    running.words[first / 64] = bits & needs.mixes.words[first / 64];
  }
}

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

inline void pose(std::span<const Lane> lanes, const Route& route, Workspace& workspace) {
  const bool alone = lanes.size() == 1;
  Batch batch(lanes, route, workspace);
  PhysicsSetting physics;
  if (!batch.rig.physicsConstraints.empty()) physics = physicsSettingOf(batch);
  for (const Step *step = route.steps.data(), *end = step + route.steps.size(); step != end;) {
    if (step->op == Step::Op::Constraint) {
      batch.stepNumber = step->number;
      if (!isIdle(lanes, *step)) runConstraint(batch, batch.rig.constraints[step->index], physics);
      ++step;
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

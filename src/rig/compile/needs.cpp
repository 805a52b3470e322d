#include "rig/compile/needs.hpp"

#include <algorithm>

namespace butai::rig {
namespace {

bool posingLeavesTraces(const RigData& rig) {
  return !rig.physicsConstraints.empty() || rig.hasSliders ||
         (rig.rules.localShearEditsAnimatedPose &&
          std::ranges::any_of(rig.constraints, [](const Constraint& constraint) {
            const auto* spec = std::get_if<TransformSpec>(&constraint.spec);
            return spec != nullptr && spec->localTarget && !spec->additive;
          }));
}

}  // namespace

Needs::Needs(const RigData& rig, const Plan& plan)
    : firstValue(rig.shapeValue(rig.bones.size())),
      valueCount(std::min<std::uint32_t>(rig.firstSlotValue - firstValue, SmallSet::kCapacity)) {
  constexpr std::size_t kMostSteps = 2048;
  allowsDrafts = rig.bones.size() <= SmallSet::kCapacity && plan.steps.size() <= kMostSteps && !posingLeavesTraces(rig);
  // A bone that is read before it is computed, and written after, would make a second pose differ from the first.
  for (const std::uint32_t bone : plan.posedBones) {
    allowsDrafts = allowsDrafts && !std::ranges::binary_search(plan.carriedBones, bone);
  }
  if (!allowsDrafts) return;
  bonesOfShapes.resize(rig.shapes.size());
  for (std::size_t i = 0; i < rig.shapes.size(); ++i) {
    for (const Influence& influence : rig.shapes[i].influences) bonesOfShapes[i].add(influence.bone);
  }
  for (const Step& step : plan.steps) {
    if (step.mixes == 0 || step.firstMix + step.mixes > firstValue + valueCount) continue;
    for (std::size_t i = 0; i < step.mixes; ++i) mixes.add(step.firstMix + i - firstValue);
  }
}

}  // namespace butai::rig

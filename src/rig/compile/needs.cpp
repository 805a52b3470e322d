#include "rig/compile/needs.hpp"

#include <algorithm>

#include "rig/compile/compiled.hpp"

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

/// Follows a plan, and knows for each bone which steps its transforms so far depend on.
class Dependencies {
 public:
  Dependencies(const RigData& rig, const Anatomy& anatomy)
      : rig_(rig), anatomy_(anatomy), ofBone_(rig.bones.size() + 1) {}

  void follow(const Step& step) {
    SmallSet steps;
    steps.add(step.number);
    if (step.op != Step::Op::Constraint) {
      (ofBone_[step.index] |= ofBone_[step.parent]) |= steps;
      return;
    }
    const Constraint& constraint = rig_.constraints[step.index];
    const auto read = [&](std::size_t bone) { (steps |= ofBone_[bone]) |= ofBone_[parentPlace(rig_, bone)]; };
    for (const std::uint32_t bone : constraint.bones) read(bone);
    if (std::holds_alternative<PathSpec>(constraint.spec)) {
      read(rig_.slots[constraint.target].bone);
      for (const std::uint32_t path : anatomy_.slotPaths[constraint.target])
        addBonesOf(rig_.shapes[rig_.attachments[path].shape], steps);
    } else {
      read(constraint.target);
    }
    // Reading a local pose may recover it, and an edit may do that to the bones below.
    const auto* transform = std::get_if<TransformSpec>(&constraint.spec);
    if (transform != nullptr && transform->localSource) ofBone_[constraint.target] = steps;
    for (const std::uint32_t bone : constraint.bones) {
      const std::uint32_t first = anatomy_.place[bone];
      const std::uint32_t end = rig_.rules.scheduling == Scheduling::OnDemand ? anatomy_.subtreeEnd[bone] : first + 1;
      for (std::uint32_t at = first; at < end; ++at) ofBone_[anatomy_.depthFirst[at]] |= steps;
    }
  }

  [[nodiscard]] const SmallSet& of(std::size_t bone) const { return ofBone_[bone]; }

  /// Returns the bones.
  SmallSet addBonesOf(const Shape& shape, SmallSet& steps) const {
    SmallSet seen;
    for (const Influence& influence : shape.influences) {
      if (seen.has(influence.bone)) continue;
      seen.add(influence.bone);
      steps |= ofBone_[influence.bone];
    }
    return seen;
  }

 private:
  const RigData& rig_;
  const Anatomy& anatomy_;
  std::vector<SmallSet> ofBone_;
};

}  // namespace

Needs::Needs(const RigData& rig, const Anatomy& anatomy, const Plan& plan)
    : allowsDrafts(std::max(plan.steps.size(), rig.bones.size()) <= SmallSet::kCapacity && !posingLeavesTraces(rig)),
      selfContained(plan.posedBones.size() == rig.bones.size() && plan.carriedBones.empty()) {
  // A bone that is read before it is computed, and written after, would make a second pose differ from the first.
  for (const std::uint32_t bone : plan.posedBones) {
    allowsDrafts = allowsDrafts && !std::ranges::binary_search(plan.carriedBones, bone);
  }
  if (!allowsDrafts) return;
  Dependencies dependencies(rig, anatomy);
  for (const Step& step : plan.steps) dependencies.follow(step);

  std::vector<SmallSet> byShape(rig.shapes.size());
  for (std::size_t i = 0; i < rig.shapes.size(); ++i) {
    if (rig.shapes[i].curveLengths.empty()) skinningBones |= dependencies.addBonesOf(rig.shapes[i], byShape[i]);
  }
  bySlot.resize(rig.slots.size());
  for (std::size_t i = 0; i < rig.attachments.size(); ++i) {
    const Attachment& attachment = rig.attachments[i];
    if (!attachment.drawable() && attachment.kind != AttachmentKind::Clipping) continue;
    const std::size_t slot = rig.attachmentInfos[i].slot;
    const bool weighted = attachment.shape != kNone && rig.shapes[attachment.shape].weighted();
    if (!weighted) skinningBones.add(rig.slots[slot].bone);
    bySlot[slot] |= weighted ? byShape[attachment.shape] : dependencies.of(rig.slots[slot].bone);
  }
}

Route RouteCache::routeFor(const std::shared_ptr<const Program>& program, const SmallSet& needed) {
  if (needed != needed_ || program_.owner_before(program) || program.owner_before(program_)) {
    const Plan& plan = program->plan;
    program_ = program;
    needed_ = needed;
    steps_.resize(std::max(steps_.size(), plan.steps.size()));
    bones_.resize(std::max(bones_.size(), plan.posedBones.size()));
    std::size_t steps = 0, bones = 0;
    for (const Step& step : plan.steps) {
      steps_[steps] = step;
      steps += needed.has(step.number) ? 1 : 0;
    }
    for (std::size_t i = 0; i < plan.posedBones.size(); ++i) {
      bones_[bones] = plan.posedBones[i];
      bones += needed.has(plan.lastWrite[i]) && program->needs.skinningBones.has(plan.posedBones[i]) ? 1 : 0;
    }
    route_ = {std::span(steps_).first(steps), std::span(bones_).first(bones)};
  }
  return route_;
}

}  // namespace butai::rig

#include "rig/compile/plan.hpp"

#include <algorithm>

namespace butai::rig {
namespace {

/// Goes through the constraints in order. Before each it schedules the bones that it reads, parents first, and after it
/// marks those below its own bones to be computed again. The remaining bones come last.
class Planner {
 public:
  Planner(const RigData& rig, const Topology& topology, std::span<const std::size_t> skins)
      : rig_(rig), topology_(topology), skins_(skins), scheduling_(rig.rules.scheduling), bones_(rig.bones.size()) {}

  Plan plan() && {
    findActive();
    plan_.lastUse.resize(bones_.size());
    plan_.editors.resize(bones_.size());
    for (std::uint32_t i = 0; i < rig_.constraints.size(); ++i) {
      if (plan_.activeConstraints[i] == 0) continue;
      index_ = i;
      for (const std::uint32_t bone : rig_.constraints[i].bones) plan_.editors[bone] = plan_.editors[bone] == 0 ? 1 : 2;
      std::visit([&](const auto& spec) { schedule(rig_.constraints[i], spec); }, rig_.constraints[i].spec);
    }
    for (std::uint32_t bone = 0; bone < bones_.size(); ++bone) require(bone);
    for (std::uint32_t i = 0; i < plan_.steps.size(); ++i) {
      Step& step = plan_.steps[i];
      step.number = i;
      step.endsLocalUse = step.op == Step::Op::Constraint &&
                          std::ranges::all_of(rig_.constraints[step.index].bones,
                                              [&](std::uint32_t bone) { return plan_.lastUse[bone] <= i; });
    }
    sortIntoStages(rig_, topology_, plan_.steps);

    for (std::uint32_t bone = 0; bone < bones_.size(); ++bone) {
      if (bones_[bone].carried) plan_.carriedBones.push_back(bone);
      if (bones_[bone].written) plan_.posedBones.push_back(bone);
      const float reach = rig_.bones[bone].reach;
      if (plan_.activeBones[bone] != 0 && reach >= 0) plan_.reaches.push_back({bone * kWorldFloats, reach});
    }
    return std::move(plan_);
  }

 private:
  struct BoneState {
    bool fresh = false, written = false, carried = false;
  };

  void findActive() {
    std::vector<std::uint8_t>& active = plan_.activeBones;
    active.resize(bones_.size());
    std::vector<std::uint8_t> listed(rig_.constraints.size());
    for (const std::size_t skin : skins_) {
      for (const std::uint32_t constraint : rig_.skins[skin].constraints) listed[constraint] = 1;
      for (const std::uint32_t bone : rig_.skins[skin].bones) {
        for (auto up = static_cast<std::int32_t>(bone); up != kNone && active[up] == 0; up = rig_.bones[up].parent)
          active[up] = 1;
      }
    }
    for (std::size_t bone = 0; bone < bones_.size(); ++bone) {
      if (!rig_.bones[bone].needsSkin) active[bone] = 1;
      bones_[bone].fresh = active[bone] == 0;
    }
    for (std::size_t i = 0; i < listed.size(); ++i) {
      const Constraint& constraint = rig_.constraints[i];
      const bool runs = constraint.ordered && (!constraint.needsSkin || listed[i] != 0) && anchorIsActive(constraint);
      plan_.activeConstraints.push_back(runs ? 1 : 0);
    }
  }

  [[nodiscard]] bool anchorIsActive(const Constraint& constraint) const {
    switch (static_cast<ConstraintKind>(constraint.spec.index())) {
      case ConstraintKind::Path:
        return plan_.activeBones[rig_.slots[constraint.target].bone] != 0;
      case ConstraintKind::Physics:
        return plan_.activeBones[constraint.bones.front()] != 0;
      case ConstraintKind::Slider:
        return true;
      default:
        return plan_.activeBones[constraint.target] != 0;
    }
  }

  void require(std::uint32_t bone) {
    chain_.clear();
    for (auto up = static_cast<std::int32_t>(bone); up != kNone && !bones_[up].fresh; up = rig_.bones[up].parent) {
      chain_.push_back(up);
    }
    for (std::size_t i = chain_.size(); i-- > 0;) {
      const std::uint32_t next = chain_[i];
      readParentWorld(next);
      if (scheduling_ != Scheduling::FromAnimated) plan_.lastUse[next] = static_cast<std::uint32_t>(plan_.steps.size());
      writeWorld(next);
      plan_.steps.push_back({.op = topology_.specialInherit[next] != 0 ? Step::Op::SpecialBone : Step::Op::Bone,
                             .index = next,
                             .parent = parentPlace(rig_, next)});
      bones_[next].fresh = true;
    }
  }

  void invalidateBelow(std::uint32_t bone) {
    for (std::uint32_t at = topology_.place[bone] + 1; at < topology_.subtreeEnd[bone];) {
      const std::uint32_t below = topology_.depthFirst[at];
      const bool reached = plan_.activeBones[below] != 0 && bones_[below].fresh;
      if (reached) bones_[below].fresh = false;
      at = reached ? at + 1 : topology_.subtreeEnd[below];
    }
  }

  void readWorld(std::uint32_t bone) { bones_[bone].carried = bones_[bone].carried || !bones_[bone].written; }

  void writeWorld(std::uint32_t bone) { bones_[bone].written = true; }

  void readParentWorld(std::uint32_t bone) {
    if (rig_.bones[bone].parent != kNone) readWorld(rig_.bones[bone].parent);
  }

  // These three describe the constraint that is about to be appended.

  void readLocal(std::uint32_t bone) {
    readParentWorld(bone);
    plan_.lastUse[bone] = static_cast<std::uint32_t>(plan_.steps.size());
  }

  void editLocal(std::uint32_t bone) {
    readLocal(bone);
    if (scheduling_ == Scheduling::OnDemand) return;
    // Lanes that do not run keep what the bone holds.
    if (scheduling_ == Scheduling::Eager) readWorld(bone);
    writeWorld(bone);
  }

  void editWorld(std::uint32_t bone) {
    readWorld(bone);
    readParentWorld(bone);
    writeWorld(bone);
  }

  /// Rigs keep many IK and transform constraints with a mix of 0.
  [[nodiscard]] std::uint8_t mixesOf(const Constraint& constraint) const {
    const auto* transform = std::get_if<TransformSpec>(&constraint.spec);
    if (scheduling_ == Scheduling::FromAnimated) {
      // Those that edit local poses compute their bones, whatever the mix.
      if (rig_.rules.inheritance != Inheritance::ByMode) return 0;
      if (transform != nullptr ? transform->localTarget : constraint.bones.size() != 1) return 0;
    }
    return transform != nullptr ? kPropertyCount : std::holds_alternative<IkSpec>(constraint.spec) ? 1 : 0;
  }

  void append(std::span<const std::uint32_t> changed, bool leavesFresh) {
    const Constraint& constraint = rig_.constraints[index_];
    plan_.steps.push_back(
        {.op = Step::Op::Constraint, .mixes = mixesOf(constraint), .index = index_, .firstMix = constraint.firstValue});
    for (const std::uint32_t bone : changed) invalidateBelow(bone);
    for (const std::uint32_t bone : changed) bones_[bone].fresh = leavesFresh || plan_.activeBones[bone] == 0;
  }

  void scheduleWorldEdit(std::span<const std::uint32_t> bones) {
    for (const std::uint32_t bone : bones) require(bone);
    for (const std::uint32_t bone : bones) editWorld(bone);
    append(bones, true);
  }

  void schedule(const Constraint& constraint, const IkSpec& /*spec*/) {
    const std::span<const std::uint32_t> chain = constraint.bones;
    require(constraint.target);
    require(chain.front());
    if (scheduling_ == Scheduling::Eager || rig_.rules.inheritance == Inheritance::Unskewed) require(chain.back());
    readWorld(constraint.target);
    readWorld(chain.front());
    for (const std::uint32_t bone : chain) editLocal(bone);
    append(chain.first(1), scheduling_ != Scheduling::OnDemand);
    if (scheduling_ != Scheduling::OnDemand) bones_[chain.back()].fresh = true;
  }

  void schedule(const Constraint& constraint, const TransformSpec& spec) {
    if (!spec.localSource || scheduling_ != Scheduling::OnDemand) require(constraint.target);
    if (!spec.localSource) readWorld(constraint.target);
    for (const std::uint32_t bone : constraint.bones) {
      if (spec.localTarget && scheduling_ == Scheduling::OnDemand) break;
      if (spec.localTarget && rig_.bones[bone].parent != kNone) require(rig_.bones[bone].parent);
      if (!spec.localTarget || scheduling_ == Scheduling::Eager) require(bone);
    }
    if (spec.localSource) readLocal(constraint.target);
    if (!spec.localTarget) return scheduleWorldEdit(constraint.bones);
    for (const std::uint32_t bone : constraint.bones) editLocal(bone);
    append(constraint.bones, scheduling_ != Scheduling::OnDemand);
  }

  void schedule(const Constraint& constraint, const PathSpec& /*spec*/) {
    const std::uint32_t slotBone = rig_.slots[constraint.target].bone;
    const auto eachBoneOf = [&](std::uint32_t path, const auto& visit) {
      const Shape& shape = rig_.shapes[rig_.attachments[path].shape];
      if (!shape.weighted()) visit(slotBone);
      for (const Influence& influence : shape.influences) visit(influence.bone);
    };
    const std::vector<std::uint32_t>& paths = topology_.slotPaths[constraint.target];
    for (const std::uint32_t path : paths) {
      const std::size_t skin = rig_.attachmentInfos[path].skin;
      if (rig_.rules.pathBonesFromAllSkins || static_cast<std::int32_t>(skin) == rig_.defaultSkin ||
          std::ranges::find(skins_, skin) != skins_.end()) {
        eachBoneOf(path, [this](std::uint32_t bone) { require(bone); });
      }
    }
    for (const std::uint32_t bone : constraint.bones) require(bone);
    for (const std::uint32_t path : paths) eachBoneOf(path, [this](std::uint32_t bone) { readWorld(bone); });
    readWorld(slotBone);
    scheduleWorldEdit(constraint.bones);
  }

  void schedule(const Constraint& constraint, const PhysicsSpec& /*spec*/) { scheduleWorldEdit(constraint.bones); }

  void schedule(const Constraint& constraint, const SliderSpec& spec) {
    if (constraint.target != kNone && spec.local) {
      readLocal(constraint.target);
    } else if (constraint.target != kNone) {
      require(constraint.target);
      readWorld(constraint.target);
    }
    const std::vector<std::uint32_t>& keyed = topology_.sliderBones[spec.animation];
    for (const std::uint32_t bone : keyed) readLocal(bone);
    append(keyed, false);
  }

  const RigData& rig_;
  const Topology& topology_;
  std::span<const std::size_t> skins_;
  Scheduling scheduling_;
  Plan plan_;
  std::vector<BoneState> bones_;
  std::vector<std::uint32_t> chain_;
  std::uint32_t index_ = 0;
};

}  // namespace

Plan makePlan(const RigData& rig, const Topology& topology, std::span<const std::size_t> skins) {
  return Planner(rig, topology, skins).plan();
}

}  // namespace butai::rig

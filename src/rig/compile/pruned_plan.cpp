#include "rig/compile/pruned_plan.hpp"

#include <algorithm>
#include <bit>

#include "butai/core/internal/scramble.hpp"
#include "rig/compile/compiled.hpp"

namespace butai::rig {
namespace {

/// Whether the step of a bone gives it a world transform that follows from its parent's and its local pose alone.
bool stepsReplaceWorlds(const Rules& rules) {
  return rules.inheritance == Inheritance::ByMode && rules.scheduling != Scheduling::OnDemand;
}

bool isIdle(const Step& step, const PruningTables& pruning, const SmallSet& running) {
  const std::size_t first = step.firstMix - pruning.firstValue;
  if (step.mixes == 0 || first + step.mixes > pruning.valueCount) return false;
  for (std::size_t mix = first; mix < first + step.mixes; ++mix) {
    if (running.has(mix)) return false;
  }
  return true;
}

/// Copies a plan but for its idle constraints, and the bones that would be computed again from the same numbers.
std::span<Step> withoutIdleSteps(const RigData& rig, const PoseProgram& program, const SmallSet& running, Step* kept) {
  // When each bone's world transform was last written, and when that was from a local pose that it still has.
  std::array<std::uint16_t, SmallSet::kCapacity + 1> written, computed;
  std::fill_n(written.begin(), rig.bones.size() + 1, std::uint16_t{0});
  std::fill_n(computed.begin(), rig.bones.size() + 1, std::uint16_t{0});
  std::uint16_t count = 0;
  for (const Step& step : program.plan.steps) {
    if (step.op == Step::Op::Constraint) {
      const Constraint& constraint = rig.constraints[step.index];
      const auto isFresh = [&](std::uint32_t bone) { return computed[bone] > written[parentPlace(rig, bone)]; };
      if (isIdle(step, program.pruning, running) &&
          (!computesWhileIdle(rig.rules, constraint) || isFresh(constraint.bones.front()))) {
        continue;
      }
      for (const std::uint32_t bone : constraint.bones) {
        written[bone] = count + 1;
        computed[bone] = 0;
      }
    } else {
      if (stepsReplaceWorlds(rig.rules) && computed[step.index] > written[step.parent]) continue;
      written[step.index] = computed[step.index] = count + 1;
    }
    kept[count] = step;
    kept[count++].mixes = 0;
  }
  return {kept, count};
}

/// Goes back through the steps, and knows which transforms some later step or drawing reads.
class Readers {
 public:
  Readers(const RigData& rig, const SmallSet& drawn) : rig_(rig), topology_(rig.compiled->topology), worlds_(drawn) {}

  /// Whether a step writes any of those. If so, what it reads joins them.
  bool need(const Step& step) {
    if (step.op == Step::Op::Constraint) return need(rig_.constraints[step.index]);
    if (!worlds_.has(step.index)) return false;
    if (stepsReplaceWorlds(rig_.rules)) worlds_.remove(step.index);
    locals_.add(step.index);
    readParent(step.index);
    if (step.op == Step::Op::SpecialBone && rig_.rules.inheritance == Inheritance::ByFlags) readAncestors(step.index);
    return true;
  }

 private:
  [[nodiscard]] bool isRead(std::size_t bone) const { return worlds_.has(bone) || locals_.has(bone); }

  void readParent(std::size_t bone) {
    if (rig_.bones[bone].parent != kNone) worlds_.add(rig_.bones[bone].parent);
  }

  void readAncestors(std::size_t bone) {
    for (std::int32_t up = rig_.bones[bone].parent; up != kNone; up = rig_.bones[up].parent) locals_.add(up);
  }

  void read(std::size_t bone) {
    worlds_.add(bone);
    locals_.add(bone);
    readParent(bone);
  }

  /// Reading a local pose may recover it, and an edit may do that to the bones below.
  [[nodiscard]] bool changesWhatIsRead(const Constraint& constraint) const {
    const auto* transform = std::get_if<TransformSpec>(&constraint.spec);
    if (transform != nullptr && transform->localSource && isRead(constraint.target)) return true;
    for (const std::uint32_t bone : constraint.bones) {
      const std::uint32_t first = topology_.place[bone];
      const std::uint32_t end = rig_.rules.scheduling == Scheduling::OnDemand ? topology_.subtreeEnd[bone] : first + 1;
      for (std::uint32_t at = first; at < end; ++at) {
        if (isRead(topology_.depthFirst[at])) return true;
      }
    }
    return false;
  }

  bool need(const Constraint& constraint) {
    if (!changesWhatIsRead(constraint)) return false;
    for (const std::uint32_t bone : constraint.bones) read(bone);
    if (!std::holds_alternative<PathSpec>(constraint.spec)) {
      read(constraint.target);
      return true;
    }
    read(rig_.slots[constraint.target].bone);
    for (const std::uint32_t path : topology_.slotPaths[constraint.target]) {
      for (const Influence& influence : rig_.shapes[rig_.attachments[path].shape].influences)
        worlds_.add(influence.bone);
    }
    return true;
  }

  const RigData& rig_;
  const Topology& topology_;
  SmallSet worlds_, locals_;
};

/// `steps` and `bones` are room for those of the whole plan.
PrunedPlan prune(const RigData& rig, const PoseProgram& program, const RequiredBones& required, Step* steps,
                 std::uint32_t* bones) {
  const std::span<Step> running = withoutIdleSteps(rig, program, required.mixes, steps);
  Readers readers(rig, required.bones);
  BoneGroups computed = 0;
  std::size_t first = running.size();
  for (std::size_t i = running.size(); i-- > 0;) {
    const Step step = running[i];
    if (!readers.need(step)) continue;
    running[--first] = step;
    if (step.op != Step::Op::Constraint) computed |= groupOf(step.index);
  }
  SmallSet unposed = required.bones;
  std::size_t count = 0;
  for (const std::uint32_t bone : program.plan.posedBones) {
    if (required.bones.has(bone)) bones[count++] = bone;
    unposed.remove(bone);
  }
  return {running.subspan(first), {bones, count}, computed, unposed == SmallSet() && program.plan.carriedBones.empty()};
}

std::uint64_t hashOf(std::uint64_t program, const RequiredBones& required) {
  std::uint64_t hash = program;
  for (std::size_t i = 0; i < required.bones.words.size(); ++i)
    hash = std::rotl(hash, 7) + required.bones.words[i] + (required.mixes.words[i] * kGoldenRatio);
  return hash;
}

}  // namespace

PruningTables::PruningTables(const RigData& rig, const Plan& plan)
    : firstValue(rig.shapeValue(rig.bones.size())),
      valueCount(std::min<std::uint32_t>(rig.firstSlotValue - firstValue, SmallSet::kCapacity)) {
  constexpr std::size_t kMostSteps = 2048;
  allowsPartialPoses = rig.bones.size() <= SmallSet::kCapacity && plan.steps.size() <= kMostSteps &&
                       rig.physicsConstraints.empty() && !rig.compiled->posingEditsValues;
  // A bone that is read before it is computed, and written after, would make a second pose differ from the first.
  for (const std::uint32_t bone : plan.posedBones) {
    allowsPartialPoses = allowsPartialPoses && !std::ranges::binary_search(plan.carriedBones, bone);
  }
  if (!allowsPartialPoses) return;
  bonesOfShapes.resize(rig.shapes.size());
  for (std::size_t i = 0; i < rig.shapes.size(); ++i) {
    for (const Influence& influence : rig.shapes[i].influences) bonesOfShapes[i].add(influence.bone);
  }
  for (const Step& step : plan.steps) {
    if (step.mixes == 0 || step.firstMix + step.mixes > firstValue + valueCount) continue;
    for (std::size_t i = 0; i < step.mixes; ++i) mixes.add(step.firstMix + i - firstValue);
  }
}

void PrunedPlanCache::grow(const RigData& rig, const Plan& plan) {
  known_ = {};
  bones_.resize(kRemembered * rig.bones.size());
  steps_.resize(kRemembered * plan.steps.size());
}

const PrunedPlan& PrunedPlanCache::get(const RigData& rig, const PoseProgram& program, const RequiredBones& required) {
  if (known_[latest_].program != program.serial || known_[latest_].required != required)
    latest_ = placeFor(rig, program, required);
  return known_[latest_].pruned;
}

std::size_t PrunedPlanCache::placeFor(const RigData& rig, const PoseProgram& program, const RequiredBones& required) {
  const std::uint64_t hash = hashOf(program.serial, required);
  for (std::size_t place = 0; place < kRemembered; ++place) {
    if (hashes_[place] == hash && known_[place].program == program.serial && known_[place].required == required)
      return place;
  }
  const std::size_t place = oldest_++ % kRemembered;
  hashes_[place] = hash;
  known_[place] = {program.serial, required,
                   prune(rig, program, required, steps_.data() + (place * steps_.size() / kRemembered),
                         bones_.data() + (place * bones_.size() / kRemembered))};
  return place;
}

}  // namespace butai::rig

// Spine's order finishes one limb before it begins the next. This moves each step as far forward as the bones that it
// reads and writes allow, so that both legs' IK, or the first link of every strand of hair, come side by side.

#include <algorithm>
#include <compare>
#include <tuple>

#include "rig/compile/plan.hpp"
#include "rig/data/sort.hpp"

namespace butai::rig {
namespace {

/// How many constraints must run one after another before a step, and then how many bones.
struct Rank {
  std::uint32_t constraints = 0, bones = 0;

  friend auto operator<=>(const Rank&, const Rank&) = default;
};

/// Gives each step a rank above those of the earlier steps that write what it touches, or read what it writes.
class StepRanker {
 public:
  StepRanker(const RigData& rig, const Topology& topology)
      : rig_(rig), topology_(topology), written_(rig.bones.size() + 1), touched_(written_.size()) {}

  Rank rankOf(const Step& step) {
    reads_.clear();
    writes_.clear();
    const Constraint* const constraint = step.op == Step::Op::Constraint ? &rig_.constraints[step.index] : nullptr;
    constraint != nullptr ? listBones(*constraint) : write(step.index);

    // A slider can change any value, so nothing passes one.
    const bool isSlider = constraint != nullptr && std::holds_alternative<SliderSpec>(constraint->spec);
    Rank rank = isSlider ? highest_ : latestSlider_;
    for (const std::uint32_t bone : reads_) rank = std::max(rank, written_[bone]);
    for (const std::uint32_t bone : writes_) rank = std::max(rank, touched_[bone]);
    rank = constraint != nullptr ? Rank{rank.constraints + 1, 0} : Rank{rank.constraints, rank.bones + 1};

    for (const std::uint32_t bone : reads_) touched_[bone] = std::max(touched_[bone], rank);
    for (const std::uint32_t bone : writes_) touched_[bone] = written_[bone] = rank;
    highest_ = std::max(highest_, rank);
    if (isSlider) latestSlider_ = rank;
    return rank;
  }

 private:
  void write(std::uint32_t bone) {
    writes_.push_back(bone);
    reads_.push_back(parentPlace(rig_, bone));
  }

  void listBones(const Constraint& constraint) {
    for (const std::uint32_t bone : constraint.bones) {
      write(bone);
      if (rig_.rules.scheduling != Scheduling::OnDemand) continue;
      // An edit brings the local poses below it up to date.
      writes_.insert(writes_.end(), topology_.depthFirst.begin() + topology_.place[bone],
                     topology_.depthFirst.begin() + topology_.subtreeEnd[bone]);
    }
    if (constraint.target == kNone) return;
    if (std::holds_alternative<PathSpec>(constraint.spec)) {
      reads_.push_back(rig_.slots[constraint.target].bone);
      for (const std::uint32_t path : topology_.slotPaths[constraint.target]) {
        for (const Influence& influence : rig_.shapes[rig_.attachments[path].shape].influences)
          reads_.push_back(influence.bone);
      }
      return;
    }
    // Reading a local pose may recover it.
    const auto* transform = std::get_if<TransformSpec>(&constraint.spec);
    transform != nullptr && transform->localSource ? write(constraint.target) : reads_.push_back(constraint.target);
  }

  const RigData& rig_;
  const Topology& topology_;
  std::vector<Rank> written_, touched_;
  Rank highest_, latestSlider_;
  std::vector<std::uint32_t> reads_, writes_;
};

/// What steps must have in common to share a register.
std::size_t kindOfStep(const RigData& rig, const Step& step) {
  if (step.op != Step::Op::Constraint) return static_cast<std::size_t>(step.op);
  const Constraint& constraint = rig.constraints[step.index];
  const bool isChain = std::holds_alternative<IkSpec>(constraint.spec) && constraint.bones.size() == 2;
  return (2 * constraint.spec.index()) + (isChain ? 1 : 0);
}

}  // namespace

void sortIntoStages(const RigData& rig, const Topology& topology, std::vector<Step>& steps) {
  for (Step& step : steps) step.stage = step.number;
  // In the older ways of inheriting, a bone reads more than its parent.
  if (rig.rules.inheritance != Inheritance::ByMode) return;
  StepRanker ranker(rig, topology);
  std::vector<std::tuple<Rank, std::size_t>> keys;
  keys.reserve(steps.size());
  for (const Step& step : steps) keys.emplace_back(ranker.rankOf(step), kindOfStep(rig, step));
  stableSortBy(steps, [&](const Step& step) { return keys[step.number]; });
  for (std::size_t i = 1; i < steps.size(); ++i) {
    if (keys[steps[i].number] == keys[steps[i - 1].number]) steps[i].stage = steps[i - 1].stage;
  }
}

}  // namespace butai::rig

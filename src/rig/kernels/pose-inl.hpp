// Runs a plan over a batch of puppets of Spine 3.5 and later.
//
// The plan has fixed the order of bones and constraints, so this is one pass with no search and no recursion: runs of
// plain bones in a tight loop, and a call for each constraint that some lane mixes. The cost follows the number of
// steps, and hardly how many lanes are filled.

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

/// Whether a constraint's mixes are 0 in every lane. A pruned plan has left such steps out, but in a whole pose a
/// slider may change a mix on the way.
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

/// Joins the lanes' constraint values bit by bit, so that one comparison tells which mixes are 0 in all of them.
template <bool Alone>
HWY_INLINE void findRunningMixesOf(std::span<const Lane> lanes, const PruningTables& pruning, SmallSet& running) {
  const std::size_t first = pruning.firstValue, end = first + pruning.valueCount;
  const float* const own = lanes.front().values;
  // The last register may reach into the quad after the constraints, which every rig has.
  for (std::size_t word = 0, at = first; at < end; ++word) {
    std::uint64_t zeros = 0;
    for (std::size_t bit = 0, bits = std::min<std::size_t>(64, end - at); bit < bits; bit += kLanes, at += kLanes) {
      Real joined = load(own + at);
      if constexpr (!Alone) {
        for (const Lane& lane : lanes.subspan(1)) joined = hn::Or(joined.v, load(lane.values + at).v);
      }
      zeros |= std::uint64_t{bitsOf(joined == 0)} << bit;
    }
    running.words[word] = ~zeros & pruning.mixes.words[word];
  }
}

inline void findRunningMixes(std::span<const Lane> lanes, const PruningTables& pruning, SmallSet& running) {
  lanes.size() == 1 ? findRunningMixesOf<true>(lanes, pruning, running)
                    : findRunningMixesOf<false>(lanes, pruning, running);
}

HWY_INLINE void runConstraint(Batch& batch, const Constraint& constraint, PhysicsSetting& physics) {
  if (std::holds_alternative<IkSpec>(constraint.spec)) return runIk(batch, constraint);
  if (const auto* spring = std::get_if<PhysicsSpec>(&constraint.spec))
    return runPhysics(batch, constraint, *spring, physics);
  if (const auto* path = std::get_if<PathSpec>(&constraint.spec)) return runPath(batch, constraint, *path);
  if (const auto* slider = std::get_if<SliderSpec>(&constraint.spec)) return runSlider(batch, constraint, *slider);
  const auto& copy = std::get<TransformSpec>(constraint.spec);
  batch.rules.transformMapsProperties ? runMappingTransform(batch, constraint, copy)
                                      : runCopyingTransform(batch, constraint, copy);
}

inline void pose(std::span<const Lane> lanes, const PrunedPlan& pruned, Workspace& workspace) {
  const bool alone = lanes.size() == 1;
  Batch batch(lanes, pruned, workspace);
  PhysicsSetting physics;
  if (!batch.rig.physicsConstraints.empty()) preparePhysics(batch, physics);
  for (const Step *step = pruned.steps.data(), *end = step + pruned.steps.size(); step != end;) {
    if (step->op == Step::Op::Constraint) {
      batch.stepNumber = step->number;
      if (!isIdle(lanes, *step)) runConstraint(batch, batch.rig.constraints[step->index], physics);
      ++step;
      continue;
    }
    step = alone ? batch.computePlainBonesAlone(step, end) : batch.computePlainBones(step, end);
    if (step != end && step->op != Step::Op::Constraint) batch.compute(step++->index);
  }
  batch.storeWorlds(pruned);
}

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

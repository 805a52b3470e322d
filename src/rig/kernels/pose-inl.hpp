// Runs a plan over a batch of puppets of Spine 3.5 and later.
//
// The plan has fixed the order of bones and constraints, so this is one pass with no search and no recursion: runs of
// plain bones in a tight loop, and a call for each constraint that some lane mixes. Where the puppets leave slices to
// spare, the steps of a stage share them.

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

HWY_INLINE bool sharesStage(const Batch& batch, const Step* step, const Step* end) {
  return batch.slices.count > 1 && step + 1 != end && step[1].stage == step->stage;
}

/// Returns the step after those that it has run.
HWY_INLINE const Step* runConstraints(Batch& batch, const Step* step, const Step* end, PhysicsSetting& physics) {
  const Constraint& constraint = batch.rig.constraints[step->index];
  const auto isSkipped = [&](const Step& some) HWY_ATTR {
    return isIdle(batch.members, some) && !computesWhileIdle(batch.rules, constraint);
  };
  if (isSkipped(*step)) return step + 1;
  batch.stepNumber = step->number;
  if (std::holds_alternative<IkSpec>(constraint.spec)) {
    if (sharesStage(batch, step, end) && !isSkipped(step[1]) && runIkTwins(batch, step[0], step[1])) return step + 2;
    runIk(batch, *step);
  } else if (std::holds_alternative<PhysicsSpec>(constraint.spec)) {
    std::size_t count = 1;
    while (step + count != end && step[count].stage == step->stage) ++count;
    runPhysics(batch, {step, count}, physics);
    return step + count;
  } else if (const auto* copy = std::get_if<TransformSpec>(&constraint.spec)) {
    batch.rules.transformMapsProperties ? runMappingTransform(batch, constraint, *copy)
                                        : runCopyingTransform(batch, constraint, *copy);
  } else if (const auto* path = std::get_if<PathSpec>(&constraint.spec)) {
    runPath(batch, *step, *path);
  } else {
    runSlider(batch, constraint, std::get<SliderSpec>(constraint.spec));
  }
  return step + 1;
}

inline void pose(std::span<const Lane> lanes, const PrunedPlan& pruned, Workspace& workspace) {
  Batch batch(lanes, pruned, workspace);
  const PlainBonesRoutine computePlain = plainBonesRoutineFor(batch);
  PhysicsSetting physics;
  if (!batch.rig.physicsConstraints.empty()) preparePhysics(batch, physics);
  for (const Step *step = pruned.steps.data(), *end = step + pruned.steps.size(); step != end;) {
    if (step->op == Step::Op::Constraint) {
      step = runConstraints(batch, step, end, physics);
    } else if (step->op == Step::Op::Bone && batch.isUnconstrained(step->index)) {
      step = computePlain(batch, step, end);
    } else if (step->op == Step::Op::SpecialBone && sharesStage(batch, step, end) &&
               computeSpecialTwins(batch, step[0], step[1])) {
      step += 2;
    } else {
      batch.compute(step++->index);
    }
  }
  batch.storeWorlds(pruned);
}

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

// Computes bones for as long as nothing but their animated poses bears on them, which goes for most steps of a plan.
//
// Each routine returns the step that it stops at. They copy the batch's members, since the compiler must assume that a
// vector store changes any.

#include <bit>

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

enum class BoneSource : std::uint8_t {
  Sampled,  ///< The values are in lanes already.
  Whole,    ///< Each lane has an array.
  Paired,   ///< The same, with half of the lanes to spare for a second bone.
};

/// A puppet in each lane. A bone that none of them animates takes its matrix ready from the setup pose.
template <BoneSource Source>
HWY_NOINLINE HWY_FLATTEN const Step* computePlainBones(Batch& batch, const Step* step, const Step* const end) {
  World* const worlds = batch.worlds;
  BoneProgress* const progress = batch.boneProgress;
  const std::uint8_t* const touches = batch.touched;
  const float *const setup = batch.rig.setupValues.data(), *const setupAxes = batch.rig.compiled->setupAxes.data(),
                     *const sampled = batch.sampled;
  const std::size_t shapes = batch.firstShape;
  const LaneBits worldCurrent = batch.currentAfterStep();
  const auto isPlain = [&](const Step* next) {
    return next != end && next->op == Step::Op::Bone && std::bit_cast<std::uint32_t>(progress[next->index]) == 0;
  };
  const auto quadAt = [&](auto at) HWY_ATTR {
    if constexpr (Source == BoneSource::Sampled) {
      return BoneStore::sampledQuad(sampled, at);
    } else {
      return loadQuads(batch.values, at);
    }
  };
  // The transform within the parent.
  const auto placedOf = [&](auto at, unsigned touched) HWY_ATTR -> World {
    const Quad motion = quadAt(at);
    if ((touched & (kReshaped | kSetupShaped)) == 0) return {unshapedAxes(motion.c), {motion.a, motion.b}};
    const Local pose =
        localFrom(motion, (touched & kReshaped) != 0 ? quadAt(at + shapes) : spreadQuad(setup, at + shapes));
    return {axesOf(pose, pose.rotation), pose.position};
  };
  FetchQueue& fetches = batch.workspace.fetches;
  for (; isPlain(step); ++step) {
    if constexpr (Source != BoneSource::Paired) fetches.fetchSome();
    const std::size_t bone = step->index, at = bone * kQuad;
    const unsigned touched = touches[bone];
    progress[bone].worldCurrent = worldCurrent;
    const World& parent = worlds[step->parent];
    if ((touched & (kMoved | kReshaped)) == 0) {
      const Quad axes = spreadQuad(setupAxes + at);
      assign(worlds[bone],
             {parent.axes * Matrix{{axes.a, axes.c}, {axes.b, axes.d}}, parent * Pair{setup[at + kX], setup[at + kY]}});
      continue;
    }
    if constexpr (Source == BoneSource::Paired) {
      if (isPlain(step + 1) && step[1].parent != bone) {
        const Twin bones = {bone, (++step)->index};
        progress[bones.high].worldCurrent = worldCurrent;
        const World own = placedOf(bones * kQuad, touched | touches[bones.high]);
        const World parents = halves(parent, worlds[step->parent]);
        const World placed = {parents.axes * own.axes, parents * own.origin};
        assign(worlds[bones.low], spreadHalf<false>(placed));
        assign(worlds[bones.high], spreadHalf<true>(placed));
        continue;
      }
    }
    const World own = placedOf(at, touched);
    assign(worlds[bone], {parent.axes * own.axes, parent * own.origin});
  }
  return step;
}

/// A bone in each register: one product of its parent and the matrix that `findAxes` has made.
HWY_NOINLINE inline const Step* computePlainBonesAlone(Batch& batch, const Step* step, const Step* const end) {
  float* const compact = batch.compact;
  BoneProgress* const progress = batch.boneProgress;
  const float *const own = batch.values[0], *const axes = batch.workspace.ownAxes.data();
  const LaneBits worldCurrent = batch.currentAfterStep();
  for (; step != end && step->op == Step::Op::Bone; ++step) {
    const std::size_t bone = step->index, parent = step->parent;
    if (std::bit_cast<std::uint32_t>(progress[bone]) != 0) break;
    progress[bone].worldCurrent = worldCurrent;
    placeStored(compact + (parent * kWorldFloats), axes + (bone * kQuad), own + (bone * kQuad),
                compact + (bone * kWorldFloats));
  }
  return step;
}

using PlainBonesRoutine = const Step* (*)(Batch&, const Step*, const Step*);

HWY_INLINE PlainBonesRoutine plainBonesRoutineFor(const Batch& batch) {
  if (batch.alone) return computePlainBonesAlone;
  if (batch.sampled != nullptr) return computePlainBones<BoneSource::Sampled>;
  return batch.slices.count > 1 ? computePlainBones<BoneSource::Paired> : computePlainBones<BoneSource::Whole>;
}

/// Two bones with special inherit modes, such as both feet, in a half of the lanes each. False if they cannot share.
HWY_NOINLINE inline bool computeSpecialTwins(Batch& batch, const Step& low, const Step& high) {
  const std::size_t skeleton = batch.rig.bones.size();
  if (!batch.isUnconstrained(low.index) || !batch.isUnconstrained(high.index) || low.parent == skeleton ||
      high.parent == skeleton) {
    return false;
  }
  const Twin bones = {low.index, high.index};
  const World parents = batch.world(Twin{low.parent, high.parent});
  const Local pose = batch.animatedLocal(bones);
  batch.setWorld(bones, {inheritedAxes(parents.axes, pose, batch.skeleton, batch.rules), parents * pose.position});
  batch.boneProgress[low.index].worldCurrent = batch.boneProgress[high.index].worldCurrent = batch.currentAfterStep();
  return true;
}

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

// The puppets that are being posed together, and the steps of posing that all constraints share.
//
// A bone has up to three forms: its animated pose, which is in the puppet's values; a working local pose, made when a
// constraint first needs one; and its world transform. Constraints edit one of the last two, and BoneProgress records,
// lane by lane, which is current. Most bones meet no constraint, and go straight from the first form to the last.

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <tuple>

#include "rig/pose/puppet_state.hpp"

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

/// One puppet in each lane, in rig space. Spare lanes repeat the first puppet, and so only ever store what it does.
/// Whatever depends on a lane's values is chosen lane by lane, so that no puppet's result depends on its neighbours.
class Batch {
 public:
  HWY_INLINE Batch(std::span<const Lane> batched, const PrunedPlan& pruned, Workspace& memory)
      : members(batched),
        workspace(memory),
        rig(*members.front().puppet->data),
        rules(rig.rules),
        plan(members.front().puppet->program->plan),
        topology_(rig.compiled->topology),
        alone_(members.size() == 1),
        worlds_(reinterpret_cast<World*>(memory.worlds.data())),
        compact_(memory.compactWorlds.data()),
        locals_(reinterpret_cast<Local*>(memory.locals.data())),
        progress_(memory.boneProgress.data()),
        touched_(alone_ ? members.front().touched : memory.touched.data()) {
    placeSkeletons();
    alone_ ? findOwnAxes(pruned.computed) : joinTouched();
    std::memset(static_cast<void*>(progress_), 0, memory.boneProgress.size() * sizeof(BoneProgress));
    for (const std::uint32_t bone : plan.carriedBones) loadWorld(bone);
  }

  [[nodiscard]] const Lane& member(std::size_t lane) const { return members[lane < members.size() ? lane : 0]; }
  [[nodiscard]] PuppetState& puppet(std::size_t lane) const { return *member(lane).puppet; }
  /// A lone puppet's plain bones are spread over the lanes only when something asks for them.
  [[nodiscard]] HWY_INLINE const World& world(std::size_t bone) const {
    if (progress_[bone].compactOnly) {
      progress_[bone].compactOnly = false;
      assign(worlds_[bone], spreadStored(compact_ + (bone * kWorldFloats)));
    }
    return worlds_[bone];
  }
  [[nodiscard]] HWY_INLINE const World& parentWorld(std::size_t bone) const { return world(parentPlace(rig, bone)); }
  [[nodiscard]] HWY_INLINE Local& local(std::size_t bone) const {
    if (!progress_[bone].working) beginWorking(bone);
    return locals_[bone];
  }

  [[nodiscard]] HWY_INLINE Quad loadQuad(const LaneArrays& arrays, std::size_t at) const {
    return alone_ ? spreadQuad(arrays[0] + at) : loadQuads(arrays, at);
  }
  HWY_INLINE void storeQuad(const Quad& quad, const LaneArrays& arrays, std::size_t at) const {
    alone_ ? storeFirstLane(quad, arrays[0] + at) : storeQuads(quad, arrays, at);
  }
  [[nodiscard]] HWY_INLINE Quad valueQuad(std::size_t at) const { return loadQuad(values, at); }

  /// What no puppet of the batch has touched comes from the setup pose, which saves loading and transposing.
  [[nodiscard]] HWY_INLINE Local animatedLocal(std::size_t bone) const {
    const std::uint32_t motion = RigData::motionValue(bone), shape = motion + firstShape_;
    if (alone_) return localFrom(spreadQuad(values[0] + motion), spreadQuad(values[0] + shape));
    return localFrom(
        (touched_[bone] & kMoved) != 0 ? loadQuads(values, motion) : spreadQuad(&rig.setupValues[motion]),
        (touched_[bone] & kReshaped) != 0 ? loadQuads(values, shape) : spreadQuad(&rig.setupValues[shape]));
  }

  /// What `local` would give, without making it a working pose.
  [[nodiscard]] HWY_INLINE Local presentLocal(std::size_t bone) const {
    return progress_[bone].working ? locals_[bone] : animatedLocal(bone);
  }

  /// Changes the animated pose itself, as one old kind of constraint does.
  void shearAnimated(std::size_t bone, Real degrees) {
    LaneArray lanes;
    store(only(abs(degrees) < 1e9F, degrees), lanes.data());
    for (std::size_t lane = 0; lane < members.size(); ++lane) {
      const std::size_t at = rig.shapeValue(bone) + kShearY;
      float& animated = puppet(lane).animated.values[at];
      if (&animated != &values[lane][at]) values[lane][at] += lanes[lane];
      animated += lanes[lane];
      puppet(lane).touched[bone] |= kReshaped;
    }
    workspace.touched[bone] |= kReshaped;
    if (alone_) findOwnAxes(groupOf(bone));
  }

  /// These two compute bones for as long as nothing but their animated poses bears on them, and return the step that
  /// they stop at. They copy members, since the compiler must assume that a vector store changes any.
  ///
  /// This one has a puppet in each lane. A bone that none of them animates takes its matrix ready from the setup pose.
  HWY_NOINLINE const Step* computePlainBones(const Step* step, const Step* const end) {
    World* const worlds = worlds_;
    BoneProgress* const boneProgress = progress_;
    const std::uint8_t* const touches = touched_;
    const float *const setup = rig.setupValues.data(), *const setupAxes = rig.compiled->setupAxes.data();
    const std::size_t shapes = firstShape_;
    const LaneBits worldCurrent = currentAfterStep();
    for (; step != end && step->op == Step::Op::Bone; ++step) {
      const std::size_t bone = step->index, at = bone * kQuad;
      const std::uint8_t touched = touches[bone];
      if ((std::bit_cast<std::uint32_t>(boneProgress[bone]) | (touched & kPinned)) != 0) break;
      boneProgress[bone].worldCurrent = worldCurrent;
      const World& parent = worlds[step->parent];
      if (touched == 0) {
        const Quad axes = spreadQuad(setupAxes + at);
        place(worlds[bone], parent, {{axes.a, axes.c}, {axes.b, axes.d}}, {setup[at + kX], setup[at + kY]});
      } else {
        const Local pose =
            localFrom(loadQuads(values, at),
                      (touched & kReshaped) != 0 ? loadQuads(values, shapes + at) : spreadQuad(setup + shapes + at));
        place(worlds[bone], parent, axesOf(pose, pose.rotation), pose.position);
      }
    }
    return step;
  }

  /// This one has a bone in each register: one product of its parent and the matrix that `findOwnAxes` has made.
  HWY_NOINLINE const Step* computePlainBonesAlone(const Step* step, const Step* const end) {
    float* const compact = compact_;
    BoneProgress* const boneProgress = progress_;
    const std::uint8_t* const touches = touched_;
    const float *const own = values[0], *const axes = workspace.ownAxes.data();
    const BoneProgress computed = {.worldCurrent = currentAfterStep(), .compactOnly = true};
    constexpr auto kObstacles = ~std::bit_cast<std::uint32_t>(BoneProgress{.compactOnly = true});
    for (; step != end && step->op == Step::Op::Bone; ++step) {
      const std::size_t bone = step->index;
      if ((std::bit_cast<std::uint32_t>(boneProgress[bone]) & kObstacles) != 0 || (touches[bone] & kPinned) != 0) break;
      boneProgress[bone] = computed;
      placeStored(compact + (std::size_t{step->parent} * kWorldFloats), axes + (bone * kQuad), own + (bone * kQuad),
                  compact + (bone * kWorldFloats));
    }
    return step;
  }

  /// The step that computes any bone. Lanes whose world transform is current keep it, with what constraints did to it.
  HWY_NOINLINE void compute(std::size_t bone) {
    BoneProgress& progress = progress_[bone];
    if (rules.scheduling == Scheduling::FromAnimated) progress = {};
    if (progress.worldCurrent == kAllLanes) return;
    const World placed = worldFrom(presentLocal(bone), bone);
    setWorld(bone, progress.worldCurrent == 0 ? placed : select(maskOf(progress.worldCurrent), world(bone), placed));
    followPin(bone);
    if (rules.scheduling == Scheduling::OnDemand) progress.worldCurrent = kAllLanes;
  }

  /// These two are parts of that step, for routines that compute bones in their own way.
  HWY_INLINE void discardWorkingPose(std::size_t bone) { progress_[bone].working = false; }
  HWY_INLINE void followPin(std::size_t bone) {
    if ((touched_[bone] & kPinned) != 0) applyPins(bone);
  }

  // ---- What constraints do around their changes. The versions differ in when the other transform catches up ----

  /// A constraint calls this before it reads a local pose, the next two around an edit of one, and `editWorld` to
  /// replace a world transform. Together they see that a local pose is recovered before it is used.
  HWY_INLINE void readLocal(std::size_t bone, Mask lanes) {
    if (rules.scheduling != Scheduling::Eager) catchUpLocal(bone, bitsOf(lanes));
  }

  HWY_INLINE void beginLocalEdit(std::size_t bone, Mask lanes) {
    readLocal(bone, lanes);
    if (rules.scheduling != Scheduling::OnDemand) return;
    invalidateBelow(bone, bitsOf(lanes));
    progress_[bone].worldCurrent &= ~bitsOf(lanes);
  }

  /// `edited` is the new working pose. Where `lanes` is false, it counts for nothing.
  HWY_INLINE void endLocalEdit(std::size_t bone, Mask lanes, const Local& edited) {
    assign(local(bone), all(lanes) ? edited : select(lanes, edited, local(bone)));
    if (rules.scheduling != Scheduling::OnDemand) catchUpWorld(bone, lanes);
  }

  /// These two change nothing else.
  HWY_INLINE void setWorld(std::size_t bone, const World& placed) {
    assign(worlds_[bone], placed);
    if (!alone_) return;
    progress_[bone].compactOnly = false;
    storeAlike(placed, compact_ + (bone * kWorldFloats));
  }
  HWY_INLINE void setWorld(std::size_t bone, Mask lanes, const World& placed) {
    setWorld(bone, all(lanes) ? placed : select(lanes, placed, world(bone)));
  }

  /// The local pose is outdated then. The eager schedule recovers it at once, if a later step uses it; the others wait.
  HWY_INLINE void editWorld(std::size_t bone, Mask lanes, const World& edited) {
    if (rules.scheduling == Scheduling::OnDemand) {
      invalidateBelow(bone, bitsOf(lanes));
      progress_[bone].worldCurrent |= bitsOf(lanes);
    }
    setWorld(bone, lanes, edited);
    if (rules.scheduling != Scheduling::Eager) {
      progress_[bone].localOutdated |= bitsOf(lanes);
    } else if (plan.lastUse[bone] > stepNumber) {
      recover(bone, lanes);
    }
  }

  /// As an edit that changes only the origin. An ordinary bone's local pose is then recovered with no trigonometry.
  HWY_INLINE void moveWorld(std::size_t bone, Mask lanes, Pair origin) {
    const World moved = {world(bone).axes, origin};
    // After another constraint, its axes may no longer follow from its local pose.
    if (rules.scheduling == Scheduling::Eager && plan.lastUse[bone] > stepNumber && plan.editors[bone] == 1 &&
        rig.bones[bone].parent != kNone) {
      const World& parent = parentWorld(bone);
      Local& pose = local(bone);
      const Mask simple =
          lanes & pose.isOrdinary() & (abs(pose.rotation) < 179) & (abs(determinant(parent.axes)) > 1e-6F);
      assign(pose.position, select(simple, inverse(parent.axes) * (origin - parent.origin), pose.position));
      setWorld(bone, simple, moved);
      lanes = lanes & ~simple;
    }
    if (any(lanes)) editWorld(bone, lanes, moved);
  }

  /// Ends the pose. One sum of squares checks all that is written, so only a bad pose is gone through bone by bone.
  HWY_NOINLINE void storeWorlds(const PrunedPlan& pruned) {
    if (writeOut(pruned)) return;
    // Whatever a constraint made of degenerate input, no puppet gets numbers that are not finite.
    for (const std::uint32_t bone : pruned.bones) {
      const World& w = world(bone);
      setWorld(bone,
               select(dot(w.axes.x, w.axes.x) + dot(w.axes.y, w.axes.y) + dot(w.origin, w.origin) < kLargestSquare, w,
                      World{{{0, 0}, {0, 0}}, {0, 0}}));
    }
    std::ignore = writeOut(pruned);
  }

  std::span<const Lane> members;
  Workspace& workspace;
  const RigData& rig;
  const Rules& rules;
  const Plan& plan;
  LaneArrays values;
  std::uint32_t stepNumber = 0;
  SkeletonScale skeleton;

 private:
  static HWY_INLINE void place(World& world, const World& parent, const Matrix& axes, Pair position) {
    assign(world, {parent.axes * axes, parent * position});
  }

  [[nodiscard]] LaneBits currentAfterStep() const { return rules.scheduling == Scheduling::OnDemand ? kAllLanes : 0; }

  [[nodiscard]] HWY_INLINE bool writeOut(const PrunedPlan& pruned) const {
    if (!alone_) return storeLanes(worlds_, pruned.bones, mirror_, outputs_);
    return pruned.selfContained ? copyAllStored(compact_, worldRoom(rig.bones.size()), mirror_, outputs_[0])
                                : copyStored(compact_, pruned.bones, mirror_, outputs_[0]);
  }

  HWY_NOINLINE void catchUpWorld(std::size_t bone, Mask lanes) {
    setWorld(bone, lanes, worldFrom(locals_[bone], bone));
    progress_[bone].localOutdated &= ~bitsOf(lanes);
  }

  /// Makes each puppet's placement the parent of its roots. Posing is done with y up, and mirrored when it is stored.
  HWY_INLINE void placeSkeletons() {
    LaneArrays placements = {};
    LaneArray mirror = {};
    for (std::size_t lane = 0; lane < (alone_ ? 1 : kLanes); ++lane) {
      const Lane& own = member(lane);
      values[lane] = own.values;
      outputs_[lane] = own.world;
      placements[lane] = reinterpret_cast<float*>(&own.puppet->placement);
      mirror[lane] = own.puppet->yDown ? -1 : 1;
    }
    mirror_ = alone_ ? Real(mirror[0]) : load(mirror.data());
    const Quad placement = loadQuad(placements, 0);
    skeleton.scale = {placement.c, placement.d};
    skeleton.inverseScale = {reciprocal(skeleton.scale.x), reciprocal(skeleton.scale.y)};
    setWorld(rig.bones.size(), {{{skeleton.scale.x, 0}, {0, skeleton.scale.y}}, {placement.a, placement.b * mirror_}});
  }

  /// A lone puppet would leave most lanes idle, so it finds its local matrices with a bone in each.
  HWY_INLINE void findOwnAxes(BoneGroups groups) { findAxes(rig, values[0], groups, workspace.ownAxes.data()); }

  /// A bone counts as touched if it is in any lane. For the others, loading it just gives the setup values again.
  HWY_INLINE void joinTouched() {
    const hn::FixedTag<std::uint8_t, kTouchedStride> tag;
    for (std::size_t at = 0; at < workspace.touched.size(); at += kTouchedStride) {
      auto joined = hn::Zero(tag);
      for (const Lane& own : members) joined = hn::Or(joined, hn::LoadU(tag, own.touched + at));
      hn::StoreU(joined, tag, &workspace.touched[at]);
    }
  }

  /// Takes a bone's transform from the last pose, for a step that reads it before any has computed it.
  void loadWorld(std::size_t bone) {
    const Quad axes = loadQuad(outputs_, bone * kWorldFloats), tail = loadQuad(outputs_, (bone * kWorldFloats) + 2);
    setWorld(bone, {{{axes.a, axes.c * mirror_}, {axes.d, axes.b * mirror_}}, {tail.c, tail.d * mirror_}});
  }

  [[nodiscard]] HWY_INLINE World worldFrom(const Local& pose, std::size_t bone) const {
    const World& parent = parentWorld(bone);
    const bool normal = all(pose.inherits(Inherit::Normal)) || rig.bones[bone].parent == kNone;
    return {normal ? parent.axes * axesOf(pose, pose.rotation) : inheritedAxes(parent.axes, pose, skeleton, rules),
            parent * pose.position};
  }

  HWY_NOINLINE void beginWorking(std::size_t bone) const {
    assign(locals_[bone], animatedLocal(bone));
    progress_[bone].working = true;
  }

  /// Moves a bone's origin to where the game has pinned it, in both transforms, so that it stays if computed again.
  HWY_NOINLINE void applyPins(std::size_t bone) {
    LaneArray x = {}, y = {};
    LaneBits pinned = 0;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      if (!puppet(lane).extras) continue;
      for (const BoneControl& control : puppet(lane).extras->boneControls) {
        if (control.bone != bone || !control.pin) continue;
        pinned |= 1U << lane;
        x[lane] = control.pin->x;
        y[lane] = control.pin->y;
      }
    }
    pinned &= ~progress_[bone].worldCurrent;
    const Pair point = {load(x.data()), load(y.data()) * mirror_};
    const World& parent = parentWorld(bone);
    setWorld(bone, maskOf(pinned), {world(bone).axes, point});
    local(bone).position = select(maskOf(pinned), inverse(parent.axes) * (point - parent.origin), local(bone).position);
  }

  /// Makes the working pose that which would give the bone's present world transform, in some lanes.
  HWY_NOINLINE void recover(std::size_t bone, Mask lanes) {
    const RecoveryInput placed = {world(bone), parentWorld(bone), rig.bones[bone].parent == kNone};
    Local& pose = local(bone);
    if (rules.recovery == Recovery::Exact) {
      pose = select(lanes, recoverExactly(placed, pose, skeleton), pose);
    } else {
      const Real animatedRotation = any(pose.ignoresScale()) ? animatedLocal(bone).rotation : Real(0);
      pose = select(lanes, recoverRoughly(placed, pose, animatedRotation, skeleton, rules), pose);
    }
  }

  HWY_INLINE void catchUpLocal(std::size_t bone, LaneBits lanes) {
    const LaneBits outdated = progress_[bone].localOutdated & lanes;
    if (outdated == 0) return;
    recover(bone, maskOf(outdated));
    progress_[bone].localOutdated &= ~outdated;
  }

  /// Before a bone moves: brings the local poses below it up to date, and marks their world transforms as outdated.
  HWY_NOINLINE void invalidateBelow(std::size_t bone, LaneBits lanes) {
    std::uint8_t* const invalidatedLanes = workspace.invalidatedLanes.data();
    invalidatedLanes[bone] = lanes;
    for (std::uint32_t at = topology_.place[bone] + 1; at < topology_.subtreeEnd[bone];) {
      const std::uint32_t below = topology_.depthFirst[at];
      const LaneBits reached = invalidatedLanes[below] =
          invalidatedLanes[rig.bones[below].parent] & progress_[below].worldCurrent;
      at = reached != 0 ? at + 1 : topology_.subtreeEnd[below];
      catchUpLocal(below, reached);
      progress_[below].worldCurrent &= ~reached;
    }
  }

  const Topology& topology_;
  const bool alone_;
  const std::uint32_t firstShape_ = rig.shapeValue(0);
  World* const worlds_;
  /// A lone puppet computes plain bones here, a bone to a register. Constraints find them in `worlds_` when they ask.
  float* const compact_;
  Local* const locals_;
  BoneProgress* const progress_;
  const std::uint8_t* const touched_;
  LaneArrays outputs_;
  Real mirror_;  ///< -1 where y runs down.
};

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

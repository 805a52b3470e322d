// The puppets that are being posed together, and the steps of posing that all constraints share.
//
// A bone has up to three forms: its animated pose, which is in the puppet's values; a working local pose, made when a
// constraint first needs one; and its world transform. Constraints edit one of the last two, and BoneProgress records,
// lane by lane, which is current. Most bones meet no constraint, and go straight from the first form to the last.

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>

#include "rig/pose/puppet_state.hpp"

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

/// Whatever depends on a lane's values is chosen lane by lane, so that no puppet's result depends on its neighbours.
class Batch : public BoneStore {
 public:
  HWY_INLINE Batch(std::span<const Lane> batched, const PrunedPlan& pruned, Workspace& memory)
      : BoneStore(batched, memory),
        plan(members.front().puppet->program->plan),
        boneProgress(memory.boneProgress.data()),
        topology_(rig.compiled->topology),
        locals_(reinterpret_cast<Local*>(memory.locals.data())) {
    if (alone) findOwnAxes(pruned.computed);
    std::memset(static_cast<void*>(boneProgress), 0, memory.boneProgress.size() * sizeof(BoneProgress));
    for (const std::uint32_t bone : plan.carriedBones) loadWorld(bone);
    for (const Lane& lane : members) {
      if (lane.puppet->overridden) noteOverrides(lane.puppet->extras->overrides);
    }
  }

  [[nodiscard]] HWY_INLINE Local& local(std::size_t bone) const {
    if (!boneProgress[bone].working) beginWorking(bone);
    return locals_[bone];
  }

  /// What `local` would give, without making it a working pose.
  [[nodiscard]] HWY_INLINE Local presentLocal(std::size_t bone) const {
    return boneProgress[bone].working ? locals_[bone] : animatedLocal(bone);
  }
  [[nodiscard]] HWY_INLINE Local presentLocal(Twin bones) const {
    if (!boneProgress[bones.low].working && !boneProgress[bones.high].working) return animatedLocal(bones);
    return halves(local(bones.low), local(bones.high));
  }

  /// Whether nothing but its animated pose bears on a bone.
  [[nodiscard]] HWY_INLINE bool isUnconstrained(std::size_t bone) const {
    return std::bit_cast<std::uint32_t>(boneProgress[bone]) == 0;
  }
  /// The `worldCurrent` of a bone whose step has run.
  [[nodiscard]] LaneBits currentAfterStep() const { return rules.scheduling == Scheduling::OnDemand ? kAllLanes : 0; }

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
    touched[bone] |= kReshaped;
    if (alone) findOwnAxes(groupOf(bone));
  }

  /// The step that computes any bone. Lanes whose world transform is current keep it, with what constraints did to it.
  HWY_NOINLINE void compute(std::size_t bone) {
    BoneProgress& progress = boneProgress[bone];
    if (rules.scheduling == Scheduling::FromAnimated) progress = {.pinned = progress.pinned};
    if (progress.worldCurrent == kAllLanes) return;
    const World placed = worldFrom(presentLocal(bone), bone);
    setWorld(bone, progress.worldCurrent == 0 ? placed : select(maskOf(progress.worldCurrent), world(bone), placed));
    followPin(bone);
    if (rules.scheduling == Scheduling::OnDemand) progress.worldCurrent = kAllLanes;
  }

  /// These two are parts of that step, for routines that compute bones in their own way.
  HWY_INLINE void discardWorkingPose(std::size_t bone) { boneProgress[bone].working = false; }
  HWY_INLINE void followPin(std::size_t bone) {
    if (boneProgress[bone].pinned) applyPins(bone);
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
    boneProgress[bone].worldCurrent &= ~bitsOf(lanes);
  }

  /// `edited` is the new working pose. Where `lanes` is false, it counts for nothing.
  HWY_INLINE void endLocalEdit(std::size_t bone, Mask lanes, const Local& edited) {
    assign(local(bone), all(lanes) ? edited : select(lanes, edited, local(bone)));
    if (rules.scheduling != Scheduling::OnDemand) catchUpWorld(bone, lanes);
  }

  /// The local pose is outdated then. The eager schedule recovers it at once, if a later step uses it; the others wait.
  HWY_INLINE void editWorld(std::size_t bone, Mask lanes, const World& edited) {
    if (rules.scheduling == Scheduling::OnDemand) {
      invalidateBelow(bone, bitsOf(lanes));
      boneProgress[bone].worldCurrent |= bitsOf(lanes);
    }
    setWorld(bone, lanes, edited);
    if (rules.scheduling != Scheduling::Eager) {
      boneProgress[bone].localOutdated |= bitsOf(lanes);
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

  /// `editWorld` for a bone in each slice. `stepOf` gives the step that edits one.
  template <class StepOf>
  HWY_INLINE void editWorlds(std::span<const std::uint32_t> bones, Mask lanes, const World& edited,
                             const StepOf& stepOf) {
    bool together = alone && rules.scheduling != Scheduling::OnDemand && all(lanes);
    for (std::size_t i = 0; together && i < bones.size(); ++i) together = stepOf(i).endsLocalUse;
    if (together) return storeWorld(edited, storedPlaces(bones, rig.bones.size() + 1), std::size_t{0});
    for (std::size_t i = 0; i < bones.size(); ++i) {
      stepNumber = stepOf(i).number;
      const bool whole = slices.count == 1;
      editWorld(bones[i], whole ? lanes : slices.spread(lanes, i), whole ? edited : slices.spread(edited, i));
    }
  }

  const Plan& plan;
  BoneProgress* const boneProgress;
  std::uint32_t stepNumber = 0;

 private:
  void noteOverrides(const PoseOverrides& overrides) {
    for (const BoneControl& control : overrides.bones) {
      if (control.values) touched[control.bone] |= kMoved | kReshaped;
      if (control.pin) boneProgress[control.bone].pinned = true;
    }
  }

  HWY_NOINLINE void catchUpWorld(std::size_t bone, Mask lanes) {
    setWorld(bone, lanes, worldFrom(locals_[bone], bone));
    boneProgress[bone].localOutdated &= ~bitsOf(lanes);
  }

  /// A lone puppet would leave most lanes idle, so it finds its local matrices with a bone in each.
  HWY_INLINE void findOwnAxes(BoneGroups groups) { findAxes(rig, values[0], groups, workspace.ownAxes.data()); }

  [[nodiscard]] HWY_INLINE World worldFrom(const Local& pose, std::size_t bone) const {
    const World& parent = parentWorld(bone);
    const bool normal = all(pose.inherits(Inherit::Normal)) || rig.bones[bone].parent == kNone;
    return {normal ? parent.axes * axesOf(pose, pose.rotation) : inheritedAxes(parent.axes, pose, skeleton, rules),
            parent * pose.position};
  }

  HWY_NOINLINE void beginWorking(std::size_t bone) const {
    assign(locals_[bone], animatedLocal(bone));
    boneProgress[bone].working = true;
  }

  /// Moves a bone's origin to where the game has pinned it, in both transforms, so that it stays if computed again.
  HWY_NOINLINE void applyPins(std::size_t bone) {
    LaneArray x = {}, y = {};
    LaneBits pinned = 0;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      if (!puppet(lane).overridden) continue;
      for (const BoneControl& control : puppet(lane).extras->overrides.bones) {
        if (control.bone != bone || !control.pin) continue;
        pinned |= 1U << lane;
        x[lane] = control.pin->x;
        y[lane] = control.pin->y;
      }
    }
    pinned &= ~boneProgress[bone].worldCurrent;
    const Pair point = {load(x.data()), load(y.data()) * mirror};
    const World& parent = parentWorld(bone);
    setWorld(bone, maskOf(pinned), {world(bone).axes, point});
    local(bone).position = select(maskOf(pinned), inverse(parent.axes) * (point - parent.origin), local(bone).position);
  }

  /// Makes the working pose that which would give the bone's present world transform, in some lanes.
  HWY_NOINLINE void recover(std::size_t bone, Mask lanes) {
    const World own = world(bone), parent = parentWorld(bone);
    const RecoveryInput placed = {own, parent, rig.bones[bone].parent == kNone};
    Local& pose = local(bone);
    if (rules.recovery == Recovery::Exact) {
      pose = select(lanes, recoverExactly(placed, pose, skeleton), pose);
    } else {
      const Real animatedRotation = any(pose.ignoresScale()) ? animatedLocal(bone).rotation : Real(0);
      pose = select(lanes, recoverRoughly(placed, pose, animatedRotation, skeleton, rules), pose);
    }
  }

  HWY_INLINE void catchUpLocal(std::size_t bone, LaneBits lanes) {
    const LaneBits outdated = boneProgress[bone].localOutdated & lanes;
    if (outdated == 0) return;
    recover(bone, maskOf(outdated));
    boneProgress[bone].localOutdated &= ~outdated;
  }

  /// Before a bone moves: brings the local poses below it up to date, and marks their world transforms as outdated.
  HWY_NOINLINE void invalidateBelow(std::size_t bone, LaneBits lanes) {
    std::uint8_t* const invalidatedLanes = workspace.invalidatedLanes.data();
    invalidatedLanes[bone] = lanes;
    for (std::uint32_t at = topology_.place[bone] + 1; at < topology_.subtreeEnd[bone];) {
      const std::uint32_t below = topology_.depthFirst[at];
      const LaneBits reached = invalidatedLanes[below] =
          invalidatedLanes[rig.bones[below].parent] & boneProgress[below].worldCurrent;
      at = reached != 0 ? at + 1 : topology_.subtreeEnd[below];
      catchUpLocal(below, reached);
      boneProgress[below].worldCurrent &= ~reached;
    }
  }

  const Topology& topology_;
  Local* const locals_;
};

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

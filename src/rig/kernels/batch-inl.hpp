// The puppets that are being posed together, and the steps of posing that all constraints share.

#if defined(BUTAI_RIG_KERNELS_BATCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BUTAI_RIG_KERNELS_BATCH_INL
#undef BUTAI_RIG_KERNELS_BATCH_INL
#else
#define BUTAI_RIG_KERNELS_BATCH_INL
#endif

#include <algorithm>
#include <span>

#include "rig/kernels/bone-inl.hpp"
#include "rig/play/puppet_state.hpp"

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

/// One puppet in each lane, in rig space. Spare lanes repeat the first puppet, and so only ever store what it does.
/// Whatever depends on a lane's values is chosen lane by lane, so that no puppet's result depends on its neighbours.
class Batch {
 public:
  HWY_INLINE Batch(std::span<PuppetState* const> members, Workspace& memory)
      : puppets(members),
        workspace(memory),
        rig(*members.front()->data),
        rules(rig.rules),
        plan(members.front()->program->plan),
        anatomy_(rig.compiled->anatomy),
        alone_(members.size() == 1),
        worlds_(reinterpret_cast<World*>(memory.worlds.data())),
        locals_(reinterpret_cast<Local*>(memory.locals.data())),
        leads_(memory.leads.data()),
        touched_(alone_ ? members.front()->touched.data() : memory.touched.data()) {
    placeSkeletons();
    if (!alone_) joinTouched();
    std::ranges::fill(memory.leads, Lead{.local = kAllLanes});
    for (const std::uint32_t bone : plan.workingBones) locals_[bone] = animatedLocal(bone);
    for (const std::uint32_t bone : plan.carriedBones) loadWorld(bone);
  }

  [[nodiscard]] PuppetState& puppet(std::size_t lane) const { return *puppets[lane < puppets.size() ? lane : 0]; }
  [[nodiscard]] World& world(std::size_t bone) const { return worlds_[bone]; }
  [[nodiscard]] const World& parentWorld(std::size_t bone) const { return worlds_[parentPlace(rig, bone)]; }
  [[nodiscard]] Local& local(std::size_t bone) const { return locals_[bone]; }

  [[nodiscard]] HWY_INLINE Quad loadQuad(const LaneArrays& arrays, std::size_t at) const {
    return alone_ ? spreadQuad(arrays[0] + at) : loadQuads(arrays, at);
  }
  HWY_INLINE void storeQuad(const Quad& quad, const LaneArrays& arrays, std::size_t at) const {
    alone_ ? storeFirstLane(quad, arrays[0] + at) : storeQuads(quad, arrays, at);
  }
  [[nodiscard]] HWY_INLINE Quad valueQuad(std::size_t at) const { return loadQuad(values, at); }

  [[nodiscard]] HWY_INLINE Local animatedLocal(std::size_t bone) const {
    const std::uint32_t motion = RigData::motionValue(bone), shape = rig.shapeValue(bone);
    return localFrom((touched_[bone] & kMoved) != 0 ? valueQuad(motion) : spreadQuad(&rig.setupValues[motion]),
                     (touched_[bone] & kReshaped) != 0 ? valueQuad(shape) : spreadQuad(&rig.setupValues[shape]));
  }

  /// Changes the animated pose itself, as one old kind of constraint does.
  void shearAnimated(std::size_t bone, Real degrees) {
    LaneArray lanes;
    store(only(abs(degrees) < 1e9F, degrees), lanes.data());
    for (std::size_t lane = 0; lane < puppets.size(); ++lane) {
      const std::size_t at = rig.shapeValue(bone) + kShearY;
      float& animated = puppets[lane]->animated.values[at];
      if (&animated != &values[lane][at]) values[lane][at] += lanes[lane];
      animated += lanes[lane];
      puppets[lane]->touched[bone] |= kReshaped;
    }
    touched_[bone] |= kReshaped;
  }

  // ---- The steps that compute a bone ----

  HWY_INLINE void computePlain(const Step& step) {
    const std::uint8_t touched = touched_[step.index];
    const World& parent = worlds_[step.parent];
    World placed;
    if ((touched & (kMoved | kReshaped)) == 0) {
      const Quad axes = spreadQuad(&rig.compiled->setupAxes[step.index * kQuad]);
      const float* position = &rig.setupValues[RigData::motionValue(step.index)];
      placed = {parent.axes * Matrix{{axes.a, axes.b}, {axes.c, axes.d}}, parent * Pair{position[kX], position[kY]}};
    } else {
      const Local pose = animatedLocal(step.index);
      placed = {parent.axes * axesOf(pose, pose.rotation), parent * pose.position};
    }
    if (rules.scheduling == Scheduling::OnDemand || (touched & kPinned) != 0) return settle(step.index, placed);
    worlds_[step.index] = placed;
  }

  HWY_INLINE void computeWorking(const Step& step) {
    if (rules.scheduling == Scheduling::OnDemand && leads_[step.index].local == 0) return;
    if (rules.scheduling == Scheduling::FromAnimated) {
      locals_[step.index] = animatedLocal(step.index);
      leads_[step.index].world = 0;
    }
    settle(step.index, worldFromLocal(step.index));
  }

  // ---- What constraints do around their changes. The versions differ in when the other transform catches up ----

  HWY_INLINE void readLocal(std::size_t bone, Mask lanes) {
    if (rules.scheduling != Scheduling::Eager) catchUpLocal(bone, bitsOf(lanes));
  }

  HWY_INLINE void beginLocalEdit(std::size_t bone, Mask lanes) {
    readLocal(bone, lanes);
    if (rules.scheduling != Scheduling::OnDemand) return;
    release(bone, bitsOf(lanes));
    leads_[bone].local |= bitsOf(lanes);
  }

  void endLocalEdit(std::size_t bone, Mask lanes, const Local& edited) {
    locals_[bone] = all(lanes) ? edited : select(lanes, edited, locals_[bone]);
    if (rules.scheduling == Scheduling::OnDemand) return;
    const World placed = worldFromLocal(bone);
    worlds_[bone] = all(lanes) ? placed : select(lanes, placed, worlds_[bone]);
    if (rules.scheduling == Scheduling::FromAnimated) leads_[bone].world &= ~bitsOf(lanes);
  }

  HWY_INLINE void editWorld(std::size_t bone, Mask lanes, const World& edited) {
    if (rules.scheduling == Scheduling::OnDemand) release(bone, bitsOf(lanes));
    worlds_[bone] = all(lanes) ? edited : select(lanes, edited, worlds_[bone]);
    if (rules.scheduling != Scheduling::Eager) {
      leads_[bone].local &= ~bitsOf(lanes);
      leads_[bone].world |= bitsOf(lanes);
    } else if (plan.lastUse[bone] > stepNumber) {
      recover(bone, lanes);
    }
  }

  HWY_INLINE void storeWorlds() const {
    const LaneArrays outputs = outputs_;
    const Real mirror = mirror_;
    for (const std::uint32_t bone : plan.posedBones) {
      World w = worlds_[bone];
      // Whatever a constraint made of degenerate input, no puppet gets numbers that are not finite.
      if (const Mask sane = dot(w.axes.x, w.axes.x) + dot(w.axes.y, w.axes.y) + dot(w.origin, w.origin) < 1e30F;
          !all(sane)) {
        w = select(sane, w, World{{{0, 0}, {0, 0}}, {0, 0}});
      }
      const std::size_t at = bone * kWorldFloats;
      const Real c = w.axes.x.y * mirror, b = w.axes.y.x;
      storeQuad({w.axes.x.x, w.axes.y.y * mirror, c, b}, outputs, at);
      storeQuad({c, b, w.origin.x, w.origin.y * mirror}, outputs, at + 2);
    }
  }

  std::span<PuppetState* const> puppets;
  Workspace& workspace;
  const RigData& rig;
  const Rules& rules;
  const Plan& plan;
  LaneArrays values;
  std::uint32_t stepNumber = 0;
  Stance stance;

 private:
  HWY_INLINE void placeSkeletons() {
    LaneArray x, y, scaleX, scaleY, mirror;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      PuppetState& member = puppet(lane);
      values[lane] = member.shown().values.data();
      outputs_[lane] = member.world.data();
      x[lane] = member.position.x;
      y[lane] = member.position.y;
      scaleX[lane] = member.scale.x;
      scaleY[lane] = member.scale.y;
      mirror[lane] = member.yDown ? -1 : 1;
    }
    mirror_ = load(mirror.data());
    stance.scale = {load(scaleX.data()), load(scaleY.data())};
    stance.inverseScale = {reciprocal(stance.scale.x), reciprocal(stance.scale.y)};
    worlds_[rig.bones.size()] = {{{stance.scale.x, 0}, {0, stance.scale.y}},
                                 {load(x.data()), load(y.data()) * mirror_}};
  }

  HWY_INLINE void joinTouched() {
    const hn::FixedTag<std::uint8_t, kTouchedStride> tag;
    for (std::size_t at = 0; at < workspace.touched.size(); at += kTouchedStride) {
      auto joined = hn::Zero(tag);
      for (const PuppetState* member : puppets) joined = hn::Or(joined, hn::LoadU(tag, &member->touched[at]));
      hn::StoreU(joined, tag, touched_ + at);
    }
  }

  void loadWorld(std::size_t bone) {
    const Quad axes = loadQuad(outputs_, bone * kWorldFloats), tail = loadQuad(outputs_, (bone * kWorldFloats) + 2);
    worlds_[bone] = {{{axes.a, axes.c * mirror_}, {axes.d, axes.b * mirror_}}, {tail.c, tail.d * mirror_}};
  }

  [[nodiscard]] HWY_INLINE World worldFromLocal(std::size_t bone) const {
    const Local& pose = locals_[bone];
    const World& parent = parentWorld(bone);
    const bool normal = all(pose.inherits(Inherit::Normal)) || rig.bones[bone].parent == kNone;
    return {normal ? parent.axes * axesOf(pose, pose.rotation) : inheritedAxes(parent.axes, pose, stance, rules),
            parent * pose.position};
  }

  HWY_INLINE void settle(std::size_t bone, const World& placed) {
    if (rules.scheduling != Scheduling::OnDemand || leads_[bone].local == kAllLanes) {
      worlds_[bone] = placed;
    } else {
      worlds_[bone] = select(maskOf(leads_[bone].local), placed, worlds_[bone]);
    }
    if ((touched_[bone] & kPinned) != 0) applyPins(bone);
    if (rules.scheduling == Scheduling::OnDemand) leads_[bone].local = 0;
  }

  HWY_NOINLINE void applyPins(std::size_t bone) {
    LaneArray x = {}, y = {};
    LaneBits pinned = 0;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      const PuppetState& member = puppet(lane);
      if (!member.rare) continue;
      for (const BoneHold& hold : member.rare->boneHolds) {
        if (hold.bone != bone || !hold.pin) continue;
        pinned |= 1U << lane;
        x[lane] = hold.pin->x;
        y[lane] = hold.pin->y;
      }
    }
    if (rules.scheduling == Scheduling::OnDemand) pinned &= leads_[bone].local;
    const Pair point = {load(x.data()), load(y.data()) * mirror_};
    const World& parent = parentWorld(bone);
    worlds_[bone].origin = select(maskOf(pinned), point, worlds_[bone].origin);
    locals_[bone].position =
        select(maskOf(pinned), inverse(parent.axes) * (point - parent.origin), locals_[bone].position);
  }

  HWY_NOINLINE void recover(std::size_t bone, Mask lanes) {
    const Placed placed = {worlds_[bone], parentWorld(bone), rig.bones[bone].parent == kNone};
    Local& pose = locals_[bone];
    if (rules.recovery == Recovery::Exact) {
      pose = select(lanes, recoverExactly(placed, pose, stance), pose);
    } else {
      const Real animatedRotation = any(pose.ignoresScale()) ? animatedLocal(bone).rotation : Real(0);
      pose = select(lanes, recoverRoughly(placed, pose, animatedRotation, stance, rules), pose);
    }
  }

  HWY_INLINE void catchUpLocal(std::size_t bone, LaneBits lanes) {
    const LaneBits outdated = leads_[bone].world & lanes;
    if (outdated == 0) return;
    recover(bone, maskOf(outdated));
    leads_[bone].world &= ~outdated;
  }

  /// Lets the local poses lead below a bone that is about to move.
  HWY_NOINLINE void release(std::size_t bone, LaneBits lanes) {
    leads_[bone].releasing = lanes;
    for (std::uint32_t at = anatomy_.place[bone] + 1; at < anatomy_.subtreeEnd[bone];) {
      const std::uint32_t below = anatomy_.depthFirst[at];
      Lead& lead = leads_[below];
      lead.releasing = leads_[rig.bones[below].parent].releasing & ~lead.local;
      at = lead.releasing != 0 ? at + 1 : anatomy_.subtreeEnd[below];
      catchUpLocal(below, lead.releasing);
      lead.local |= lead.releasing;
    }
  }

  const Anatomy& anatomy_;
  const bool alone_;
  World* const worlds_;
  Local* const locals_;
  Lead* const leads_;
  std::uint8_t* const touched_;
  LaneArrays outputs_;
  Real mirror_;  ///< -1 where y runs down.
};

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

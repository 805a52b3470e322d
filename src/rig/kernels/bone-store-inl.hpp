// Where a batch finds its puppets' values, and keeps their world transforms while it is posed.
//
// Several puppets have a lane each, and every number of a transform is a register. A lone puppet keeps its transforms
// in the stored form, where a plain bone is one product, and loading one spreads it over the lanes. Each accessor takes
// a bone, or a Twin of two when the batch has several slices.

#include <algorithm>
#include <span>
#include <tuple>

#include "rig/pose/puppet_state.hpp"

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

/// One puppet in each lane, in rig space. Spare lanes repeat a puppet, and so only ever store what it does.
class BoneStore {
 public:
  HWY_INLINE BoneStore(std::span<const Lane> batched, Workspace& memory)
      : members(batched),
        workspace(memory),
        rig(*members.front().puppet->data),
        rules(rig.rules),
        alone(members.size() == 1),
        slices(members.size()),
        worlds(reinterpret_cast<World*>(memory.worlds.data())),
        compact(memory.compactWorlds.data()),
        touched(memory.touched.data()),
        sampled(!alone && memory.bonesInLanes ? reinterpret_cast<const float*>(memory.laneValues.data()) : nullptr),
        firstShape(rig.shapeValue(0)) {
    placeSkeletons();
    if (!alone) joinTouched();
  }

  [[nodiscard]] const Lane& member(std::size_t lane) const {
    lane &= slices.width - 1;
    return members[lane < members.size() ? lane : 0];
  }
  [[nodiscard]] PuppetState& puppet(std::size_t lane) const { return *member(lane).puppet; }

  template <class At>
  [[nodiscard]] HWY_INLINE Quad loadQuad(const LaneArrays& arrays, At at) const {
    return alone ? spreadQuad(arrays[0], at) : loadQuads(arrays, at);
  }
  HWY_INLINE void storeQuad(const Quad& quad, const LaneArrays& arrays, std::size_t at) const {
    alone ? storeFirstLane(quad, arrays[0] + at) : storeQuads(quad, arrays, at);
  }
  template <class At>
  [[nodiscard]] HWY_INLINE Quad valueQuad(At at) const {
    return loadQuad(values, at);
  }

  /// A quad of a bone that was sampled straight into the lanes.
  static HWY_INLINE Quad sampledQuad(const float* sampled, std::size_t at) {
    const float* const first = sampled + (at * kMostLanes);
    return {load(first), load(first + kMostLanes), load(first + (2 * kMostLanes)), load(first + (3 * kMostLanes))};
  }

  /// What no puppet of the batch has touched comes from the setup pose, which saves loading and transposing.
  [[nodiscard]] HWY_INLINE Local animatedLocal(std::size_t bone) const {
    const std::size_t motion = bone * kQuad, shape = motion + firstShape;
    if (alone) return localFrom(spreadQuad(values[0], motion), spreadQuad(values[0], shape));
    if (sampled != nullptr) return localFrom(sampledQuad(sampled, motion), sampledQuad(sampled, shape));
    const float* const setup = rig.setupValues.data();
    return localFrom((touched[bone] & kMoved) != 0 ? loadQuads(values, motion) : spreadQuad(setup, motion),
                     (touched[bone] & kReshaped) != 0 ? loadQuads(values, shape) : spreadQuad(setup, shape));
  }
  [[nodiscard]] HWY_INLINE Local animatedLocal(Twin bones) const {
    return localFrom(valueQuad(bones * kQuad), valueQuad((bones * kQuad) + firstShape));
  }

  [[nodiscard]] HWY_INLINE World world(std::size_t bone) const {
    if (alone) return spreadStored(compact, bone * kWorldFloats);
    const World& w = worlds[bone];
    return {{{w.axes.x.x.v, w.axes.x.y.v}, {w.axes.y.x.v, w.axes.y.y.v}}, {w.origin.x.v, w.origin.y.v}};
  }
  [[nodiscard]] HWY_INLINE World world(Twin bones) const {
    return alone ? spreadStored(compact, bones * kWorldFloats) : halves(worlds[bones.low], worlds[bones.high]);
  }
  [[nodiscard]] HWY_INLINE World parentWorld(std::size_t bone) const { return world(parentPlace(rig, bone)); }

  /// A bone in each slice. Slices that are left over repeat one of them.
  [[nodiscard]] HWY_INLINE World worldsOf(std::span<const std::uint32_t> bones) const {
    if (alone && bones.size() > 1) {
      const LaneArrays stored = storedPlaces(bones, bones.back());
      return worldOfQuads(loadQuads(stored, std::size_t{0}), loadQuads(stored, std::size_t{2}));
    }
    World all = world(bones[0]);
    for (std::size_t i = 1; i < bones.size(); ++i) assign(all, select(slices.before(i), all, worlds[bones[i]]));
    return all;
  }

  /// These change nothing else.
  HWY_INLINE void setWorld(std::size_t bone, const World& placed) {
    alone ? storeAlike(placed, compact + (bone * kWorldFloats)) : assign(worlds[bone], placed);
  }
  HWY_INLINE void setWorld(Twin bones, const World& placed) {
    if (alone) return storeAlikeHalves(placed, compact, bones * kWorldFloats);
    assign(worlds[bones.low], spreadHalf<false>(placed));
    assign(worlds[bones.high], spreadHalf<true>(placed));
  }
  template <class Bone>
  HWY_INLINE void setWorld(Bone bone, Mask lanes, const World& placed) {
    setWorld(bone, all(lanes) ? placed : select(lanes, placed, world(bone)));
  }

  /// Takes a bone's transform from the last pose, for a step that reads it before any has computed it.
  void loadWorld(std::size_t bone) {
    const std::size_t at = bone * kWorldFloats;
    setWorld(bone, withMirroredY(worldOfQuads(loadQuad(outputs_, at), loadQuad(outputs_, at + 2)), mirror));
  }

  /// Ends the pose. One sum of squares checks all that is written, so only a bad pose is gone through bone by bone.
  HWY_NOINLINE void storeWorlds(const PrunedPlan& pruned) {
    if (writeOut(pruned)) return;
    // Whatever a constraint made of degenerate input, no puppet gets numbers that are not finite.
    for (const std::uint32_t bone : pruned.bones) {
      const World w = world(bone);
      setWorld(bone,
               select(dot(w.axes.x, w.axes.x) + dot(w.axes.y, w.axes.y) + dot(w.origin, w.origin) < kLargestSquare, w,
                      World{{{0, 0}, {0, 0}}, {0, 0}}));
    }
    std::ignore = writeOut(pruned);
  }

  const std::span<const Lane> members;
  Workspace& workspace;
  const RigData& rig;
  const Rules& rules;
  const bool alone;
  const Slices slices;
  World* const worlds;
  float* const compact;  ///< A lone puppet's, in the place of `worlds`.
  std::uint8_t* const touched;
  const float* const sampled;  ///< Null unless the bones' values are in `Workspace::laneValues`.
  const std::size_t firstShape;
  LaneArrays values;
  SkeletonScale skeleton;
  Real mirror;  ///< -1 where y runs down.

 protected:
  [[nodiscard]] HWY_INLINE LaneArrays storedPlaces(std::span<const std::uint32_t> bones, std::size_t spare) const {
    LaneArrays stored;
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      stored[lane] = compact + ((lane < bones.size() ? bones[lane] : spare) * kWorldFloats);
    return stored;
  }

 private:
  [[nodiscard]] HWY_NOINLINE HWY_FLATTEN bool writeOut(const PrunedPlan& pruned) const {
    if (slices.count == 1) return storeLanes<false>(worlds, pruned.bones, mirror, outputs_);
    if (!alone) return storeLanes<true>(worlds, pruned.bones, mirror, outputs_);
    return pruned.selfContained ? copyAllStored(compact, worldRoom(rig.bones.size()), mirror, outputs_[0])
                                : copyStored(compact, pruned.bones, mirror, outputs_[0]);
  }

  /// Makes each puppet's placement the parent of its roots. Posing is done with y up, and mirrored when it is stored.
  HWY_INLINE void placeSkeletons() {
    LaneArrays placements = {};
    LaneArray mirrors = {};
    for (std::size_t lane = 0; lane < (alone ? 1 : kLanes); ++lane) {
      const Lane& own = member(lane);
      values[lane] = own.values;
      outputs_[lane] = own.world;
      placements[lane] = reinterpret_cast<float*>(&own.puppet->placement);
      mirrors[lane] = own.puppet->yDown ? -1 : 1;
    }
    if (alone) values.fill(values[0]);
    mirror = alone ? Real(mirrors[0]) : load(mirrors.data());
    const Quad placement = loadQuad(placements, std::size_t{0});
    skeleton.scale = {placement.c, placement.d};
    skeleton.inverseScale = {reciprocal(skeleton.scale.x), reciprocal(skeleton.scale.y)};
    setWorld(rig.bones.size(), {{{skeleton.scale.x, 0}, {0, skeleton.scale.y}}, {placement.a, placement.b * mirror}});
  }

  /// A bone counts as touched if it is in any lane. For the others, loading it just gives the setup values again.
  HWY_INLINE void joinTouched() {
    const hn::FixedTag<std::uint8_t, kTouchedStride> tag;
    const std::span<const std::uint8_t> shapes = rig.compiled->topology.setupShapes;
    const std::span<const Lane> differing = sampled != nullptr ? members.first(1) : members;
    for (std::size_t at = 0; at < shapes.size(); at += kTouchedStride) {
      auto joined = hn::LoadU(tag, &shapes[at]);
      for (const Lane& own : differing) joined = hn::Or(joined, hn::LoadU(tag, own.touched + at));
      hn::StoreU(joined, tag, touched + at);
    }
  }

  LaneArrays outputs_;
};

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

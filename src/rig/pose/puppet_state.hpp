#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "butai/rig/puppet.hpp"
#include "rig/api/part_ids.hpp"
#include "rig/draw/geometry.hpp"
#include "rig/pose/pose.hpp"
#include "rig/pose/pose_status.hpp"
#include "rig/pose/workspace.hpp"
#include "rig/tracks/player.hpp"
#include "rig/tracks/single_clip.hpp"

namespace butai::rig {

/// In floats, rounding would decide whether a frame as long as a step takes none, one or two.
struct PhysicsTime {
  double unspent, lastClock;
};

/// What one physics constraint remembers, in rig space. The floats come in the quads that posing loads.
struct PhysicsState {
  /// For the x, y, angle and scale oscillators.
  std::array<float, kQuad> offsets = {}, velocities = {}, lags = {};
  Vec2 unshifted = {0, 0}, shifted = {0, 0};  ///< Where the bone last was, without and with the x and y offsets.
  Vec2 tip = {0, 0};
  float primed = 0, unused = 0;
  PhysicsTime time = {};

  void reset(double clock) { *this = {.unshifted = unshifted, .shifted = shifted, .tip = tip, .time = {0, clock}}; }
};

/// One quad.
struct Placement {
  Vec2 position = {0, 0}, scale = {1, 1};
};

struct PhysicsForces {
  Vec2 wind = {1, 0}, gravity = {0, -1};
};

/// What a game has set on a bone, against the animations.
struct BoneControl {
  std::uint32_t bone = 0;
  std::optional<BoneOverride> values;
  std::optional<Vec2> pin;
};

/// What a game has laid over a slot.
struct SlotOverride {
  Color tint;
  bool visible = true;
  std::optional<Frame> image;
};

/// The state that most puppets never need.
struct Extras {
  /// What posing reads and drawing shows, where sliders or overrides make that differ from the animated pose.
  std::optional<Pose> working;
  std::vector<BoneControl> boneControls;
  std::map<std::uint32_t, float> constraintMixes;
  std::vector<SlotOverride> slotOverrides;  ///< Empty, or one for each slot.
  std::vector<std::uint8_t> everKept;
  /// Shared, so that it lives through a call in which it is replaced.
  std::shared_ptr<const std::function<void(const TrackEvent&)>> handler;
  bool dispatching = false;

  struct RootMotionState {
    std::uint32_t bone = 0;
    bool x = true, y = true;
    Vec2 moved = {0, 0};
  };
  std::optional<RootMotionState> rootMotion;
  PhysicsForces forces;
};

/// A puppet. What a crowd sorts by comes first, then what each update reads, up to the flags at the head of `animated`.
struct alignas(kCacheLine) PuppetState : std::enable_shared_from_this<PuppetState> {
  PuppetState(Rig source, const RigData& content, std::shared_ptr<const SkinSet> worn);

  const PoseProgram* program = nullptr;
  std::unique_ptr<Extras> extras;
  PooledPtr<Geometry> geometry;
  /// Puppets with equal numbers, or near ones, had much of their last updates in common.
  std::uint32_t sortKey = 0;
  bool inCrowdList = false;  ///< While a crowd gathers its list, whether it has this one already.
  PoseStatus status;
  bool everUpdated = false;
  /// Updates to go before partial poses, and the single-clip path, are tried again. A game that has just needed what
  /// they leave out will likely need it in the next frames too.
  std::uint8_t partialPoseWait = 0, singleClipWait = 0;
  bool yDown = false, skinningOnUpdate = true;
  PhysicsMode physicsMode = PhysicsMode::Update;

  const RigData* data;
  Placement placement;
  Placement partialPlacement;  ///< Where the last partial pose was made, and so where it is completed.
  std::uint32_t handled = 0;   ///< How many of `player.events` the handler has had. Polling counts apart.
  double clock = 0;
  SingleClip singleClip;
  Player player;
  Pose animated;
  std::shared_ptr<const SkinSet> skinSet;
  Pooled<std::uint8_t> touched;
  Pooled<float> world;  ///< Empty until it is first posed.
  Pooled<PhysicsState> physics;
  Color color;
  Rig rig;
  std::unique_ptr<PartIds> boneIds, slotIds;  ///< Null until the rig is first changed.

  /// That of its first rig. The allocator of this object keeps it alive.
  [[nodiscard]] ArrayPool* pool() const { return touched.get_allocator().pool; }
  Extras& ensureExtras();
  [[nodiscard]] Pose& shown() { return extras && extras->working ? *extras->working : animated; }
  /// Changes the animated pose, and the shown one without waiting for an update.
  template <class Edit>
  void editSlots(const Edit& edit) {
    interruptSingleClip(*this);
    edit(animated);
    if (extras && extras->working) edit(*extras->working);
    status.discardDrawList();
  }
  /// Whether it is posed and drawn from its animated pose alone, with no override or slider laid over that.
  [[nodiscard]] bool isPlain() const { return !extras || (!extras->working && extras->slotOverrides.empty()); }
  [[nodiscard]] bool allowsPartialPose() const { return skinningOnUpdate && partialPoseWait == 0 && isPlain(); }
  /// Until the first update, queries answer for the puppet as it is now rather than as it was last posed.
  void noteChange() {
    if (!everUpdated) status.discardPose();
  }
  /// Makes posing read a copy of the animated pose.
  void needWorkingPose();
  /// Finds or adds it.
  BoneControl& controlOf(std::size_t bone);
  void reserveForMixing();

  /// Changes the skin set and nothing that slots show.
  void setSkinSet(std::shared_ptr<const SkinSet> next);
  /// Null for the empty animation.
  const Binding* bind(std::int32_t animation);
  /// Gives an entry another animation, and forgets all that it knew of the last one's timelines.
  void rebind(Entry& entry, std::int32_t animation);

  /// Between the puppet's space and rig space, either way.
  [[nodiscard]] Vec2 mirrored(Vec2 point) const { return {point.x, yDown ? -point.y : point.y}; }
  [[nodiscard]] Affine worldOf(std::size_t bone) const;

  // Handles
  [[nodiscard]] TrackEntry entryHandle(std::int32_t index);
  [[nodiscard]] TrackEvent eventOf(const QueuedEvent& queued);
  template <class Part>
  [[nodiscard]] Part partHandle(std::size_t index) {
    Part part;
    part.owner_ = weak_from_this();
    const PartIds* ids = idsOf(part);
    part.id_ = ids != nullptr ? ids->idOf(index) : static_cast<std::uint32_t>(index);
    return part;
  }
  [[nodiscard]] const PartIds* idsOf(const Bone& /*handle*/) const { return boneIds.get(); }
  [[nodiscard]] const PartIds* idsOf(const Slot& /*handle*/) const { return slotIds.get(); }
  /// The present index of a handle's bone or slot, or kNone.
  template <class Part>
  [[nodiscard]] std::int32_t findPart(const Part& part) const {
    const PartIds* ids = idsOf(part);
    return ids != nullptr ? ids->indexOf(part.id_) : static_cast<std::int32_t>(part.id_);
  }
  /// The same for a handle that is not dead.
  template <class Part>
  [[nodiscard]] std::uint32_t indexOf(const Part& part) const {
    return static_cast<std::uint32_t>(findPart(part));
  }
  /// Null if the handle is dead.
  [[nodiscard]] static PuppetState* ownerOf(const TrackEntry& handle);
  template <class Part>
  [[nodiscard]] static PuppetState* ownerOf(const Part& part) {
    PuppetState* owner = part.owner_.lock().get();
    return owner != nullptr && owner->findPart(part) != kNone ? owner : nullptr;
  }
  [[nodiscard]] static Entry* entryOf(const TrackEntry& handle);

  // Misuse is told to the rig's listener, and the call then does nothing.
  void reportMisuse(Error error) const { data->reportMisuse(std::move(error)); }
  [[nodiscard]] std::optional<std::size_t> indexOrReport(const Result<std::size_t>& index) const;
  [[nodiscard]] bool accepts(std::string_view what, std::initializer_list<double> numbers) const;
};

/// Moves a puppet to another rig, keeping whatever still has a namesake.
void changeRig(PuppetState& puppet, Rig rig, const RigData& data);

}  // namespace butai::rig

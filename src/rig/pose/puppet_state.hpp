#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "butai/rig/puppet.hpp"
#include "rig/api/part_ids.hpp"
#include "rig/draw/geometry.hpp"
#include "rig/draw/pose_packer.hpp"
#include "rig/draw/slot_override.hpp"
#include "rig/pose/overrides.hpp"
#include "rig/pose/pose.hpp"
#include "rig/pose/pose_status.hpp"
#include "rig/pose/workspace.hpp"
#include "rig/tracks/player.hpp"
#include "rig/tracks/single_clip.hpp"

namespace butai::rig {

/// In floats, rounding would decide whether a frame as long as a step takes none, one or two.
struct PhysicsTime {
  /// Until a constraint's first update, which only notes where its bone is.
  static constexpr double kUnprimed = -1;

  double unspent = kUnprimed, lastClock = 0;

  [[nodiscard]] bool primed() const { return unspent >= 0; }
};

/// What one physics constraint remembers, in rig space, in the quads that posing loads. One that only turns its bone
/// touches the first three.
struct PhysicsState {
  PhysicsTime time;
  Vec2 shifted = {0, 0}, tip = {0, 0};  ///< Where the bone last was, and the way from there to its tip.
  /// The offset and the velocity of the angle and scale oscillators, and of those for x and y.
  std::array<float, kQuad> swings = {}, slides = {};
  Vec2 unshifted = {0, 0}, unused = {0, 0};  ///< Where the bone last was without the x and y offsets.
  std::array<float, kQuad> lags = {};        ///< For x, y, angle and scale.

  void reset(double clock) {
    *this = {.time = {.lastClock = clock}, .shifted = shifted, .tip = tip, .unshifted = unshifted};
  }
};

/// One quad.
struct Placement {
  Vec2 position = {0, 0}, scale = {1, 1};
};

struct PhysicsForces {
  Vec2 wind = {1, 0}, gravity = {0, -1};
};

/// The state that most puppets never need.
struct Extras {
  PoseOverrides overrides;
  /// Those of the last pose, if the game has changed them since and that pose may yet have to be completed.
  PoseOverrides posedOverrides;
  /// What posing reads and drawing shows, where posing writes to it. See `Compiled::posingEditsValues`.
  /// It counts only under `hasWorkingPose`.
  std::optional<Pose> working;
  std::vector<SlotOverride> slotOverrides;  ///< Empty, or one for each slot.
  /// Shared, so that it lives through a call in which it is replaced.
  std::shared_ptr<const std::function<void(const TrackEvent&)>> handler;
  bool dispatching = false;
  bool restored = false;  ///< Since the handler was last due an event.
  PhysicsForces forces;
};

/// A puppet. What a crowd sorts by comes first, then what each update reads, up to the flags at the head of `animated`.
/// `copyState` must copy each member that bears on a later result.
struct alignas(kCacheLine) PuppetState : std::enable_shared_from_this<PuppetState> {
  PuppetState(Rig source, const RigData& content, std::shared_ptr<const SkinSet> worn);

  const PoseProgram* program = nullptr;
  PooledPtr<Geometry> geometry;
  PooledPtr<PosePacker> packer;  ///< With one, updates pack in the place of skinning.
  /// Puppets with equal numbers, or near ones, had much of their last updates in common.
  std::uint32_t sortKey = 0;
  std::uint32_t handled = 0;  ///< How many of `player.events` the handler has had. Polling counts apart.
  bool inCrowdList = false;   ///< While a crowd gathers its list, whether it has this one already.
  PoseStatus status;
  bool everUpdated = false;
  /// Updates to go before partial poses, and the single-clip path, are tried again. A game that has just needed what
  /// they leave out will likely need it in the next frames too.
  std::uint8_t partialPoseWait = 0, singleClipWait = 0;
  bool yDown = false, skinningOnUpdate = true;
  PhysicsMode physicsMode = PhysicsMode::Update;
  // What there is in `extras`, which an update then need not fetch.
  bool overridden = false, slotsOverridden = false, hasWorkingPose = false, listens = false;
  bool overridesEdited = false;  ///< `Extras::posedOverrides` counts.
  bool tintChanged = false;      ///< Since the draw list was last asked for.

  const RigData* data;
  Placement placement;
  Placement partialPlacement;  ///< Where the last partial pose was made, and so where it is completed.
  double clock = 0;
  SingleClip singleClip;
  Player player;
  Pose animated;
  std::shared_ptr<const SkinSet> skinSet;
  std::unique_ptr<Extras> extras;
  Pooled<std::uint8_t> touched;
  Pooled<std::uint8_t> everKept;  ///< For each slot, under `Rules::provisionalNeedsEarlierKeep`.
  Pooled<float> world;            ///< Empty until it is first posed.
  Pooled<PhysicsState> physics;
  Color color;
  Rig rig;
  std::unique_ptr<PartIds> boneIds, slotIds;  ///< Null until the rig is first changed.

  /// That of its first rig. The allocator of this object keeps it alive.
  [[nodiscard]] ArrayPool* pool() const { return touched.get_allocator().pool; }
  Extras& ensureExtras();
  [[nodiscard]] Pose& shown() { return hasWorkingPose ? *extras->working : animated; }
  /// Changes the animated pose, and the shown one without waiting for an update.
  template <class Edit>
  void editSlots(const Edit& edit) {
    interruptSingleClip(*this);
    edit(animated);
    if (hasWorkingPose) edit(*extras->working);
    status.discardDrawList();
  }
  /// Whether its slots show what the animated pose says, with no override or slider laid over that.
  [[nodiscard]] bool isPlain() const { return !hasWorkingPose && !slotsOverridden; }
  [[nodiscard]] bool allowsPartialPose() const { return skinningOnUpdate && partialPoseWait == 0 && !hasWorkingPose; }
  /// Until the first update, queries answer for the puppet as it is now rather than as it was last posed.
  void noteChange() {
    if (!everUpdated) status.discardPose();
  }
  /// Makes posing read a copy of the animated pose.
  void needWorkingPose();
  /// Changes the overrides from the next pose on.
  template <class Edit>
  void editOverrides(const Edit& edit) {
    edit(openOverrides());
    overridden = !extras->overrides.empty();
  }
  /// The first half of that.
  PoseOverrides& openOverrides();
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

/// In the setup pose, and in the rig's pool.
[[nodiscard]] std::shared_ptr<PuppetState> makePuppetState(Rig rig, const RigData& data);

/// Both must be of the same rig. `to` keeps its handler, its handles to bones and slots, and its way of drawing.
void copyState(const PuppetState& from, PuppetState& to);

/// Moves a puppet to another rig, keeping whatever still has a namesake.
void changeRig(PuppetState& puppet, Rig rig, const RigData& data);

}  // namespace butai::rig

#pragma once

#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "butai/rig/draw_list.hpp"
#include "butai/rig/parts.hpp"
#include "butai/rig/rig.hpp"
#include "butai/rig/snapshot.hpp"
#include "butai/rig/tracks.hpp"

namespace butai {
namespace rig {
class Packing;
}

/// What posing does about physics constraints.
enum class PhysicsMode : std::uint8_t {
  Update,  ///< Simulate the time that has passed.
  Off,     ///< Leave them out.
  Hold,    ///< Show their present offsets and simulate nothing.
  Reset,   ///< Come to rest first, then as Update.
};

/// Which movement of which bone is handed to the game rather than shown.
struct RootMotion {
  NameOrIndex bone = 0;
  bool x = true;
  bool y = true;
};

/// One character: the tracks, pose and triangles of an instance of a Rig. Use it from one thread at a time.
///
/// "The puppet's space" is the one it is placed in: that of its position, world transforms, bounds and draw list.
/// A call with an unknown name or a non-finite number does nothing, and tells `RigOptions::onMisuse`.
class Puppet {
 public:
  /// In the setup pose, with no skin but the default one.
  explicit Puppet(Rig rig);
  ~Puppet();
  /// A moved-from puppet may only be assigned to or destroyed. Handles follow the move.
  Puppet(Puppet&& other) noexcept;
  Puppet& operator=(Puppet&& other) noexcept;

  /// What it is an instance of.
  [[nodiscard]] const Rig& rig() const;
  /// Changes to another rig, such as a reloaded one. Placement, skins, mix times, tracks, overrides and slot settings
  /// carry over wherever their names still exist, and so do Bone, Slot and TrackEntry handles.
  void setRig(Rig rig);

  // ---- A frame ----

  /// Animates, poses and skins, then gives the events to the handler. A Crowd does this for many, much faster.
  void update(Seconds dt);

  /// The two halves of `update`, for code that changes bones between them. `pose` also calls the event handler.
  void animate(Seconds dt);
  void pose();

  /// The triangles of the last pose, with the slots as they are now.
  [[nodiscard]] DrawList drawList() const;

  /// On by default. When off, skinning waits until `drawList` is called, so a puppet that is not drawn costs less.
  void setSkinningOnUpdate(bool on);

  // ---- Tracks: any numbers from 0, higher ones laid over lower ones ----

  /// Starts an animation now, fading from what the track was playing and dropping its queue.
  TrackEntry play(int track, NameOrIndex animation, const TrackOptions& options = {});
  /// Starts an animation after the track's last one.
  TrackEntry queue(int track, NameOrIndex animation, const TrackOptions& options = {});

  /// Fades a track out, to the tracks below or the setup pose, and then empties it.
  TrackEntry fadeOut(int track, Seconds duration);
  /// The same after the track's last animation; `delay` is as for `queue`.
  TrackEntry queueFadeOut(int track, Seconds duration, Seconds delay = 0);
  void fadeOutAll(Seconds duration);

  /// Empties a track at once. The pose stays as it is.
  void clear(int track);
  void clearAll();

  /// A track's current entry; a dead one if it is empty.
  [[nodiscard]] TrackEntry current(int track) const;
  /// The current entry of each track that has one, lowest first.
  [[nodiscard]] std::vector<TrackEntry> tracks() const;

  /// The length of a crossfade, where no pair and no option gives one; 0 by default.
  void setDefaultMix(Seconds duration);
  void setMix(NameOrIndex from, NameOrIndex to, Seconds duration);

  /// The speed of all tracks. Physics keeps real time.
  [[nodiscard]] double timeScale() const;
  void setTimeScale(double scale);

  // ---- Events ----

  /// The next event, oldest first. Those of an update that are not taken before the next one are dropped.
  [[nodiscard]] std::optional<TrackEvent> pollEvent();
  /// Called for each event after an update, on the caller's thread. It may do anything, even destroy the puppet.
  void setEventHandler(std::function<void(const TrackEvent&)> handler);

  /// Only for comparing traces with Spine's own runtimes: from now on, events are lost and repeated where they are
  /// there, as in a step longer than a loop.
  void imitateSpineRuntimeEvents();

  // ---- Placement ----

  /// Physics feels a change of position, but not a teleport.
  [[nodiscard]] Vec2 position() const;
  void setPosition(Vec2 position);
  void teleport(Vec2 position);

  /// A negative scale flips.
  [[nodiscard]] Vec2 scale() const;
  void setScale(Vec2 scale);

  /// Whether y runs down in the puppet's space. The pose is then the exact mirror image.
  [[nodiscard]] bool yDown() const;
  void setYDown(bool down);

  /// Multiplies every slot's colour.
  [[nodiscard]] Color color() const;
  void setColor(Color color);

  // ---- Skins and parts ----

  /// Wears a skin over the default one. Slots that show the old skin's attachments change to the new one's; call
  /// `resetSlots` to start afresh.
  void setSkin(NameOrIndex skin);
  /// Wears several at once; later ones win. An empty list takes all off.
  void setSkins(std::span<const NameOrIndex> skins);
  void setSkins(std::initializer_list<NameOrIndex> skins) { setSkins(std::span(skins.begin(), skins.size())); }
  /// What is worn, as indices into `Rig::skins()`.
  [[nodiscard]] std::span<const std::size_t> skins() const;

  /// Back to the setup pose: everything; bones and constraints; slots and the draw order.
  void resetPose();
  void resetBones();
  void resetSlots();

  /// Handles to its parts; dead ones for an unknown name.
  [[nodiscard]] Bone bone(NameOrIndex bone) const;
  [[nodiscard]] Slot slot(NameOrIndex slot) const;

  /// Holds a constraint's mix (all of them, if it has several) against the animations; none gives it back.
  void setConstraintMix(NameOrIndex constraint, std::optional<float> mix);
  /// Makes an IK constraint reach for a point of the puppet's space, until `clearAim`.
  void aim(NameOrIndex ikConstraint, Vec2 point, float mix = 1);
  void clearAim(NameOrIndex ikConstraint);

  // ---- Queries. None needs an update first. Bounds are empty, at the puppet's position, if nothing shows ----

  /// The box around the triangles of the draw list.
  [[nodiscard]] Rect bounds() const;
  /// A box that holds `bounds()`, for culling. It never skins, and is larger where the update has not.
  [[nodiscard]] Rect looseBounds() const;
  /// The bounds that this puppet would have in the setup pose, and over a whole animation (sampled at 60 Hz).
  [[nodiscard]] Rect setupBounds() const;
  [[nodiscard]] Rect animationBounds(NameOrIndex animation) const;

  /// The first slot whose bounding box holds a point, or whose outline a segment crosses; a dead one if none does.
  [[nodiscard]] Slot hitBoundingBox(Vec2 point) const;
  [[nodiscard]] Slot hitBoundingBox(Vec2 from, Vec2 to) const;
  /// The frontmost slot with a drawn triangle at a point.
  [[nodiscard]] Slot hitTriangles(Vec2 point) const;

  // ---- Motion ----

  /// Keeps a bone at its setup position and reports its keyed movement instead; none turns that off.
  void setRootMotion(const std::optional<RootMotion>& motion);
  /// How far that bone would have moved in the last update, in the puppet's space.
  [[nodiscard]] Vec2 rootMotion() const;

  /// `Update` at first.
  void setPhysicsMode(PhysicsMode mode);
  /// Brings all physics to rest.
  void resetPhysics();
  /// For a puppet that is drawn through an outer transform: lets physics feel that it moved, or turned about a point.
  void movePhysics(Vec2 offset);
  void turnPhysics(Vec2 center, float degrees);
  /// The directions, in rig space with y up, in which a constraint's wind and gravity pull: (1, 0) and (0, -1).
  void setPhysicsForces(Vec2 wind, Vec2 gravity);

  // ---- Rollback ----

  /// Copies all of its state but the event handler and `setSkinningOnUpdate`. The second form uses a snapshot's memory
  /// again, and allocates only if there is more to hold than there was.
  [[nodiscard]] PuppetSnapshot snapshot() const;
  void snapshot(PuppetSnapshot& into) const;
  /// Becomes what this or another puppet of the same Rig was: the same calls then give the same bits. A TrackEntry
  /// works if its entry is in the snapshot, and is dead otherwise. It fires no event, and a handler may call it.
  /// False, with nothing changed, if the snapshot is empty or of another Rig.
  bool restore(const PuppetSnapshot& snapshot);

 private:
  friend class Crowd;
  friend class rig::Packing;

  std::shared_ptr<rig::PuppetState> state_;
};

}  // namespace butai

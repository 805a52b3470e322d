#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "butai/core/internal/track_logic.hpp"
#include "rig/compile/compiled.hpp"
#include "rig/tracks/entry.hpp"

namespace butai::rig {

struct SingleClipPose;

/// A track event as it waits in the queue.
struct QueuedEvent {
  TrackEvent::Type type = TrackEvent::Type::Start;
  std::int32_t track = 0;
  std::int32_t animation = kNone;
  std::int32_t entry = kNone;
  std::uint32_t generation = 0;
  std::int32_t key = kNone;  ///< A user event's place among its animation's keys.
};

struct Track {
  std::int32_t number = 0;
  std::int32_t current = kNone;
  std::int32_t last = kNone;  ///< The end of its queue, or else the current entry.
};

/// An animation that is about to be played or queued.
struct Request {
  std::int32_t track = 0;
  std::int32_t animation = kNone;
  const Binding* binding = nullptr;
  TrackOptions options;
};

/// A puppet's tracks: which entries there are, and their clocks. It never touches a pose.
class Player {
 public:
  explicit Player(ArrayPool* pool) : tracks(pool), entries(pool), events{Pooled<QueuedEvent>(pool)} {}

  // These return the new entry.
  std::int32_t play(const Request& request, const Rules& rules);
  std::int32_t queue(const Request& request, const Rules& rules);
  std::int32_t fadeOut(std::int32_t track, double duration, const Rules& rules);
  std::int32_t queueFadeOut(std::int32_t track, double duration, double delay, const Rules& rules);

  void clear(std::int32_t track);
  void clearAll();
  void advance(double dt, const Rules& rules);

  [[nodiscard]] std::int32_t currentOf(std::int32_t track) const;
  /// The bottom of the stack that an entry is in.
  [[nodiscard]] std::int32_t oldestBeneath(std::int32_t entry) const;
  void addEvent(TrackEvent::Type type, std::int32_t entry, std::int32_t key = kNone);

  /// Makes room for ordinary crossfades, so that none of them allocates.
  void reserveForMixing(const PlaySizes& sizes);
  /// Takes another's content. `entries` never shrinks, since handles index it.
  void copyFrom(const Player& other);

  Pooled<Track> tracks;  ///< Those that have an entry, by ascending number.
  Pooled<Entry> entries;
  track_logic::EventQueue<Pooled<QueuedEvent>> events;
  double timeScale = 1;
  bool rolesStale = false;
  bool reserved = false;
  bool imitatesSpineRuntime = false;
  std::int32_t firstFree = kNone;  ///< Among the entries past the first few, which are searched instead.
  track_logic::MixTimes<std::int32_t> mixTimes;

 private:
  std::int32_t allocate();
  /// Where a track is in `tracks`, or would be.
  Pooled<Track>::iterator placeOf(std::int32_t track);
  void finishTrack(std::int32_t current);
  std::int32_t create(const Request& request, std::int32_t predecessor);
  void begin(std::int32_t entry, std::int32_t beneath, bool interrupts);
  std::int32_t addSilentEntry(std::int32_t track);
  void dispose(std::int32_t entry);
  void finish(std::int32_t entry);
  void finishBeneath(std::int32_t entry);
  void dropQueue(std::int32_t entry);

  /// False if the track has run out.
  bool advanceTrack(std::int32_t current, double dt, const Rules& rules);
  void startQueued(std::int32_t current, double dt, double own, const Rules& rules);
  void advanceFades(std::int32_t current, double dt, const Rules& rules);
};

/// Gives every timeline of every entry its role in the mix.
void assignRoles(Player& player, const RigData& rig, Workspace& workspace);

/// Lays a puppet's tracks over its animated pose, and queues the events that they pass. A SingleClip needs a `lane`.
void applyTracks(PuppetState& puppet, SingleClipPose* lane, Workspace& workspace);

/// Queues an entry's events and completions for the step to `animationTime`.
void queueEvents(Player& player, std::int32_t index, double animationTime, const Rules& rules);
void queueSpineRuntimeEvents(Player& player, std::int32_t index, double animationTime, const Rules& rules);

/// How far the tracks moved a bone in the latest advance, in its parent's space.
[[nodiscard]] Vec2 keyedMotion(const Player& player, std::uint32_t bone);

}  // namespace butai::rig

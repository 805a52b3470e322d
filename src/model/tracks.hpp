#pragma once

#include <deque>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "butai/core/internal/track_logic.hpp"
#include "model/compiled.hpp"

namespace butai::model {

/// The clips that an instance is playing, fading between and waiting for.
class Tracks {
 public:
  enum class Phase : std::uint8_t {
    Held,     ///< Cleared: it has no handle and no clock, and its pose shows under all else.
    Fading,   ///< Being covered by a later entry.
    Current,  ///< The last one that has begun.
    Queued,
  };

  struct Entry {
    std::uint64_t id = 0;
    int track = 0;
    Index clip = kNone;  ///< kNone for a fade-out.
    Phase phase = Phase::Queued;
    bool loop = false, reverse = false, additive = false;
    bool wholeClip = true;  ///< Whether `length` follows the clip's when it is reloaded.
    float alpha = 1;
    double timeScale = 1;
    double time = 0;
    /// A current entry's remaining wait; for a queued one, its predecessor's time at which it takes over.
    double delay = 0;
    double start = 0, length = 0;
    double mixTime = 0, mixDuration = 0;
    bool completed = false;

    [[nodiscard]] double clipTime() const;
    [[nodiscard]] bool fadedIn() const;
  };

  /// `self` leads to this object, for the handles.
  void attach(std::weak_ptr<Tracks> self) { self_ = std::move(self); }
  /// Changes the model, keeping the entries whose clips it has by name.
  void setModel(const Compiled& model);

  ClipEntry play(int track, Index clip, const TrackOptions& options);
  ClipEntry queue(int track, Index clip, const TrackOptions& options);
  void clear(int track);
  [[nodiscard]] ClipEntry current(int track) const;

  void setMix(Index from, Index to, double duration) { mixTimes.set(nameOf(from), nameOf(to), duration); }

  void advance(double dt);
  /// Lays the tracks over a pose.
  void apply(std::span<float> pose);
  [[nodiscard]] bool empty() const { return entries_.empty(); }

  /// Null if it is gone.
  [[nodiscard]] static Entry* find(const ClipEntry& handle);
  [[nodiscard]] static std::string_view nameOf(const ClipEntry& handle);

  track_logic::MixTimes<std::string, std::string_view> mixTimes;  ///< By name, which outlasts a change of model.
  track_logic::EventQueue<std::vector<ClipEvent>> events;

 private:
  [[nodiscard]] std::span<Entry> entriesOf(int track);
  [[nodiscard]] std::string_view nameOf(Index clip) const;
  [[nodiscard]] ClipEntry handleOf(const Entry& entry) const;
  [[nodiscard]] Entry makeEntry(int track, Index clip, const TrackOptions& options, const Entry* previous);
  void insert(const Entry& entry);
  /// The same, or into the backlog if the track has a queued entry already.
  void append(const Entry& entry);
  void announce(ClipEvent::Type type, const Entry& entry);
  void announceEnd(const Entry& entry);
  template <class Unwanted>
  void drop(std::span<Entry> among, Unwanted unwanted);
  void dropBacklog(int track);
  /// Moves the next of a track's backlog, if it has one, to the end of its entries.
  void refill(int track);
  void takeOver(Entry* previous, Entry& next);
  void advanceTrack(int track, double dt);
  void advanceEntry(Entry& entry, double dt);
  void dropCovered(std::span<Entry> among);
  void applyTrack(std::span<const Entry> entries, std::span<float> pose);

  const Compiled* model_ = nullptr;
  std::vector<Entry> entries_;  // By track, and within one in the order of Phase. A track has one queued at most.
  /// What is queued behind that one, by ascending id, so that a long queue costs an update nothing. None is empty.
  std::map<int, std::deque<Entry>> backlogs_;
  std::uint64_t lastId_ = 0;
  std::vector<float> scratch_;
  std::weak_ptr<Tracks> self_;
};

}  // namespace butai::model

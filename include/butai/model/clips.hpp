#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "butai/core/time.hpp"
#include "butai/rig/tracks.hpp"

namespace butai {

namespace model {
class Tracks;
}

/// One playing or queued clip of a model; what a TrackEntry is to a rig. It may be kept for ever: once the entry or
/// its model is gone, it converts to false, its setters do nothing and its getters give zeros.
class ClipEntry {
 public:
  ClipEntry() = default;

  [[nodiscard]] bool alive() const;
  explicit operator bool() const { return alive(); }
  friend bool operator==(const ClipEntry& a, const ClipEntry& b) {
    return a.id_ == b.id_ && !a.owner_.owner_before(b.owner_) && !b.owner_.owner_before(a.owner_);
  }

  [[nodiscard]] int track() const;
  /// The clip's name; empty for the entry of a fade-out.
  [[nodiscard]] std::string_view animation() const;
  /// The length of the part of the clip that plays.
  [[nodiscard]] Seconds duration() const;
  /// Whether it has played through once.
  [[nodiscard]] bool finished() const;

  [[nodiscard]] bool loop() const;
  ClipEntry& setLoop(bool loop);

  /// The time played so far, over all loops. To scrub, set it with a time scale of 0.
  [[nodiscard]] Seconds trackTime() const;
  ClipEntry& setTrackTime(Seconds time);
  /// The moment of the clip that shows, not mirrored by `reverse`.
  [[nodiscard]] Seconds animationTime() const;

  /// The speed, which is never below 0: play backwards with `reverse`.
  [[nodiscard]] double timeScale() const;
  ClipEntry& setTimeScale(double scale);
  [[nodiscard]] bool reverse() const;
  ClipEntry& setReverse(bool reverse);

  /// The weight against the tracks below.
  [[nodiscard]] float alpha() const;
  ClipEntry& setAlpha(float alpha);

 private:
  friend class model::Tracks;

  std::weak_ptr<model::Tracks> owner_;
  std::uint64_t id_ = 0;
};

/// Something that happened on a model's track.
struct ClipEvent {
  /// As for rigs. Clips have no User events.
  using Type = TrackEvent::Type;

  Type type = Type::Start;
  int track = 0;
  std::string_view animation;  ///< Lasts until the model's next update. Empty for the entry of a fade-out.
  ClipEntry entry;
};

}  // namespace butai

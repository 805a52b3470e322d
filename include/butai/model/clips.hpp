#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "butai/core/tracks.hpp"

namespace butai {

namespace model {
class Tracks;
}

/// One playing or queued clip of a model; what a TrackEntry is to a rig. It may be kept for ever: once the entry or
/// its model is gone, it converts to false, its setters do nothing and its getters give zeros.
class ClipEntry {
 public:
  ClipEntry() = default;

  /// False once it is gone.
  explicit operator bool() const;
  friend bool operator==(const ClipEntry& a, const ClipEntry& b) {
    return a.id_ == b.id_ && !a.owner_.owner_before(b.owner_) && !b.owner_.owner_before(a.owner_);
  }

  /// The number of the track that it plays on.
  [[nodiscard]] int track() const;
  /// The clip's name; empty for the entry of a fade-out.
  [[nodiscard]] std::string_view animation() const;
  /// The length of the part of the clip that plays.
  [[nodiscard]] Seconds duration() const;
  /// Whether it has played through once.
  [[nodiscard]] bool finished() const;

  /// Whether it repeats. Switched off, it plays the present pass to its end.
  [[nodiscard]] bool loop() const;
  const ClipEntry& setLoop(bool loop) const;

  /// The time played so far, over all loops. To scrub, set it with a time scale of 0.
  [[nodiscard]] Seconds trackTime() const;
  const ClipEntry& setTrackTime(Seconds time) const;
  /// The moment of the clip that shows, not mirrored by `reverse`.
  [[nodiscard]] Seconds animationTime() const;

  /// The speed, which is never below 0: play backwards with `reverse`.
  [[nodiscard]] double timeScale() const;
  const ClipEntry& setTimeScale(double scale) const;
  [[nodiscard]] bool reverse() const;
  const ClipEntry& setReverse(bool reverse) const;

  /// The weight against the tracks below.
  [[nodiscard]] float alpha() const;
  const ClipEntry& setAlpha(float alpha) const;

 private:
  friend class model::Tracks;

  std::weak_ptr<model::Tracks> owner_;
  std::uint64_t id_ = 0;
};

/// Something that happened on a model's track.
struct ClipEvent {
  /// As for rigs. Clips have no User events.
  using Type = TrackEventType;

  Type type = Type::Start;
  int track = 0;
  std::string_view animation = {};  ///< Lasts until the model's next update. Empty for the entry of a fade-out.
  ClipEntry entry = {};
};

}  // namespace butai

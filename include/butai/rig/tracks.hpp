#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "butai/core/tracks.hpp"
#include "butai/rig/rig.hpp"

namespace butai {

namespace rig {
struct PuppetState;
}

/// While an entry fades out, each of these goes on until the fade's progress reaches it. All are 0 by default.
struct TrackThresholds {
  float events = 0;
  float attachments = 0;
  float drawOrder = 0;
  /// Different in kind: the entry's attachment keys count only while its alpha is at least this.
  float attachmentAlpha = 0;
};

/// Whether event keys before an entry's loop start fire.
enum class EarlierEvents : std::uint8_t { Skip, Fire };

/// Shapes a crossfade: from linear progress, 0 to 1, to the share of the new animation.
using MixCurve = float (*)(float);

/// One playing or queued animation. It may be kept for ever: once the entry or its puppet is gone, it converts to
/// false, its setters do nothing and its getters give zeros. `Puppet::restore` can bring the entry back. Use it on the
/// thread that uses the puppet.
class TrackEntry {
 public:
  TrackEntry() = default;

  /// False once it is gone.
  explicit operator bool() const;
  friend bool operator==(const TrackEntry& a, const TrackEntry& b) {
    return a.index_ == b.index_ && a.generation_ == b.generation_ && !a.owner_.owner_before(b.owner_) &&
           !b.owner_.owner_before(a.owner_);
  }

  /// The number of the track that it plays on.
  [[nodiscard]] int track() const;
  /// The animation's name; empty for the entry of a fade to the setup pose.
  [[nodiscard]] std::string_view animation() const;
  /// Swaps the animation with no fade. The clock goes on, and the loop range becomes the whole animation.
  const TrackEntry& setAnimation(NameOrIndex animation) const;
  /// The entry that this one is fading in over, and the one queued after it.
  [[nodiscard]] TrackEntry mixingFrom() const;
  [[nodiscard]] TrackEntry next() const;
  /// Whether it has played through once.
  [[nodiscard]] bool finished() const;

  /// Whether it repeats.
  [[nodiscard]] bool loop() const;
  const TrackEntry& setLoop(bool loop) const;

  /// A current entry's remaining wait; for a queued one, its predecessor's track time at which it takes over.
  [[nodiscard]] Seconds delay() const;
  const TrackEntry& setDelay(Seconds delay) const;

  /// The time played so far, over all loops. To scrub, set it with a time scale of 0. Setting it later fires the keys
  /// that it jumps over, though not of whole loops; setting it earlier fires none.
  [[nodiscard]] Seconds trackTime() const;
  const TrackEntry& setTrackTime(Seconds time) const;

  /// The moment of the animation that shows, not mirrored by `reverse`. Setting it stays within the present loop and
  /// fires none of the events that it jumps over.
  [[nodiscard]] Seconds animationTime() const;
  const TrackEntry& setAnimationTime(Seconds time) const;

  /// The track time at which the entry is dropped; by default never.
  [[nodiscard]] Seconds trackEnd() const;
  const TrackEntry& setTrackEnd(Seconds time) const;

  /// The part of the animation that plays: `TrackOptions::start` and `end`.
  [[nodiscard]] Seconds loopStart() const;
  const TrackEntry& setLoopStart(Seconds time, EarlierEvents earlier = EarlierEvents::Skip) const;
  [[nodiscard]] Seconds loopEnd() const;
  const TrackEntry& setLoopEnd(Seconds time) const;
  /// The animation time up to which events have fired; -1 at first.
  [[nodiscard]] Seconds lastTime() const;
  const TrackEntry& setLastTime(Seconds time) const;

  /// A factor on its speed, beside the puppet's.
  [[nodiscard]] double timeScale() const;
  const TrackEntry& setTimeScale(double scale) const;

  /// The weight. Below 0 or above 1, the pose is extrapolated.
  [[nodiscard]] float alpha() const;
  const TrackEntry& setAlpha(float alpha) const;

  /// The length of the fade into this entry. Setting it does not move a queued entry's delay.
  [[nodiscard]] Seconds mixDuration() const;
  const TrackEntry& setMixDuration(Seconds duration) const;
  /// How far that fade has got.
  [[nodiscard]] Seconds mixTime() const;
  const TrackEntry& setMixTime(Seconds time) const;
  /// Null, the default, is linear.
  const TrackEntry& setMixCurve(MixCurve curve) const;

  /// Whether it plays backwards.
  [[nodiscard]] bool reverse() const;
  const TrackEntry& setReverse(bool reverse) const;

  /// Set this and `holdPrevious` before the entry's first update.
  [[nodiscard]] bool additive() const;
  const TrackEntry& setAdditive(bool additive) const;

  /// Keeps the previous entry at full weight while this one fades in. Spine 4.3 rigs do that by themselves.
  [[nodiscard]] bool holdPrevious() const;
  const TrackEntry& setHoldPrevious(bool hold) const;

  /// Mixes rotations as plain numbers, with no memory of which way they were turning.
  [[nodiscard]] bool shortestRotation() const;
  const TrackEntry& setShortestRotation(bool shortest) const;
  /// Makes the next update choose afresh which way each bone turns.
  const TrackEntry& resetRotationDirections() const;

  /// What goes on while it fades out.
  [[nodiscard]] TrackThresholds thresholds() const;
  const TrackEntry& setThresholds(const TrackThresholds& thresholds) const;

 private:
  friend struct rig::PuppetState;

  std::weak_ptr<rig::PuppetState> owner_;
  std::uint32_t index_ = 0;
  std::uint32_t generation_ = 0;
};

/// Something that happened on a track. Its texts last as long as the rig.
struct TrackEvent {
  /// What happened.
  using Type = TrackEventType;

  Type type = Type::Start;
  int track = 0;
  std::string_view animation = {};  ///< Empty for the entry of a fade to the setup pose.
  TrackEntry entry = {};

  // The rest is for User events.
  std::string_view name = {};
  Seconds time = 0;  ///< The key's time in its animation.
  int intValue = 0;
  float floatValue = 0;
  std::string_view stringValue = {};
  std::string_view audio = {};  ///< A sound's path, if the event names one.
  float volume = 1;
  float balance = 0;
};

}  // namespace butai

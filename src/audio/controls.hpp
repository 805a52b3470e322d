#pragma once

#include <array>
#include <atomic>
#include <cstdint>

/// How the game's thread steers the audio thread: it posts the state it wants, not commands, so that no queue can
/// overflow however often it changes its mind.
namespace butai::audio {

/// Hands the latest value from one thread to another. Neither ever waits.
template <class T>
class Mailbox {
 public:
  void post(const T& value) {
    values_[writing_] = value;
    writing_ = between_.exchange(writing_ | kFresh, std::memory_order_acq_rel) & ~kFresh;
  }

  const T& latest() {
    if ((between_.load(std::memory_order_relaxed) & kFresh) != 0) {
      reading_ = between_.exchange(reading_, std::memory_order_acq_rel) & ~kFresh;
    }
    return values_[reading_];
  }

 private:
  static constexpr unsigned kFresh = 4;

  std::array<T, 3> values_{};
  unsigned writing_ = 0;
  unsigned reading_ = 1;
  std::atomic<unsigned> between_ = 2;
};

/// A level as the game wants it. The last jump is kept beside the last glide, so that "set it to 0, then glide to 1"
/// means the same when the audio thread sees both at once.
struct Knob {
  float target = 1;
  std::int64_t frames = 0;
  std::uint64_t turns = 1;
  float jumpedTo = 1;
  std::uint64_t jumpTurn = 1;

  void turn(float value, std::int64_t overFrames = 0) {
    target = value;
    frames = overFrames;
    ++turns;
    if (overFrames > 0) return;
    jumpedTo = value;
    jumpTurn = turns;
  }
};

/// A level as it is heard, which follows a Knob.
class Ramp {
 public:
  /// A jump takes `jumpFrames`.
  void follow(const Knob& knob, std::int64_t jumpFrames) {
    if (knob.turns == turnsSeen_) return;
    const bool glides = knob.frames > 0;
    from_ = glides && knob.jumpTurn > turnsSeen_ ? knob.jumpedTo : value();
    to_ = knob.target;
    length_ = glides ? knob.frames : jumpFrames;
    done_ = 0;
    turnsSeen_ = knob.turns;
  }

  [[nodiscard]] bool moving() const { return done_ < length_; }
  [[nodiscard]] std::int64_t framesLeft() const { return length_ - done_; }
  [[nodiscard]] float value() const {
    return moving() ? from_ + ((to_ - from_) * (static_cast<float>(done_) / static_cast<float>(length_))) : to_;
  }

  /// The level for one frame.
  float next() {
    const float now = value();
    if (moving()) ++done_;
    return now;
  }

 private:
  float from_ = 1;
  float to_ = 1;
  std::int64_t length_ = 0;
  std::int64_t done_ = 0;
  std::uint64_t turnsSeen_ = 0;
};

struct VoiceControls {
  Knob volume, left, right;
  Knob presence;  ///< 0 or 1, for fading in and out. Once it is at 0 the voice ends, or waits if it is paused.
  float pitch = 1;
  bool stopping = false;
};

}  // namespace butai::audio

#pragma once

#include <array>
#include <atomic>
#include <cstdint>

/// How the game's thread steers the audio thread: it posts the state it wants, not commands, so that no queue can
/// overflow however often it changes its mind.
namespace butai::audio {

/// Hands the latest value from one thread to another. Neither ever waits.
template <class T>
class TripleBuffer {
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

/// A level as the game wants it. The last jump is kept beside the last ramp, so that "set it to 0, then ramp to 1"
/// means the same when the audio thread sees both at once.
struct LevelRequest {
  float target = 1;
  std::int64_t frames = 0;
  std::uint64_t changes = 1;
  float jumpedTo = 1;
  std::uint64_t jumpChange = 1;

  void set(float value, std::int64_t overFrames = 0) {
    target = value;
    frames = overFrames;
    ++changes;
    if (overFrames > 0) return;
    jumpedTo = value;
    jumpChange = changes;
  }
};

/// A level as it is heard, which follows a LevelRequest.
class Ramp {
 public:
  /// A jump takes `jumpFrames`. False if the levels to come are as they were, as when a game sets one in every frame.
  bool follow(const LevelRequest& request, std::int64_t jumpFrames) {
    if (request.changes == changesSeen_) return false;
    const bool wasThere = to_ == request.target && value() == to_;
    const bool ramps = request.frames > 0;
    from_ = ramps && request.jumpChange > changesSeen_ ? request.jumpedTo : value();
    to_ = request.target;
    length_ = ramps ? request.frames : jumpFrames;
    done_ = 0;
    changesSeen_ = request.changes;
    return !wasThere || from_ != to_;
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
  std::uint64_t changesSeen_ = 0;
};

struct VoiceControls {
  LevelRequest volume, left, right;
  LevelRequest presence;  ///< 0 or 1, for fading in and out. Once it is at 0 the voice ends, or waits if it is paused.
  float pitch = 1;
  bool stopping = false;
};

}  // namespace butai::audio

#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "audio/looped_timeline.hpp"
#include "audio/sound_data.hpp"
#include "butai/core/internal/threads.hpp"

namespace butai::audio {

/// Decodes a timeline ahead of a voice, into a ring that one thread fills while another reads without locking.
/// Positions are those of the timeline.
class Stream {
 public:
  static constexpr std::int64_t kRingFrames = std::int64_t{1} << 16U;

  Stream(std::shared_ptr<const SoundData> sound, const LoopedTimeline& timeline, std::int64_t start);
  ~Stream();

  /// Decodes up to `end`, or as far as the ring has room.
  void fill(std::int64_t end = LoopedTimeline::kEndless);

  [[nodiscard]] std::int64_t start() const { return start_; }
  /// Frames before this have been decoded.
  [[nodiscard]] std::int64_t filled() const { return filled_.load(std::memory_order_acquire); }
  /// The ring has no room for frames from this one on.
  [[nodiscard]] std::int64_t limit() const { return released_.load(std::memory_order_acquire) + kRingFrames; }
  /// Null unless decoding has stopped on an error.
  [[nodiscard]] const Error* error() const { return failed_.load(std::memory_order_acquire) ? &error_ : nullptr; }

  /// The interleaved frames from `at` to the ring's edge.
  [[nodiscard]] std::span<float> from(std::int64_t at) {
    return std::span(ring_).subspan(static_cast<std::size_t>(at % kRingFrames * sound_->channels));
  }
  /// Says that the reader is done with the frames before `at`.
  void release(std::int64_t at) { released_.store(std::max(at, start_), std::memory_order_release); }

 private:
  std::shared_ptr<const SoundData> sound_;
  LoopedTimeline timeline_;
  std::int64_t start_;
  std::unique_ptr<Decoder> decoder_;
  std::vector<float> ring_;
  std::atomic<std::int64_t> filled_;
  std::atomic<std::int64_t> released_;
  std::atomic<bool> failed_ = false;
  Error error_;
};

/// Keeps streams full for as long as someone else holds them: on a thread, so that music outlasts a stalled game, or
/// where there are none, from the frame.
class StreamFeeder {
 public:
  void add(const std::shared_ptr<Stream>& stream);
  /// Call it once a frame.
  void update();

 private:
  /// Decodes at most `frames` more of each.
  void feed(std::int64_t frames);

  std::mutex mutex_;
  std::vector<std::weak_ptr<Stream>> streams_;
  std::optional<PollingThread> thread_;
};

}  // namespace butai::audio

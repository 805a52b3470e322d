#include "audio/stream.hpp"

#include <chrono>

#include "audio/decoder.hpp"
#include "butai/core/internal/failure.hpp"

namespace butai::audio {

Stream::Stream(std::shared_ptr<const SoundData> sound, const LoopedTimeline& timeline, std::int64_t start)
    : sound_(std::move(sound)),
      timeline_(timeline),
      start_(start),
      ring_(static_cast<std::size_t>(kRingFrames * sound_->channels)),
      filled_(start),
      released_(start) {}

Stream::~Stream() = default;

void Stream::fill(std::int64_t end) {
  constexpr std::int64_t kStepFrames = 4096;  // The reader need not wait for a whole ring.
  if (error() != nullptr) return;
  end = std::min({end, timeline_.length(), limit()});
  const Result<> outcome = guarded(sound_->file, [&] {
    if (!decoder_) decoder_ = sound_->openDecoder(sound_->encoded);
    for (std::int64_t at = filled(); at < end;) {
      const LoopedTimeline::Run run = timeline_.runAt(at);
      const std::span<float> room = from(at);
      const std::int64_t count =
          std::min<std::int64_t>({run.count, end - at, std::ssize(room) / sound_->channels, kStepFrames});
      const std::span<float> wanted = room.first(static_cast<std::size_t>(count * sound_->channels));
      // Where an Ogg file overstates its length, the end that a seek finds is a little past the one that playing does.
      const std::int64_t read = decoder_->read(run.frame, wanted);
      if (read < count && sound_->frames - (run.frame + read) > Decoder::kLengthSlack) failCutOff();
      std::ranges::fill(wanted.subspan(static_cast<std::size_t>(read * sound_->channels)), 0.0F);
      at += count;
      filled_.store(at, std::memory_order_release);
    }
  });
  if (!outcome) {
    error_ = outcome.error();
    failed_.store(true, std::memory_order_release);
  }
}

void StreamFeeder::add(const std::shared_ptr<Stream>& stream) {
  const std::scoped_lock lock(mutex_);
  streams_.push_back(stream);
  // The audio thread may not signal, so the rings are polled. They hold over a second at usual rates.
  if (!thread_ && threadsAllowed())
    thread_.emplace(std::chrono::milliseconds(20), [this] { feed(Stream::kRingFrames); });
  if (thread_) thread_->wake();
}

void StreamFeeder::update() {
  // A quarter of a ring keeps ahead of the slowest frames, and spreads the first filling over several.
  if (!thread_) feed(Stream::kRingFrames / 4);
}

void StreamFeeder::feed(std::int64_t frames) {
  std::unique_lock lock(mutex_);
  // By index, because `add` may grow the list while the lock is let go.
  for (std::size_t next = 0; next < streams_.size();) {
    std::shared_ptr<Stream> stream = streams_[next++].lock();
    lock.unlock();
    if (stream) stream->fill(stream->filled() + frames);
    stream.reset();
    lock.lock();
  }
  std::erase_if(streams_, [](const std::weak_ptr<Stream>& stream) { return stream.expired(); });
}

}  // namespace butai::audio

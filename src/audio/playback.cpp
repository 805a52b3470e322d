#include "audio/playback.hpp"

#include <cmath>
#include <numbers>

namespace butai::audio {

void Playback::setUp(std::shared_ptr<const SoundData> sound, std::shared_ptr<Stream> stream,
                     const LoopedTimeline& timeline, std::int64_t start, Bus bus) {
  sound_ = std::move(sound);
  stream_ = std::move(stream);
  timeline_ = timeline;
  bus_ = bus;
  position_.store(start, std::memory_order_relaxed);
  progress_ = {.position = start};
  begun_.store(false, std::memory_order_relaxed);
}

void Playback::clear() {
  sound_.reset();
  stream_.reset();
  stopOrder = 0;
  state.store(State::Free, std::memory_order_relaxed);
}

bool Playback::followControls(const MixContext& context) {
  const VoiceControls& wanted = controls.latest();
  const std::int64_t jumpFrames = begun() ? context.jumpFrames : 0;
  bool changes = !begun() || progress_.pitch != wanted.pitch || progress_.stopping != wanted.stopping;
  begun_.store(true, std::memory_order_relaxed);
  changes |= progress_.volume.follow(wanted.volume, jumpFrames);
  changes |= progress_.left.follow(wanted.left, jumpFrames);
  changes |= progress_.right.follow(wanted.right, jumpFrames);
  changes |= progress_.presence.follow(wanted.presence, jumpFrames);
  progress_.pitch = wanted.pitch;
  progress_.leaving = wanted.presence.target == 0;
  progress_.stopping = wanted.stopping;
  return changes;
}

double Playback::speedAt(float pitch, const MixContext& context) const {
  return std::min(static_cast<double>(pitch) * sound_->sampleRate / context.sampleRate, 256.0);
}

bool Playback::reaches(const VoiceProgress& progress, const MixContext& context) const {
  const auto travel = static_cast<std::int64_t>(speedAt(progress.pitch, context) * kBlockFrames) + 2;
  return !stream_ || progress.position + travel + Resampler::kReach < stream_->limit();
}

bool Playback::mixInto(std::span<float> out, MixContext& context) {
  const bool goesOn = mixFrom(progress_, out, context);
  position_.store(progress_.position, std::memory_order_relaxed);
  return goesOn;
}

// A voice is a position on its timeline, in whole frames and a fixed-point fraction, so it never drifts. Each round
// gathers the frames that a stretch of output needs, resamples them, and adds them under the ramps. A stretch stops
// where the sound or a fade-out ends, so neither is overrun.
bool Playback::mixFrom(VoiceProgress& progress, std::span<float> out, MixContext& context) {
  const double speed = speedAt(progress.pitch, context);
  const auto step = static_cast<std::uint64_t>(std::llround(speed * static_cast<double>(Resampler::kOne)));
  const auto mostFrames = static_cast<std::int64_t>((MixContext::kSourceFrames - 2) / std::max(speed, 1.0));

  while (true) {
    const std::int64_t at = progress.position;
    if (at >= timeline_.length()) return false;
    if (progress.hasLeft()) return !progress.stopping;
    if (out.empty()) return true;

    std::int64_t count = std::min<std::int64_t>(std::ssize(out) / 2, mostFrames);
    if (progress.leaving) count = std::min(count, progress.presence.framesLeft());
    if (const std::int64_t rest = timeline_.length() - at; rest < MixContext::kSourceFrames) {
      const std::uint64_t distance = (static_cast<std::uint64_t>(rest) * Resampler::kOne) - progress.fraction;
      count = std::min(count, static_cast<std::int64_t>((distance + step - 1) / step));
    }
    const std::uint64_t travel = progress.fraction + (step * static_cast<std::uint64_t>(count));
    const std::int64_t next = at + static_cast<std::int64_t>(travel / Resampler::kOne);
    const std::int64_t end = next + Resampler::kReach + 1;

    if (stream_) {
      if (!context.realTime) stream_->fill(end);
      // A stream that has fallen behind is waited for, so that nothing is skipped.
      if (stream_->filled() < std::min(end, timeline_.length()))
        return !progress.stopping && stream_->error() == nullptr;
    }
    gather(at - Resampler::kReach, end, context);
    for (std::size_t channel = 0; channel < static_cast<std::size_t>(sound_->channels); ++channel) {
      context.resampler.read(&context.source[channel][Resampler::kReach], progress.fraction, step,
                             std::span(context.resampled[channel]).first(static_cast<std::size_t>(count)));
    }
    addResampled(progress, out.first(static_cast<std::size_t>(count * 2)), context);
    out = out.subspan(static_cast<std::size_t>(count * 2));
    progress.fraction = travel % Resampler::kOne;
    progress.position = next;
    if (stream_ && &progress == &progress_) stream_->release(next - Resampler::kReach);
  }
}

void Playback::gather(std::int64_t first, std::int64_t end, MixContext& context) {
  const std::int64_t channels = sound_->channels;
  float* left = context.source[0].data();
  float* right = context.source[1].data();
  std::fill_n(left, end - first, 0.0F);
  std::fill_n(right, end - first, 0.0F);

  end = std::min(end, timeline_.length());
  for (std::int64_t at = std::max(first, stream_ ? stream_->start() : 0); at < end;) {
    std::span<const float> samples;
    if (stream_) {
      samples = stream_->from(at);
    } else {
      const LoopedTimeline::Run run = timeline_.runAt(at);
      samples = {sound_->samples.data() + (run.frame * channels), static_cast<std::size_t>(run.count * channels)};
    }
    const float* in = samples.data();
    for (const auto stop = std::min<std::int64_t>(end, at + (std::ssize(samples) / channels)); at < stop; ++at) {
      left[at - first] = in[0];
      right[at - first] = in[channels - 1];
      in += channels;
    }
  }
}

void Playback::addResampled(VoiceProgress& progress, std::span<float> out, const MixContext& context) const {
  const auto& left = context.resampled[0];
  const auto& right = context.resampled[static_cast<std::size_t>(sound_->channels - 1)];
  for (std::size_t i = 0; i < out.size() / 2; ++i) {
    // A quarter of a sine keeps the power level while one voice fades into another.
    const float presence = progress.presence.next();
    const float gain = progress.volume.next() * (presence < 1 ? std::sin(presence * std::numbers::pi_v<float> / 2) : 1);
    out[2 * i] += left[i] * gain * progress.left.next();
    out[(2 * i) + 1] += right[i] * gain * progress.right.next();
  }
}

}  // namespace butai::audio

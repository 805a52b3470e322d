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
  fraction_ = 0;
  begun_.store(false, std::memory_order_relaxed);
  volume_ = left_ = right_ = presence_ = Ramp();
}

void Playback::clear() {
  sound_.reset();
  stream_.reset();
  stopOrder = 0;
  state.store(State::Free, std::memory_order_relaxed);
}

// A voice is a position on its timeline, in whole frames and a fixed-point fraction, so it never drifts. Each round
// gathers the frames that a stretch of output needs, resamples them, and adds them under the ramps. A stretch stops
// where the sound or a fade-out ends, so neither is overrun.
bool Playback::mixInto(std::span<float> out, MixContext& context) {
  const VoiceControls& wanted = controls.latest();
  const std::int64_t jumpFrames = begun() ? context.jumpFrames : 0;
  begun_.store(true, std::memory_order_relaxed);
  volume_.follow(wanted.volume, jumpFrames);
  left_.follow(wanted.left, jumpFrames);
  right_.follow(wanted.right, jumpFrames);
  presence_.follow(wanted.presence, jumpFrames);

  const double speed = std::min(static_cast<double>(wanted.pitch) * sound_->sampleRate / context.sampleRate, 256.0);
  const auto step = static_cast<std::uint64_t>(std::llround(speed * static_cast<double>(Resampler::kOne)));
  const auto mostFrames = static_cast<std::int64_t>((MixContext::kSourceFrames - 2) / std::max(speed, 1.0));
  const bool leaving = wanted.presence.target == 0;

  while (true) {
    const std::int64_t at = position();
    if (at >= timeline_.length()) return false;
    if (leaving && !presence_.moving()) return !wanted.stopping;
    if (out.empty()) return true;

    std::int64_t count = std::min<std::int64_t>(std::ssize(out) / 2, mostFrames);
    if (leaving) count = std::min(count, presence_.framesLeft());
    if (const std::int64_t rest = timeline_.length() - at; rest < MixContext::kSourceFrames) {
      const std::uint64_t distance = (static_cast<std::uint64_t>(rest) * Resampler::kOne) - fraction_;
      count = std::min(count, static_cast<std::int64_t>((distance + step - 1) / step));
    }
    const std::uint64_t travel = fraction_ + (step * static_cast<std::uint64_t>(count));
    const std::int64_t next = at + static_cast<std::int64_t>(travel / Resampler::kOne);
    const std::int64_t end = next + Resampler::kReach + 1;

    if (stream_) {
      if (!context.realTime) stream_->fill(end);
      // A stream that has fallen behind is waited for, so that nothing is skipped.
      if (stream_->filled() < std::min(end, timeline_.length())) return !wanted.stopping && stream_->error() == nullptr;
    }
    gather(at - Resampler::kReach, end, context);
    for (std::size_t channel = 0; channel < static_cast<std::size_t>(sound_->channels); ++channel) {
      context.resampler.read(&context.source[channel][Resampler::kReach], fraction_, step,
                             std::span(context.resampled[channel]).first(static_cast<std::size_t>(count)));
    }
    addResampled(out.first(static_cast<std::size_t>(count * 2)), context);
    out = out.subspan(static_cast<std::size_t>(count * 2));
    fraction_ = travel % Resampler::kOne;
    position_.store(next, std::memory_order_relaxed);
    if (stream_) stream_->release(next - Resampler::kReach);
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

void Playback::addResampled(std::span<float> out, const MixContext& context) {
  const auto& left = context.resampled[0];
  const auto& right = context.resampled[static_cast<std::size_t>(sound_->channels - 1)];
  for (std::size_t i = 0; i < out.size() / 2; ++i) {
    // A quarter of a sine keeps the power level while one voice fades into another.
    const float presence = presence_.next();
    const float gain = volume_.next() * (presence < 1 ? std::sin(presence * std::numbers::pi_v<float> / 2) : 1);
    out[2 * i] += left[i] * gain * left_.next();
    out[(2 * i) + 1] += right[i] * gain * right_.next();
  }
}

BusMixer::BusMixer(int sampleRate, bool realTime, std::size_t places)
    : playbacks(places), context_{.sampleRate = sampleRate, .realTime = realTime, .jumpFrames = sampleRate / 200} {}

void BusMixer::render(std::span<float> samples) {
  while (samples.size() >= 2) {
    const std::size_t count = std::min(samples.size() / 2, kBlockFrames) * 2;
    renderBlock(samples.first(count));
    samples = samples.subspan(count);
  }
  std::ranges::fill(samples, 0.0F);
}

// Voices add into their buses, and the buses into the output. A playback is held only while it is mixed, so the game's
// thread can end any other without waiting. No sample that leaves is past full scale or not finite.
void BusMixer::renderBlock(std::span<float> out) {
  const Volumes& wanted = volumes.latest();
  for (std::size_t i = 0; i < ramps_.size(); ++i) ramps_[i].follow(wanted[i], begun_ ? context_.jumpFrames : 0);
  ducked_.follow(ducking.latest(), begun_ ? context_.jumpFrames : 0);
  begun_ = true;

  for (auto& bus : buses_) std::fill_n(bus.begin(), out.size(), 0.0F);
  for (Playback& playback : playbacks) {
    if (!playback.take(Playback::State::Mixing)) continue;
    const bool goesOn =
        playback.mixInto(std::span(buses_[static_cast<std::size_t>(playback.bus())]).first(out.size()), context_);
    playback.state.store(goesOn ? Playback::State::Playing : Playback::State::Ended, std::memory_order_release);
  }

  // The limiter ducks at once under a peak, and is back to exactly 1 within half a second.
  const float recovery = 2 / static_cast<float>(context_.sampleRate);
  for (std::size_t i = 0; i < out.size(); i += 2) {
    const float master = ramps_.back().next();
    const float ducked = ducked_.next();
    float left = 0;
    float right = 0;
    for (std::size_t bus = 0; bus < kBuses; ++bus) {
      const float gain = ramps_[bus].next() * master * (bus == static_cast<std::size_t>(Bus::Music) ? ducked : 1);
      left += buses_[bus][i] * gain;
      right += buses_[bus][i + 1] * gain;
    }
    if (!std::isfinite(left + right)) left = right = 0;
    limiterGain_ = std::min(limiterGain_ + recovery, 1 / std::max({std::abs(left), std::abs(right), 1.0F}));
    out[i] = left * limiterGain_;
    out[i + 1] = right * limiterGain_;
  }
}

}  // namespace butai::audio

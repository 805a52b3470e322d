#include "audio/bus_mixer.hpp"

#include <algorithm>
#include <cmath>

namespace butai::audio {

void BusLevels::sum(const BusBlocks& buses, std::span<float> out) {
  for (std::size_t i = 0; i < out.size(); i += 2) {
    const float master = volumes.back().next();
    const float music = ducked.next();
    float left = 0;
    float right = 0;
    for (std::size_t bus = 0; bus < kBuses; ++bus) {
      const float gain = volumes[bus].next() * master * (bus == static_cast<std::size_t>(Bus::Music) ? music : 1);
      left += buses[bus][i] * gain;
      right += buses[bus][i + 1] * gain;
    }
    if (!std::isfinite(left + right)) left = right = 0;
    out[i] = left;
    out[i + 1] = right;
  }
}

void Limiter::apply(std::span<float> samples, int sampleRate) {
  const float recovery = 2 / static_cast<float>(sampleRate);
  for (std::size_t i = 0; i < samples.size(); i += 2) {
    gain = std::min(gain + recovery, 1 / std::max({std::abs(samples[i]), std::abs(samples[i + 1]), 1.0F}));
    samples[i] *= gain;
    samples[i + 1] *= gain;
  }
}

BusMixer::BusMixer(int sampleRate, bool realTime, std::size_t places)
    : playbacks(places), context_{.sampleRate = sampleRate, .realTime = realTime, .jumpFrames = sampleRate / 200} {}

void BusMixer::render(std::span<float> samples) {
  while (samples.size() >= 2) {
    const std::size_t count = std::min(samples.size() / 2, kBlockFrames) * 2;
    followVolumes();
    renderBlock(samples.first(count), true);
    samples = samples.subspan(count);
  }
  std::ranges::fill(samples, 0.0F);
}

void BusMixer::skip(std::size_t frames) {
  std::array<float, kBlockFrames * 2> unheard{};
  for (std::size_t done = 0; done < frames; done += kBlockFrames) {
    renderBlock(std::span(unheard).first(std::min(frames - done, kBlockFrames) * 2), false);
  }
}

bool BusMixer::followVolumes() {
  const std::int64_t jumpFrames = begun_ ? context_.jumpFrames : 0;
  const Volumes& wanted = volumes.latest();
  bool changes = levels_.ducked.follow(ducking.latest(), jumpFrames);
  for (std::size_t i = 0; i < wanted.size(); ++i) changes |= levels_.volumes[i].follow(wanted[i], jumpFrames);
  begun_ = true;
  return changes;
}

// Voices add into their buses, and the buses into the output. A playback is held only while it is mixed, so the game's
// thread can end any other without waiting.
void BusMixer::renderBlock(std::span<float> out, bool followsVoices) {
  for (auto& bus : buses_) std::fill_n(bus.begin(), out.size(), 0.0F);
  for (Playback& playback : playbacks) {
    if (!playback.take(Playback::State::Mixing)) continue;
    if (followsVoices) playback.followControls(context_);
    const std::span bus = std::span(buses_[static_cast<std::size_t>(playback.bus())]).first(out.size());
    const bool goesOn = !playback.begun() || playback.mixInto(bus, context_);
    playback.state.store(goesOn ? Playback::State::Playing : Playback::State::Ended, std::memory_order_release);
  }
  levels_.sum(buses_, out);
  limiter_.apply(out, context_.sampleRate);
}

}  // namespace butai::audio

#include "butai/audio/internal/mix_ahead.hpp"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "audio/voice_manager.hpp"

namespace butai::audio {
namespace {

// In seconds of sound.
constexpr double kLeastAhead = 1;     ///< A layer with less is topped up,
constexpr double kMostAhead = 1.25;   ///< to this.
constexpr double kMusicStep = 0.75;   ///< The most that one update mixes.
constexpr double kSteeredStep = 0.4;  ///< The same while the game changes the music in every frame.
constexpr double kEffectsStep = 0.5;  ///< The same for one effect. More share it, so that a busy scene costs no more.
constexpr double kShortestStep = 0.06;

constexpr std::size_t kOverlapSamples = 2 * MixAhead::kOverlap;
static_assert(MixAhead::kOverlap <= kBlockFrames, "a layer fades out within its last, silent block");

void dropFrames(std::vector<float>& samples, std::size_t frames) {
  samples.erase(samples.begin(), samples.begin() + static_cast<std::ptrdiff_t>(std::min(2 * frames, samples.size())));
}

/// A copy of a part of the mixer, which has run ahead of it.
struct Forecast {
  MixAhead::Layer layer;
  std::vector<std::optional<VoiceProgress>> voices = {};  ///< By playback.
  BusLevels levels = {};
  Limiter limiter = {};
  std::vector<float> queued = std::vector<float>(kOverlapSamples);  ///< From the overlap before the present.
  bool isOver = true;                                               ///< Only silence follows.
  bool isVoid = true;
  bool hasRunOut = true;

  [[nodiscard]] std::size_t frames() const { return (queued.size() - kOverlapSamples) / 2; }
  [[nodiscard]] bool takes(Bus bus) const { return (bus == Bus::Effects) == (layer == MixAhead::Layer::Effects); }
  [[nodiscard]] std::size_t voiceCount() const {
    return static_cast<std::size_t>(std::ranges::count_if(voices, [](const auto& each) { return each.has_value(); }));
  }

  void pass(std::size_t played) {
    if (!isOver && played > frames()) isVoid = hasRunOut = true;
    dropFrames(queued, played);
    queued.resize(std::max(queued.size(), kOverlapSamples));
  }
};

}  // namespace

// The mixer itself stays at the present, so what the game asks of a voice is never ahead of what is heard, and nothing
// has to be wound back. The limiter acts on the sum, so the second layer is all that the full mix has beyond the first.
class MixAhead::Impl {
 public:
  Impl(BusMixer& mixer, std::function<void(const Piece&)> queue) : mixer_(&mixer), queue_(std::move(queue)) {}

  void update(std::size_t played) {
    // With nothing queued, no voice has been heard to move.
    if (music_.isVoid) played = 0;
    const std::size_t kept = music_.isOver ? std::min(played, framesIn(10)) : std::min(played, music_.frames());
    mixer_->skip(kept);
    music_.pass(played);
    effects_.pass(played);
    dropFrames(unlimitedMusic_, played);

    followChanges();
    const bool isSteered = std::exchange(musicWasVoid_, music_.isVoid) && music_.isVoid;
    if (music_.isVoid) {
      restart(music_);
      unlimitedMusic_.clear();
      effects_.isVoid = true;
    }
    if (effects_.isVoid) restart(effects_);

    extend(music_, framesIn(isSteered ? kSteeredStep : kMusicStep), framesIn(kMostAhead));
    // However many effects there are, they outlast a few frames like the last.
    const std::size_t least = std::clamp(3 * played, framesIn(kShortestStep), framesIn(kEffectsStep));
    const std::size_t share = framesIn(kEffectsStep) / std::max<std::size_t>(effects_.voiceCount(), 1);
    extend(effects_, std::max(least, share), music_.isOver ? framesIn(kMostAhead) : music_.frames());
  }

 private:
  [[nodiscard]] std::size_t framesIn(double seconds) const {
    return static_cast<std::size_t>(seconds * mixer_->context().sampleRate);
  }

  void followChanges() {
    if (mixer_->followVolumes()) music_.isVoid = true;
    for (std::size_t i = 0; i < mixer_->playbacks.size(); ++i) {
      Playback& playback = mixer_->playbacks[i];
      if (playback.state != Playback::State::Playing || !playback.followControls(mixer_->context())) continue;
      for (Forecast* forecast : {&music_, &effects_}) {
        // A new voice may have taken the place of one in the other layer.
        forecast->isVoid = forecast->isVoid || forecast->takes(playback.bus()) || forecast->voices[i].has_value();
      }
    }
  }

  void restart(Forecast& forecast) const {
    forecast.voices.clear();
    for (const Playback& playback : mixer_->playbacks) {
      const bool plays = playback.state == Playback::State::Playing && forecast.takes(playback.bus());
      forecast.voices.push_back(plays ? std::optional(playback.progress()) : std::nullopt);
    }
    forecast.levels = mixer_->levels();
    forecast.limiter = mixer_->limiter();
    forecast.queued.resize(kOverlapSamples);
    forecast.isOver = forecast.isVoid = false;
  }

  void extend(Forecast& forecast, std::size_t step, std::size_t limit) {
    const std::size_t start = forecast.frames();
    if (start >= framesIn(kLeastAhead)) return;
    limit = std::min(limit, start + step);
    while (!forecast.isOver && forecast.frames() + kBlockFrames <= limit &&
           (forecast.frames() < framesIn(kShortestStep) || streamsReach(forecast))) {
      mixBlock(forecast);
    }
    if (forecast.frames() == start) return;
    if (std::exchange(forecast.hasRunOut, false)) {
      // There is nothing to cross from, and a step up from silence would click.
      for (std::size_t i = 0; i < kOverlapSamples; ++i) forecast.queued[i] = forecast.queued[kOverlapSamples + (i % 2)];
    }
    queue_({forecast.layer, start, std::span(forecast.queued).subspan(2 * start)});
  }

  [[nodiscard]] bool streamsReach(const Forecast& forecast) const {
    for (std::size_t i = 0; i < forecast.voices.size(); ++i) {
      const std::optional<VoiceProgress>& voice = forecast.voices[i];
      if (voice && !mixer_->playbacks[i].reaches(*voice, mixer_->context())) return false;
    }
    return true;
  }

  /// Fills `buses_`. False if no voice is left to do so.
  bool mixVoices(Forecast& forecast) {
    bool any = false;
    buses_ = {};
    for (std::size_t i = 0; i < forecast.voices.size(); ++i) {
      std::optional<VoiceProgress>& voice = forecast.voices[i];
      if (!voice) continue;
      Playback& playback = mixer_->playbacks[i];
      const bool sounds = playback.state == Playback::State::Playing && !voice->hasLeft();
      any = any || sounds;
      if (!sounds || !playback.mixFrom(*voice, buses_[static_cast<std::size_t>(playback.bus())], mixer_->context())) {
        voice.reset();
      }
    }
    return any;
  }

  void mixBlock(Forecast& forecast) {
    const bool isMusic = &forecast == &music_;
    const bool wasLimiting = forecast.limiter.gain < 1;
    const bool sounds = mixVoices(forecast);
    forecast.isOver = !sounds && (isMusic || !wasLimiting);

    const std::size_t at = 2 * forecast.frames();
    forecast.queued.resize(forecast.queued.size() + (2 * kBlockFrames));
    const std::span<float> out = std::span(forecast.queued).last(2 * kBlockFrames);
    if (forecast.isOver) return;
    forecast.levels.sum(buses_, out);
    if (isMusic) unlimitedMusic_.insert(unlimitedMusic_.end(), out.begin(), out.end());
    const std::size_t shared =
        isMusic || at >= unlimitedMusic_.size() ? 0 : std::min(unlimitedMusic_.size() - at, out.size());
    for (std::size_t i = 0; i < shared; ++i) out[i] += unlimitedMusic_[at + i];
    forecast.limiter.apply(out, mixer_->context().sampleRate);
    for (std::size_t i = 0; i < shared; ++i) out[i] -= music_.queued[kOverlapSamples + at + i];
  }

  BusMixer* mixer_;
  std::function<void(const Piece&)> queue_;
  Forecast music_{Layer::MusicAndSpeech};
  Forecast effects_{Layer::Effects};
  std::vector<float> unlimitedMusic_;  ///< From the present.
  BusBlocks buses_{};
  bool musicWasVoid_ = false;  ///< At the last update.
};

MixAhead::MixAhead(Mixer& mixer, std::function<void(const Piece&)> queue)
    : impl_(std::make_unique<Impl>(mixer.manager_->busMixer(), std::move(queue))) {}

MixAhead::~MixAhead() = default;

void MixAhead::update(std::size_t playedFrames) { impl_->update(playedFrames); }

}  // namespace butai::audio

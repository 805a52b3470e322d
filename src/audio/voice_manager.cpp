#include "audio/voice_manager.hpp"

#include <cmath>
#include <numbers>
#include <tuple>

namespace butai::audio {
namespace {

constexpr Seconds kJump = 0.005;
constexpr double kLongestTime = 1e9;
/// How far music and speech may go past `maxVoices`, so that they need not stop a loop.
constexpr int kSpareVoices = 16;

/// The order in which voices give way to a new one.
enum class Priority : std::uint8_t { Effect, LoopingEffect, Speech, LoopingSpeech, Music };

Priority priorityOf(const VoiceOptions& options) {
  if (options.bus == Bus::Music) return Priority::Music;
  if (options.bus == Bus::Speech) return options.loop ? Priority::LoopingSpeech : Priority::Speech;
  return options.loop ? Priority::LoopingEffect : Priority::Effect;
}

bool endsByItself(const VoiceOptions& options) { return !options.loop && options.bus != Bus::Music; }

double timeLeft(const VoiceRecord& record) {
  const Playback& playback = *record.playback;
  return static_cast<double>(playback.timeline().length() - playback.position()) / playback.sound()->sampleRate /
         record.controls.pitch;
}

/// Like std::clamp, but NaN gives `fallback`.
template <class T>
T within(T value, T low, T high, T fallback) {
  return std::isnan(value) ? fallback : std::clamp(value, low, high);
}

float checkedVolume(float volume) { return within(volume, 0.0F, 1000.0F, 0.0F); }

MixerOptions checked(MixerOptions options) {
  options.sampleRate = std::clamp(options.sampleRate, 1000, 768'000);
  options.maxVoices = std::clamp(options.maxVoices, 1, 4096);
  return options;
}

}  // namespace

// Twice as many playbacks as voices, since each voice may have one before it that is fading out.
VoiceManager::VoiceManager(MixerOptions options)
    : options_(checked(std::move(options))),
      busMixer_(options_.sampleRate, options_.realTime,
                static_cast<std::size_t>(options_.maxVoices + kSpareVoices) * 2) {
  for (int i = 0; i < options_.maxVoices + kSpareVoices; ++i) records_.add();
  records_.forEach([this](Id id, const VoiceRecord&) { records_.remove(id); });
}

Voice VoiceManager::play(const Sound& sound, const VoiceOptions& options, const VoiceGroup* group) {
  if (sound.frames() == 0 || (!options.loop && options.times < 1) || !makeRoom(options.bus)) return {};
  VoiceRecord record{.options = options, .group = group, .order = ++started_};
  setVolume(record, options.volume, 0);
  setPan(record, options.pan, 0);
  setPitch(record, options.pitch);
  record.controls.presence.set(0);
  const bool unheard = isFastForwarding_ && endsByItself(options);
  if (!unheard) record.controls.presence.set(1, framesIn(options.fadeIn));
  if (!launch(record, SoundData::of(sound))) return {};
  if (unheard) record.unheardFor = timeLeft(record);

  Voice voice;
  voice.manager_ = weak_from_this();
  const Id id = records_.add(record);
  voice.index_ = id.index;
  voice.generation_ = id.generation;
  return voice;
}

Voice VoiceManager::playMusic(const Sound& sound, const MusicOptions& options, const VoiceGroup* group) {
  VoiceRecord* present = find({music_.index_, music_.generation_});
  if (!options.restart && present != nullptr && present->playback->sound() == SoundData::of(sound)) {
    present->group = group;
    setPaused(*present, false);
    if (present->controls.volume.target != options.volume) setVolume(*present, options.volume, options.crossfade);
    present->post();
    return music_;
  }
  music_.stop(options.crossfade);
  music_ = play(sound,
                {.volume = options.volume,
                 .loop = options.loop,
                 .times = options.times,
                 .loopPoints = options.loopPoints,
                 .fadeIn = options.crossfade,
                 .time = options.time,
                 .bus = Bus::Music},
                group);
  return music_;
}

void VoiceManager::stop(Id id, Seconds fade) {
  VoiceRecord* record = records_.find(id);
  if (record == nullptr) return;
  release(*record, fade);
  records_.remove(id);
}

void VoiceManager::release(VoiceRecord& record, Seconds fade) {
  if (record.controls.presence.target > 0) record.controls.presence.set(0, framesIn(fade));
  record.controls.stopping = true;
  record.post();
  record.playback->stopOrder = ++stopped_;
}

void VoiceManager::restart(Id id, std::shared_ptr<const SoundData> sound, Seconds position) {
  reclaim();
  VoiceRecord* record = find(id);
  if (record == nullptr) return;
  VoiceRecord fresh = *record;
  const Playback& old = *record->playback;
  if (!fresh.options.loop) fresh.options.times -= static_cast<int>(old.timeline().repeatsBy(old.position()));
  fresh.options.time = position;
  for (LevelRequest* request : {&fresh.controls.volume, &fresh.controls.left, &fresh.controls.right})
    request->set(request->target);
  if (fresh.controls.presence.target > 0) {
    fresh.controls.presence.set(0);
    fresh.controls.presence.set(1, framesIn(kJump));
  }
  if (!launch(fresh, std::move(sound))) return;

  release(*record, 0);
  *record = fresh;
}

void VoiceManager::setDucking(const Ducking& ducking) {
  ducking_ = ducking;
  ducking_.volume = within(ducking.volume, 0.0F, 1.0F, 1.0F);
}

void VoiceManager::duckMusic() {
  bool speaks = false;
  forEach([&](Id, const VoiceRecord& record) {
    speaks |= record.options.bus == Bus::Speech && record.controls.presence.target > 0;
  });
  // A player who has turned the voices off keeps the music.
  const float wanted = speaks && busVolume(static_cast<std::size_t>(Bus::Speech)) > 0 ? ducking_.volume : 1;
  if (wanted == ducked_.target) return;
  ducked_.set(wanted, framesIn(wanted < ducked_.target ? ducking_.attack : ducking_.release));
  busMixer_.ducking.post(ducked_);
}

void VoiceManager::fastForward(Seconds elapsed) {
  constexpr double kRounding = 1e-9;
  isFastForwarding_ = true;
  forEach([&](Id id, VoiceRecord& record) {
    if (!record.unheardFor && endsByItself(record.options) && record.controls.presence.target > 0) {
      record.unheardFor = timeLeft(record);
      setPaused(record, true);
      record.post();
    }
    if (record.unheardFor) *record.unheardFor -= elapsed;
    if (record.unheardFor && *record.unheardFor < kRounding) stop(id, 0);
  });
}

void VoiceManager::endFastForward() {
  if (!std::exchange(isFastForwarding_, false)) return;
  forEach([&](Id id, const VoiceRecord& record) {
    if (record.unheardFor) stop(id, 0);
  });
}

void VoiceManager::update() {
  feeder_.update();
  reclaim();
  duckMusic();
  for (const Error& error : std::exchange(errors_, {})) {
    if (options_.onWarning) options_.onWarning(error);
  }
}

VoiceRecord* VoiceManager::find(Id id) {
  VoiceRecord* record = records_.find(id);
  return record != nullptr && !record->ended() ? record : nullptr;
}

void VoiceManager::setVolume(VoiceRecord& record, float volume, Seconds over) const {
  record.controls.volume.set(checkedVolume(volume), framesIn(over));
}

void VoiceManager::setPan(VoiceRecord& record, float pan, Seconds over) const {
  const auto side = [](float away) { return std::sin((1 - std::max(away, 0.0F)) * std::numbers::pi_v<float> / 2); };
  pan = within(pan, -1.0F, 1.0F, 0.0F);
  record.controls.left.set(side(pan), framesIn(over));
  record.controls.right.set(side(-pan), framesIn(over));
}

void VoiceManager::setPitch(VoiceRecord& record, float pitch) {
  record.controls.pitch = within(pitch, 1.0F / 64, 16.0F, 1.0F);
}

void VoiceManager::setPaused(VoiceRecord& record, bool paused) {
  if (paused != (record.controls.presence.target == 0)) record.controls.presence.set(paused ? 0.0F : 1.0F);
}

Seconds VoiceManager::position(const VoiceRecord& record) {
  const Playback& playback = *record.playback;
  return static_cast<double>(playback.timeline().runAt(playback.position()).frame) / playback.sound()->sampleRate;
}

void VoiceManager::setBusVolume(std::size_t index, float volume, Seconds over) {
  volumes_[index].set(checkedVolume(volume), framesIn(over));
  busMixer_.volumes.post(volumes_);
}

std::int64_t VoiceManager::framesIn(Seconds time) const {
  return std::llround(within<double>(time, 0, kLongestTime, 0) * options_.sampleRate);
}

void VoiceManager::reclaim() {
  for (Playback& playback : busMixer_.playbacks) {
    if (playback.state.load(std::memory_order_acquire) != Playback::State::Ended) continue;
    records_.forEach([&](Id id, const VoiceRecord& record) {
      if (record.playback == &playback) records_.remove(id);
    });
    recycle(playback);
  }
}

void VoiceManager::recycle(Playback& ended) {
  if (const Stream* stream = ended.stream(); stream != nullptr && stream->error() != nullptr) {
    errors_.push_back(*stream->error());
  }
  ended.clear();
}

bool VoiceManager::makeRoom(Bus bus) {
  reclaim();
  const auto playing = static_cast<int>(records_.size());
  if (playing < options_.maxVoices) return true;
  const Id music{music_.index_, music_.generation_};
  Id first;
  std::pair least(Priority::Music, UINT64_MAX);
  records_.forEach([&](Id id, const VoiceRecord& record) {
    const std::pair rank(priorityOf(record.options), record.order);
    if (id == music || rank > least) return;
    first = id;
    least = rank;
  });
  if (least.first != Priority::Effect) {
    if (bus == Bus::Effects) return false;
    if (playing < options_.maxVoices + kSpareVoices) return true;
  }
  stop(first, 0);
  return true;
}

Playback* VoiceManager::freePlayback(Bus bus) {
  using State = Playback::State;
  // What nobody has heard yet goes first, so a burst of voices within a frame cuts nothing short.
  const auto loss = [](const Playback& each) {
    return std::tuple(each.begun(), each.bus() != Bus::Effects, each.stopOrder);
  };
  for (bool triesAgain = true; triesAgain;) {
    Playback* fading = nullptr;
    for (Playback& each : busMixer_.playbacks) {
      const State state = each.state.load(std::memory_order_acquire);
      if (state == State::Ended && each.stopOrder > 0) recycle(each);
      if (each.state.load(std::memory_order_relaxed) == State::Free) return &each;
      if (each.stopOrder == 0 || state != State::Playing) continue;
      if (bus == Bus::Effects && each.bus() != Bus::Effects && each.begun()) continue;
      if (fading == nullptr || loss(each) < loss(*fading)) fading = &each;
    }
    if (fading != nullptr && fading->take(State::Ended)) {
      recycle(*fading);
      return fading;
    }
    // At least half of the playbacks are no voice's, and the audio thread holds only one at a time.
    triesAgain = fading != nullptr || bus != Bus::Effects;
  }
  return nullptr;
}

bool VoiceManager::launch(VoiceRecord& record, std::shared_ptr<const SoundData> sound) {
  Playback* place = freePlayback(record.options.bus);
  if (place == nullptr) return false;

  const VoiceOptions& options = record.options;
  LoopedTimeline timeline{.frames = sound->frames,
                          .loop = fitted(options.loopPoints.value_or(sound->loop), sound->frames)};
  const std::int64_t mostRepeats = sound->frames == 0 ? 0 : LoopedTimeline::kEndless / timeline.loopLength();
  timeline.repeats = options.loop ? mostRepeats : std::min<std::int64_t>(options.times - 1, mostRepeats);
  const std::int64_t start = std::llround(within<double>(options.time, 0, kLongestTime, 0) * sound->sampleRate);

  std::shared_ptr<Stream> stream;
  if (sound->streamed()) {
    stream = std::make_shared<Stream>(sound, timeline, start);
    // Enough to begin on time, in step with other voices that are started now.
    stream->fill(start + (sound->sampleRate / 10));
    if (options_.realTime) feeder_.add(stream);
  }
  place->setUp(std::move(sound), std::move(stream), timeline, start, options.bus);
  record.playback = place;
  record.post();
  place->state.store(Playback::State::Playing, std::memory_order_release);
  return true;
}

}  // namespace butai::audio

#include "butai/audio/mixer.hpp"

#include "audio/voice_manager.hpp"

namespace butai {
namespace {

using audio::VoiceManager;
using audio::VoiceRecord;

/// The record of a playing voice, or null. The manager outlives the call, as only its own thread can destroy it.
VoiceRecord* recordOf(const std::weak_ptr<VoiceManager>& weak, VoiceManager::Id id) {
  const std::shared_ptr<VoiceManager> manager = weak.lock();
  return manager ? manager->find(id) : nullptr;
}

template <class Change>
void steer(const std::weak_ptr<VoiceManager>& manager, VoiceManager::Id id, Change&& change) {
  if (VoiceRecord* record = recordOf(manager, id)) {
    change(*manager.lock(), *record);
    record->post();
  }
}

}  // namespace

bool Voice::playing() const { return recordOf(manager_, {index_, generation_}) != nullptr; }

void Voice::stop(Seconds fade) const {
  if (const auto manager = manager_.lock()) manager->stop({index_, generation_}, fade);
}

bool Voice::paused() const {
  const VoiceRecord* record = recordOf(manager_, {index_, generation_});
  return record != nullptr && record->controls.presence.target == 0;
}

void Voice::setPaused(bool paused) const {
  steer(manager_, {index_, generation_},
        [&](VoiceManager&, VoiceRecord& record) { VoiceManager::setPaused(record, paused); });
}

float Voice::volume() const {
  const VoiceRecord* record = recordOf(manager_, {index_, generation_});
  return record != nullptr ? record->controls.volume.target : 0;
}

void Voice::setVolume(float volume, Seconds over) const {
  steer(manager_, {index_, generation_},
        [&](VoiceManager& manager, VoiceRecord& record) { manager.setVolume(record, volume, over); });
}

void Voice::setPan(float pan, Seconds over) const {
  steer(manager_, {index_, generation_},
        [&](VoiceManager& manager, VoiceRecord& record) { manager.setPan(record, pan, over); });
}

void Voice::setPitch(float pitch) const {
  steer(manager_, {index_, generation_},
        [&](VoiceManager&, VoiceRecord& record) { VoiceManager::setPitch(record, pitch); });
}

Seconds Voice::time() const {
  const VoiceRecord* record = recordOf(manager_, {index_, generation_});
  return record != nullptr ? VoiceManager::position(*record) : Seconds();
}

void Voice::setTime(Seconds time) const {
  if (const VoiceRecord* record = recordOf(manager_, {index_, generation_})) {
    manager_.lock()->restart({index_, generation_}, record->playback->sound(), time);
  }
}

Mixer::Mixer(MixerOptions options) : manager_(std::make_shared<VoiceManager>(std::move(options))) {}
Mixer::~Mixer() = default;

Voice Mixer::play(const Sound& sound, const VoiceOptions& options) { return manager_->play(sound, options, nullptr); }

Voice Mixer::playMusic(const Sound& sound, const MusicOptions& options) {
  return manager_->playMusic(sound, options, nullptr);
}

Voice Mixer::music() const { return manager_->music(); }

void Mixer::stopAll(Seconds fade) {
  manager_->forEach([&](VoiceManager::Id id, const VoiceRecord&) { manager_->stop(id, fade); });
}

void Mixer::replace(const Sound& old, const Sound& fresh) {
  manager_->forEach([&](VoiceManager::Id id, const VoiceRecord& record) {
    if (record.playback->sound() != audio::SoundData::of(old)) return;
    manager_->restart(id, audio::SoundData::of(fresh), VoiceManager::position(record));
  });
}

float Mixer::volume() const { return manager_->busVolume(audio::kBuses); }
void Mixer::setVolume(float volume, Seconds over) { manager_->setBusVolume(audio::kBuses, volume, over); }
float Mixer::volume(Bus bus) const { return manager_->busVolume(static_cast<std::size_t>(bus)); }

void Mixer::setVolume(Bus bus, float volume, Seconds over) {
  manager_->setBusVolume(static_cast<std::size_t>(bus), volume, over);
}

void Mixer::setDucking(const Ducking& ducking) { manager_->setDucking(ducking); }
void Mixer::fastForward(Seconds elapsed) { manager_->fastForward(elapsed); }
void Mixer::endFastForward() { manager_->endFastForward(); }

int Mixer::sampleRate() const { return manager_->sampleRate(); }

int Mixer::playingCount() const {
  int count = 0;
  manager_->forEach([&](VoiceManager::Id, const VoiceRecord&) { ++count; });
  return count;
}

void Mixer::update() { manager_->update(); }
void Mixer::render(std::span<float> samples) { manager_->busMixer().render(samples); }

VoiceGroup::VoiceGroup(Mixer& mixer) : manager_(mixer.manager_) {}
VoiceGroup::~VoiceGroup() { stopAll(); }

Voice VoiceGroup::play(const Sound& sound, const VoiceOptions& options) {
  const auto manager = manager_.lock();
  return manager ? manager->play(sound, options, this) : Voice();
}

Voice VoiceGroup::playMusic(const Sound& sound, const MusicOptions& options) {
  const auto manager = manager_.lock();
  return manager ? manager->playMusic(sound, options, this) : Voice();
}

void VoiceGroup::stopAll(Seconds fade) {
  const auto manager = manager_.lock();
  if (!manager) return;
  manager->forEach([&](VoiceManager::Id id, const VoiceRecord& record) {
    if (record.group == this) manager->stop(id, fade);
  });
}

void VoiceGroup::setPaused(bool paused) {
  const auto manager = manager_.lock();
  if (!manager) return;
  manager->forEach([&](VoiceManager::Id, VoiceRecord& record) {
    if (record.group != this) return;
    VoiceManager::setPaused(record, paused);
    record.post();
  });
}

}  // namespace butai

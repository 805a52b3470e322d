#include "butai/audio/mixer.hpp"

#include "audio/desk.hpp"

namespace butai {
namespace {

using audio::Desk;
using audio::VoiceRecord;

/// The record of a playing voice, or null. The desk outlives the call, as only its own thread can destroy it.
VoiceRecord* recordOf(const std::weak_ptr<Desk>& weak, Desk::Id id) {
  const std::shared_ptr<Desk> desk = weak.lock();
  return desk ? desk->find(id) : nullptr;
}

template <class Change>
void steer(const std::weak_ptr<Desk>& desk, Desk::Id id, Change&& change) {
  if (VoiceRecord* record = recordOf(desk, id)) {
    change(*desk.lock(), *record);
    record->post();
  }
}

}  // namespace

bool Voice::playing() const { return recordOf(desk_, {index_, generation_}) != nullptr; }

void Voice::stop(Seconds fade) const {
  if (const auto desk = desk_.lock()) desk->stop({index_, generation_}, fade);
}

bool Voice::paused() const {
  const VoiceRecord* record = recordOf(desk_, {index_, generation_});
  return record != nullptr && record->controls.presence.target == 0;
}

void Voice::setPaused(bool paused) const {
  steer(desk_, {index_, generation_}, [&](Desk&, VoiceRecord& record) { Desk::setPaused(record, paused); });
}

float Voice::volume() const {
  const VoiceRecord* record = recordOf(desk_, {index_, generation_});
  return record != nullptr ? record->controls.volume.target : 0;
}

void Voice::setVolume(float volume, Seconds over) const {
  steer(desk_, {index_, generation_}, [&](Desk& desk, VoiceRecord& record) { desk.setVolume(record, volume, over); });
}

void Voice::setPan(float pan, Seconds over) const {
  steer(desk_, {index_, generation_}, [&](Desk& desk, VoiceRecord& record) { desk.setPan(record, pan, over); });
}

void Voice::setPitch(float pitch) const {
  steer(desk_, {index_, generation_}, [&](Desk&, VoiceRecord& record) { Desk::setPitch(record, pitch); });
}

Seconds Voice::time() const {
  const VoiceRecord* record = recordOf(desk_, {index_, generation_});
  return record != nullptr ? Desk::position(*record) : Seconds();
}

void Voice::setTime(Seconds time) const {
  if (const VoiceRecord* record = recordOf(desk_, {index_, generation_})) {
    desk_.lock()->restart({index_, generation_}, record->playback->sound(), time);
  }
}

Mixer::Mixer(MixerOptions options) : desk_(std::make_shared<Desk>(std::move(options))) {}
Mixer::~Mixer() = default;

Voice Mixer::play(const Sound& sound, const VoiceOptions& options) { return desk_->play(sound, options, nullptr); }

Voice Mixer::playMusic(const Sound& sound, const MusicOptions& options) {
  return desk_->playMusic(sound, options, nullptr);
}

Voice Mixer::music() const { return desk_->music(); }

void Mixer::stopAll(Seconds fade) {
  desk_->forEach([&](Desk::Id id, const VoiceRecord&) { desk_->stop(id, fade); });
}

void Mixer::replace(const Sound& old, const Sound& fresh) {
  desk_->forEach([&](Desk::Id id, const VoiceRecord& record) {
    if (record.playback->sound() != audio::SoundData::of(old)) return;
    desk_->restart(id, audio::SoundData::of(fresh), Desk::position(record));
  });
}

float Mixer::volume() const { return desk_->busVolume(audio::kBuses); }
void Mixer::setVolume(float volume, Seconds over) { desk_->setBusVolume(audio::kBuses, volume, over); }
float Mixer::volume(Bus bus) const { return desk_->busVolume(static_cast<std::size_t>(bus)); }

void Mixer::setVolume(Bus bus, float volume, Seconds over) {
  desk_->setBusVolume(static_cast<std::size_t>(bus), volume, over);
}

int Mixer::sampleRate() const { return desk_->sampleRate(); }

int Mixer::playingCount() const {
  int count = 0;
  desk_->forEach([&](Desk::Id, const VoiceRecord&) { ++count; });
  return count;
}

void Mixer::update() { desk_->update(); }
void Mixer::render(std::span<float> samples) { desk_->renderer().render(samples); }

VoiceGroup::VoiceGroup(Mixer& mixer) : desk_(mixer.desk_) {}
VoiceGroup::~VoiceGroup() { stopAll(); }

Voice VoiceGroup::play(const Sound& sound, const VoiceOptions& options) {
  const auto desk = desk_.lock();
  return desk ? desk->play(sound, options, this) : Voice();
}

Voice VoiceGroup::playMusic(const Sound& sound, const MusicOptions& options) {
  const auto desk = desk_.lock();
  return desk ? desk->playMusic(sound, options, this) : Voice();
}

void VoiceGroup::stopAll(Seconds fade) {
  const auto desk = desk_.lock();
  if (!desk) return;
  desk->forEach([&](Desk::Id id, const VoiceRecord& record) {
    if (record.group == this) desk->stop(id, fade);
  });
}

void VoiceGroup::setPaused(bool paused) {
  const auto desk = desk_.lock();
  if (!desk) return;
  desk->forEach([&](Desk::Id, VoiceRecord& record) {
    if (record.group != this) return;
    Desk::setPaused(record, paused);
    record.post();
  });
}

}  // namespace butai

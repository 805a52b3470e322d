#include <algorithm>
#include <cmath>
#include <map>

#include "butai/core/path.hpp"
#include "butai/scene/audio.hpp"
#include "butai/scene/character.hpp"

namespace butai {
namespace {

/// How far the actions' clock and a track's may be apart, in seconds.
constexpr double kCueSlack = 1e-5;

/// Spine gives an event's sound relative to the project's audio folder, which the export does not carry along.
std::string eventSoundName(const Assets& assets, const Rig& rig, std::string_view audio) {
  const std::string folder = path::folder(rig.path());
  for (const std::string_view below : {"", "audio", "../audio"}) {
    std::string name = path::join(path::join(folder, below), audio);
    if (assets.files().exists(assets.resolve(name))) return name;
  }
  return std::string(audio);
}

}  // namespace

struct Character::EventAudio {
  const Asset<Sound>& sound(const Character& character, std::string_view audio) {
    if (rigPath != character.rig().path()) {
      rigPath = character.rig().path();
      sounds.clear();
    }
    if (const auto found = sounds.find(audio); found != sounds.end()) return found->second;
    Assets& assets = character.scene().assets();
    return sounds[std::string(audio)] = assets.get<Sound>(eventSoundName(assets, character.rig(), audio));
  }

  std::optional<EventAudioOptions> options;
  std::string rigPath;
  std::map<std::string, Asset<Sound>, std::less<>> sounds;
};

Result<Seconds> Character::startAnimation(const AnimationCue& cue) {
  beforeUpdate();
  // It plays up to the cue's own moment first, so that a long frame skips neither an animation nor its events.
  double ahead = std::max(cue.delay - std::exchange(playedAhead_, cue.delay), 0.0);
  const TrackEntry before = current(cue.track);
  const double speed = before.timeScale() * puppet_.timeScale();
  const double toEnd = speed > 0 ? (before.loopEnd() - before.loopStart() - before.trackTime()) / speed : -1;
  const bool endsNow = !before.loop() && std::abs(toEnd - ahead) < kCueSlack;
  if (endsNow) ahead = std::max(toEnd + (kCueSlack / 100), 0.0);
  if (ahead > 0) {
    puppet_.update(ahead);
    afterUpdate();
  }
  if (!alive() || !asset_) return Seconds(0);
  return rig().findAnimation(cue.name).map([&](std::size_t index) {
    TrackOptions options{.mix = cue.mix, .timeScale = cue.speed};
    if (endsNow && !cue.mix && before.animation() == cue.name) options.mix = 0;  // A repeat joins as a loop does.
    const TrackEntry entry = play(cue.track, index, options);
    cued_.set(cue, entry);
    return detail::timeToPlay(entry.loopEnd(), puppet_.timeScale());
  });
}

void Character::setAnimationSpeed(int track, double speed) { cued_.onTrack(track).setTimeScale(speed); }

std::optional<Seconds> Character::animationTimeLeft(const AnimationCue& cue) const {
  const TrackEntry entry = cued_.of(cue);
  if (!entry) return std::nullopt;
  const double rest = entry.loopEnd() - entry.loopStart() - entry.trackTime();
  return playedAhead_ + detail::timeToPlay(rest, entry.timeScale() * puppet_.timeScale());
}

void Character::playEventAudio(const std::optional<EventAudioOptions>& options) {
  if (!alive()) return;
  if (!eventAudio_) {
    eventAudio_ = std::make_shared<EventAudio>();
    onEvent([this](const TrackEvent& event) {
      const std::optional<EventAudioOptions>& wanted = eventAudio_->options;
      if (!wanted || event.type != TrackEvent::Type::User || event.audio.empty()) return;
      scene().system<Audio>().play(eventAudio_->sound(*this, event.audio),
                                   {.volume = event.volume * wanted->volume, .pan = event.balance, .bus = wanted->bus});
    });
  }
  eventAudio_->options = options;
  // Loading them now spares the frame of the first footstep.
  for (const EventInfo& event : rig().events()) {
    if (options && !event.audio.empty()) eventAudio_->sound(*this, event.audio);
  }
}

}  // namespace butai

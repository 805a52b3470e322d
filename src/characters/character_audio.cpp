// The sounds that a Character's events name.

#include <map>

#include "butai/core/path.hpp"
#include "butai/scene/audio.hpp"
#include "butai/scene/character.hpp"

namespace butai {
namespace {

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

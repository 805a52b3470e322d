#include "butai/scene/audio.hpp"

#include <algorithm>

namespace butai {

Result<Sound> AssetLoader<Sound>::load(Loading& loading, const Options& options) {
  Options watched = options;
  watched.files = &loading.files();
  return Sound::load(loading.path(), watched);
}

Audio::Audio(Assets& assets, Mixer& mixer) : assets_(&assets), mixer_(&mixer), appAudio_(this), voices_(mixer) {}

Audio::Audio(Scene& scene) : assets_(&scene.assets()), appAudio_(scene.services().audio) {
  if (appAudio_ != nullptr) voices_.emplace(*appAudio_->mixer_);
}

Voice Audio::play(const AssetArg<Sound>& sound, const VoiceOptions& options) {
  const Asset<Sound> asset = sound.get(*assets_);
  return asset && voices_ ? follow(asset, voices_->play(*asset, options), false) : Voice();
}

Voice Audio::playMusic(const AssetArg<Sound>& sound, const MusicOptions& options) {
  const Asset<Sound> asset = sound.get(*assets_);
  return asset && voices_ ? follow(asset, voices_->playMusic(*asset, options), true) : Voice();
}

void Audio::setMenuSounds(const MenuSounds& sounds) {
  if (appAudio_ == nullptr) return;
  appAudio_->menuSounds_ = {sounds.move.get(*assets_), sounds.accept.get(*assets_), sounds.cancel.get(*assets_)};
  appAudio_->menuVolume_ = sounds.volume;
}

Voice Audio::playMenuSound(MenuSound sound) {
  if (appAudio_ == nullptr) return {};
  // Not through `play`, which would link the decoders into every game that has a button.
  const Asset<Sound>& asset = appAudio_->menuSounds_.at(static_cast<std::size_t>(sound));
  if (!asset || !appAudio_->voices_) return {};
  return follow(asset, appAudio_->voices_->play(*asset, {.volume = appAudio_->menuVolume_}), false);
}

Voice Audio::follow(const Asset<Sound>& asset, const Voice& voice, bool isMusic) {
  // Earlier music that plays on is this very voice, which was not restarted.
  const auto isKept = [](const Playing& each) { return each.isMusic && each.voice.playing(); };
  if (isMusic && std::ranges::any_of(appAudio_->playing_, isKept)) return voice;
  appAudio_->playing_.push_back({asset, *asset, voice, isMusic});
  return voice;
}

void Audio::stopAll(Seconds fade) {
  if (voices_) voices_->stopAll(fade);
}

void Audio::setPaused(bool paused) {
  if (voices_) voices_->setPaused(paused);
}

void Audio::update(Seconds /*elapsed*/) {
  std::erase_if(playing_, [](const Playing& each) { return !each.voice.playing(); });
  for (Playing& each : playing_) {
    if (*each.asset != each.heard) mixer_->replace(std::exchange(each.heard, *each.asset), *each.asset);
  }
}

Action playSound(AssetArg<Sound> sound, const VoiceOptions& options) {
  return call([kept = std::move(sound), options](Node& node) { node.scene().system<Audio>().play(kept, options); });
}

template AssetRequest asset<Sound>(std::string_view name);

}  // namespace butai

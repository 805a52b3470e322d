#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "butai/audio/mixer.hpp"
#include "butai/scene/scene.hpp"

namespace butai {

/// Loads any file that `Sound::load` reads.
template <>
struct AssetLoader<Sound> {
  using Options = SoundOptions;
  static Result<Sound> load(Loading& loading, const Options& options = {});
};
extern template AssetRequest asset<Sound>(std::string_view name);

/// What every screen of widgets plays when the player moves the focus or a value, accepts, and cancels.
struct MenuSounds {
  AssetArg<Sound> move = {};
  AssetArg<Sound> accept = {};
  AssetArg<Sound> cancel = {};
  float volume = 1;
};

/// One of those.
enum class MenuSound : std::uint8_t { Move, Accept, Cancel };

/// Plays sounds by name, and stops them when it ends. `Stage::audio` ends with its stage, and `App::audio` lasts
/// through all of them. A sound that is missing is a warning, and a voice that is not playing.
class Audio final : public System {
 public:
  /// For `Services::audio`. Both must outlive it.
  Audio(Assets& assets, Mixer& mixer);
  /// For `Scene::system`. It is silent if the scene's services have no audio.
  explicit Audio(Scene& scene);

  /// Starts a voice.
  Voice play(const AssetArg<Sound>& sound, const VoiceOptions& options = {});
  /// Takes the place of the music that was playing, whoever started that.
  Voice playMusic(const AssetArg<Sound>& sound, const MusicOptions& options = {});

  /// For the whole game, whichever Audio is given them. They play on when their stage ends.
  void setMenuSounds(const MenuSounds& sounds);
  Voice playMenuSound(MenuSound sound);

  /// These apply to the voices that this has started so far.
  void stopAll(Seconds fade = 0);
  void setPaused(bool paused);

  /// Has voices go on with the new version of a file that was saved. App calls it.
  void update(Seconds elapsed) override;

 private:
  struct Playing {
    Asset<Sound> asset;
    Sound heard;
    Voice voice;
    bool isMusic;
  };

  Voice follow(const Asset<Sound>& asset, const Voice& voice, bool isMusic);

  Assets* assets_;
  Mixer* mixer_ = nullptr;
  Audio* appAudio_ = nullptr;  ///< It follows reloads for all, since a paused stage is not updated.
  std::optional<VoiceGroup> voices_;
  std::vector<Playing> playing_;
  std::array<Asset<Sound>, 3> menuSounds_;  ///< By MenuSound.
  float menuVolume_ = 1;
};

/// An action that starts a sound on the node's stage, and takes no time.
[[nodiscard]] Action playSound(AssetArg<Sound> sound, const VoiceOptions& options = {});

}  // namespace butai

#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "butai/audio/sound.hpp"

namespace butai {

namespace audio {
class MixAhead;
class VoiceManager;
}  // namespace audio

/// A family of voices with a volume of its own, as on a game's settings screen.
enum class Bus : std::uint8_t { Effects, Music, Speech };

/// How a sound plays.
struct VoiceOptions {
  float volume = 1;                           ///< A factor on the samples.
  float pan = 0;                              ///< From -1, left alone, to 1, right alone.
  float pitch = 1;                            ///< A factor on the speed: 2 is an octave up.
  bool loop = false;                          ///< Repeats for ever.
  int times = 1;                              ///< How often it is heard, unless `loop` is set.
  std::optional<LoopPoints> loopPoints = {};  ///< By default, the sound's own.
  Seconds fadeIn = 0;
  Seconds time = 0;  ///< Where in the sound to begin.
  Bus bus = Bus::Effects;
};

/// How music plays. Unlike a sound, it loops by default.
struct MusicOptions {
  float volume = 1;
  bool loop = true;
  int times = 1;                              ///< How often it is heard, unless `loop` is set.
  std::optional<LoopPoints> loopPoints = {};  ///< By default, the sound's own.
  Seconds crossfade = 0;                      ///< How long this takes to come in, and the music before it to go.
  Seconds time = 0;                           ///< Where in the sound to begin.
  /// If false and this sound is the music already, it plays on and takes only the volume.
  bool restart = true;
};

/// How the music gives way while a voice on the speech bus is heard.
struct Ducking {
  float volume = 0.3F;    ///< A factor on the music's bus. 1 is no ducking.
  Seconds attack = 0.15;  ///< How long it takes to go down,
  Seconds release = 0.6;  ///< and to come back.
};

/// Names one playing of a sound. Dropping it does not stop the sound. Once that has ended, or the mixer is gone,
/// every call is harmless. Sudden changes are spread over 5 ms, so that they do not click.
class Voice {
 public:
  Voice() = default;

  /// False once it has ended or has been told to stop. A paused voice counts as playing.
  [[nodiscard]] bool playing() const;
  explicit operator bool() const { return playing(); }
  void stop(Seconds fade = 0) const;

  /// A paused voice keeps its place.
  [[nodiscard]] bool paused() const;
  void setPaused(bool paused) const;

  /// The volume last asked for, even while it is gliding there.
  [[nodiscard]] float volume() const;
  void setVolume(float volume, Seconds over = 0) const;
  void setPan(float pan, Seconds over = 0) const;
  void setPitch(float pitch) const;

  /// How far into the sound the mixer has come.
  [[nodiscard]] Seconds time() const;
  void setTime(Seconds time) const;

 private:
  friend class audio::VoiceManager;

  std::weak_ptr<audio::VoiceManager> manager_;
  std::uint32_t index_ = 0;
  std::uint32_t generation_ = 0;
};

/// How a Mixer is set up.
struct MixerOptions {
  int sampleRate = 48'000;
  /// How many voices play at once. One more takes the place of the oldest effect that does not loop. With none to take,
  /// an effect does not play, and music and speech go past the limit.
  int maxVoices = 64;
  /// True when a sound device calls `render`: a thread then decodes streamed sounds ahead of it. Otherwise `render`
  /// decodes them itself, so that the same calls give the same samples however fast they come.
  bool realTime = false;
  /// Told, during `update`, of a streamed sound that turned out to be damaged. That voice ends.
  std::function<void(const Error&)> onWarning = {};
};

/// Mixes voices into stereo samples, and needs no device. One thread may call `render` while one other thread does
/// everything else, with the mixer and with its voices.
class Mixer {
 public:
  /// With every volume at 1.
  explicit Mixer(MixerOptions options = {});
  ~Mixer();
  Mixer(const Mixer&) = delete;
  Mixer& operator=(const Mixer&) = delete;

  /// Starts a voice. It allocates nothing unless the sound is streamed.
  Voice play(const Sound& sound, const VoiceOptions& options = {});
  /// Starts a voice on the music bus in place of the one that this last started.
  Voice playMusic(const Sound& sound, const MusicOptions& options = {});
  /// The voice that `playMusic` last started.
  [[nodiscard]] Voice music() const;

  /// Ends every voice, music too.
  void stopAll(Seconds fade = 0);
  /// Makes the voices of `old` go on with `fresh` from where they are.
  void replace(const Sound& old, const Sound& fresh);

  /// The master volume, and that of a bus. A change fades over the time given.
  [[nodiscard]] float volume() const;
  void setVolume(float volume, Seconds over = 0);
  [[nodiscard]] float volume(Bus bus) const;
  void setVolume(Bus bus, float volume, Seconds over = 0);

  /// Has speech lower the music. At first it does not.
  void setDucking(const Ducking& ducking = {});

  /// Lets time pass unheard for the voices that end by themselves, apart from music. From the first call they are
  /// silent, as are new ones, and `endFastForward` stops those that are left. App does this while a script is skipped.
  void fastForward(Seconds elapsed);
  void endFastForward();

  /// The rate of what `render` gives, and how many voices are playing.
  [[nodiscard]] int sampleRate() const;
  [[nodiscard]] int playingCount() const;

  /// Lets go of the sounds that have ended, which `render` may not do, and ducks the music. Call it about once a frame.
  void update();

  /// Fills a buffer with the next frames, left and right interleaved, limited to full scale. In real time it never
  /// allocates, frees or locks.
  void render(std::span<float> samples);

 private:
  friend class VoiceGroup;
  friend class audio::MixAhead;

  std::shared_ptr<audio::VoiceManager> manager_;
};

/// Starts voices that stop when the group is destroyed. It may outlive its mixer.
class VoiceGroup {
 public:
  /// Its voices play on this mixer.
  explicit VoiceGroup(Mixer& mixer);
  ~VoiceGroup();
  VoiceGroup(const VoiceGroup&) = delete;
  VoiceGroup& operator=(const VoiceGroup&) = delete;

  /// As on Mixer.
  Voice play(const Sound& sound, const VoiceOptions& options = {});
  Voice playMusic(const Sound& sound, const MusicOptions& options = {});

  /// Ends each voice that the group has now.
  void stopAll(Seconds fade = 0);
  /// Pauses or resumes each voice that the group has now.
  void setPaused(bool paused);

 private:
  std::weak_ptr<audio::VoiceManager> manager_;
};

}  // namespace butai

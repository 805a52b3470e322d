#pragma once

#include "audio/bus_mixer.hpp"
#include "butai/audio/mixer.hpp"
#include "butai/core/internal/pool.hpp"

namespace butai::audio {

/// A voice that the game can still steer. One that was told to stop has no record, and fades out by itself.
struct VoiceRecord {
  Playback* playback = nullptr;
  VoiceControls controls;
  VoiceOptions options;
  const VoiceGroup* group = nullptr;
  std::uint64_t order = 0;
  std::optional<double> unheardFor = {};  ///< In a fast-forward, the time to its end.

  void post() const { playback->controls.post(controls); }
  [[nodiscard]] bool ended() const { return playback->state.load(std::memory_order_acquire) == Playback::State::Ended; }
};

/// The game thread's half of the mixer: it hands out playbacks, steers them and takes them back.
class VoiceManager : public std::enable_shared_from_this<VoiceManager> {
 public:
  using Id = Handle<VoiceRecord>;

  explicit VoiceManager(MixerOptions options);

  Voice play(const Sound& sound, const VoiceOptions& options, const VoiceGroup* group);
  Voice playMusic(const Sound& sound, const MusicOptions& options, const VoiceGroup* group);
  void stop(Id id, Seconds fade);
  /// Goes on with `sound` from `position`, under the same handle and with the repeats that were left.
  void restart(Id id, std::shared_ptr<const SoundData> sound, Seconds position);
  void update();
  void setDucking(const Ducking& ducking);
  void fastForward(Seconds elapsed);
  void endFastForward();

  /// Null once the voice has ended or was told to stop.
  [[nodiscard]] VoiceRecord* find(Id id);

  /// Calls `visit(id, record)` for each voice that is playing. It may stop voices.
  template <class Visit>
  void forEach(Visit&& visit) {
    records_.forEach([&](Id id, VoiceRecord& record) {
      if (!record.ended()) visit(id, record);
    });
  }

  void setVolume(VoiceRecord& record, float volume, Seconds over) const;
  void setPan(VoiceRecord& record, float pan, Seconds over) const;
  static void setPitch(VoiceRecord& record, float pitch);
  static void setPaused(VoiceRecord& record, bool paused);
  [[nodiscard]] static Seconds position(const VoiceRecord& record);

  /// `index` is a bus, or kBuses for the master.
  void setBusVolume(std::size_t index, float volume, Seconds over);
  [[nodiscard]] float busVolume(std::size_t index) const { return volumes_[index].target; }

  [[nodiscard]] int sampleRate() const { return options_.sampleRate; }
  [[nodiscard]] const Voice& music() const { return music_; }
  [[nodiscard]] BusMixer& busMixer() { return busMixer_; }

 private:
  [[nodiscard]] std::int64_t framesIn(Seconds time) const;
  /// Tells a record's playback to fade out and end.
  void release(VoiceRecord& record, Seconds fade);
  void duckMusic();
  void reclaim();
  void recycle(Playback& ended);
  /// Stops a voice if a new one on `bus` needs its place. False if the new one cannot play.
  bool makeRoom(Bus bus);
  /// A playback for a voice on `bus`, if need be one whose fade is cut short. Only an effect may get none.
  Playback* freePlayback(Bus bus);
  /// Gives the record a playback and sets it going. False if there is none.
  bool launch(VoiceRecord& record, std::shared_ptr<const SoundData> sound);

  MixerOptions options_;
  BusMixer busMixer_;
  BusMixer::Volumes volumes_;
  Pool<VoiceRecord> records_;
  std::uint64_t started_ = 0;
  std::uint64_t stopped_ = 0;
  Voice music_;
  Ducking ducking_{.volume = 1};
  LevelRequest ducked_;
  bool isFastForwarding_ = false;
  std::vector<Error> errors_;
  StreamFeeder feeder_;
};

}  // namespace butai::audio

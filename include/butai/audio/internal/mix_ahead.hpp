#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "butai/audio/mixer.hpp"

namespace butai::audio {

/// Feeds a device that plays from a queue, where the mixer has no thread of its own. It queues what will be heard if
/// the game changes nothing, a second ahead, and replaces that when the game does. So a stalled game is not heard to
/// stall, and yet a change is heard at once.
///
/// The device adds two layers. Effects change far more often than music and speech, which are then left as they are.
class MixAhead {
 public:
  enum class Layer : std::uint8_t { MusicAndSpeech, Effects };

  /// The frames with which a piece repeats what comes before it, for a crossfade.
  static constexpr std::size_t kOverlap = 256;

  struct Piece {
    Layer layer;
    /// In frames from the present, past the overlap. At 0 it replaces all that the layer has queued from then on.
    std::size_t start;
    std::span<const float> samples;  ///< Interleaved stereo. They last for the call.
  };

  /// The mixer must outlive it, not be in real time, and have no other caller of `render` meanwhile.
  MixAhead(Mixer& mixer, std::function<void(const Piece&)> queue);
  ~MixAhead();
  MixAhead(const MixAhead&) = delete;
  MixAhead& operator=(const MixAhead&) = delete;

  /// Moves the present on by what the device has played, takes the game's changes from there, and queues what is due.
  /// If the music has run out meanwhile, it goes on from where it stopped.
  void update(std::size_t playedFrames);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace butai::audio

#pragma once

#include <algorithm>
#include <utility>

#include "butai/scene/node.hpp"

namespace butai {

/// The driver behind `animate` for Character, Model and Flipbook.
///
/// Actions run before nodes, so an animation that starts in the middle of a frame first has its node play up to that
/// moment, and the node's own update plays only the rest. A long frame thus skips no animation and no event.
class AnimatedNode : public Node, public Animated {
 public:
  /// The speed of its animations. 0 pauses them.
  [[nodiscard]] virtual double timeScale() const = 0;

 protected:
  using Node::Node;

  /// How far an animation that does not loop has got.
  struct PlayProgress {
    std::string_view animation;
    double left;          ///< In its own time.
    double speed;         ///< Apart from the node's.
    std::uint64_t cueId;  ///< 0 unless `playOnce` began it.
  };

  /// Takes in a file that has been loaded or saved since the last call.
  virtual void followAsset() = 0;
  /// Plays a part of a frame, and calls the handlers.
  virtual void advanceAnimations(Seconds elapsed) = 0;
  /// Starts a cue's animation now. While the file is missing it does nothing, and `animate` takes no time.
  virtual Result<> playOnce(const AnimationCue& cue) = 0;
  [[nodiscard]] virtual std::optional<PlayProgress> progressOn(int track) const = 0;

  [[nodiscard]] bool playedPartOfFrame() const { return playedInFrame_ > 0; }
  /// What the node's own update is left to play. It must ask once in each frame.
  [[nodiscard]] Seconds takeRestOfFrame(Seconds elapsed) {
    return (std::max)(elapsed - std::exchange(playedInFrame_, 0), 0.0);
  }

  Result<Seconds> startAnimation(const AnimationCue& cue) override;
  [[nodiscard]] std::optional<Seconds> animationTimeLeft(const AnimationCue& cue) const override;

 private:
  double playedInFrame_ = 0;
};

}  // namespace butai

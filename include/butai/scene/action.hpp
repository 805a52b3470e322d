#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "butai/core/color.hpp"
#include "butai/core/error.hpp"
#include "butai/core/math.hpp"
#include "butai/core/time.hpp"
#include "butai/scene/easing.hpp"

namespace butai {

class Node;

namespace actions {
struct OpacityWatch;
struct Plan;
struct Run;
}  // namespace actions

/// Something for a node to do over time, which `Node::run` starts. It is an immutable value: any number of nodes may
/// run one, as often as they like. The result is the same however time is cut into frames.
class Action {
 public:
  /// Does nothing, and takes no time.
  Action() = default;

 private:
  friend struct actions::Plan;

  std::shared_ptr<actions::Plan> plan_;
};

/// Names one running of an action. Dropping it stops nothing, and once the action is over every call is harmless.
class ActionHandle {
 public:
  ActionHandle() = default;

  /// False once it has ended or was cancelled, or its node is removed.
  [[nodiscard]] bool running() const;
  explicit operator bool() const { return running(); }
  /// Stops it where it is. Only a blink is taken back.
  void cancel() const;

  /// A factor on its time, from 0, which pauses it, to 1000.
  [[nodiscard]] double timeScale() const;
  void setTimeScale(double scale) const;

 private:
  friend class Node;

  std::weak_ptr<actions::Run> run_;
};

// Changes to the node. Each starts from the value that the node has when its turn comes. A "by" adds to whatever else
// changes that value, and `scaleBy` multiplies it. A "to" takes over from an earlier "to". The 2D forms leave the third
// part alone.

/// Move it in a straight line, in its parent's space.
[[nodiscard]] Action moveTo(Vec2 position, Seconds duration);
[[nodiscard]] Action moveTo(Vec3 position, Seconds duration);
[[nodiscard]] Action moveBy(Vec2 offset, Seconds duration);
[[nodiscard]] Action moveBy(Vec3 offset, Seconds duration);

/// Turns the shorter way round.
[[nodiscard]] Action rotateTo(float degrees, Seconds duration);
[[nodiscard]] Action rotateTo(Vec3 degrees, Seconds duration);
[[nodiscard]] Action rotateBy(float degrees, Seconds duration);
[[nodiscard]] Action rotateBy(Vec3 degrees, Seconds duration);

/// One number scales all three axes.
[[nodiscard]] Action scaleTo(float scale, Seconds duration);
[[nodiscard]] Action scaleTo(Vec2 scale, Seconds duration);
[[nodiscard]] Action scaleTo(Vec3 scale, Seconds duration);
[[nodiscard]] Action scaleBy(float factor, Seconds duration);
[[nodiscard]] Action scaleBy(Vec2 factor, Seconds duration);
[[nodiscard]] Action scaleBy(Vec3 factor, Seconds duration);

/// Lean it, as `Node::setSkew` does.
[[nodiscard]] Action skewTo(Vec2 degrees, Seconds duration);
[[nodiscard]] Action skewBy(Vec2 degrees, Seconds duration);

/// Change its opacity, and its colour.
[[nodiscard]] Action fadeTo(float opacity, Seconds duration);
[[nodiscard]] inline Action fadeIn(Seconds duration) { return fadeTo(1, duration); }
[[nodiscard]] inline Action fadeOut(Seconds duration) { return fadeTo(0, duration); }
[[nodiscard]] Action tintTo(Color color, Seconds duration);

/// The shape of a blink.
struct BlinkOptions {
  int times = 1;     ///< How many pulses share the duration.
  float lowest = 0;  ///< The share of the opacity that is left at the bottom of a pulse.
};
/// Lowers the opacity and brings it back, smoothly, to whatever a fade or the game has made it meanwhile.
[[nodiscard]] Action blink(Seconds duration, const BlinkOptions& options = {});

/// Turns all that it draws to a colour, which then fades. On a stage's root it fills the screen.
[[nodiscard]] Action flash(Seconds duration, Color color = {});
/// Changes the radius of its Blur, which is 0 if it has none.
[[nodiscard]] Action blurTo(float radius, Seconds duration);

// Changes to anything else.

/// Gives `apply` the progress, from 0 to 1, at least once a frame.
[[nodiscard]] Action tween(Seconds duration, std::function<void(double)> apply);

/// Gives `apply` the values between two numbers, vectors or colours.
template <class T, std::invocable<T> Apply>
[[nodiscard]] Action tween(T from, std::type_identity_t<T> to, Seconds duration, Apply apply) {
  return tween(duration, [from, to, apply = std::move(apply)](double progress) mutable {
    const auto between = [progress]<class Part>(Part a, Part b) {
      if constexpr (std::integral<Part>) {
        return static_cast<Part>(std::llround(std::lerp(static_cast<double>(a), static_cast<double>(b), progress)));
      } else if constexpr (std::convertible_to<Part, double>) {
        return static_cast<Part>(std::lerp(static_cast<double>(a), static_cast<double>(b), progress));
      } else {
        return a * static_cast<float>(1 - progress) + b * static_cast<float>(progress);
      }
    };
    if constexpr (std::same_as<T, Color>) {
      apply(Color{between(from.r, to.r), between(from.g, to.g), between(from.b, to.b), between(from.a, to.a)});
    } else {
      apply(between(from, to));
    }
  });
}

// Moments.

/// Does nothing for a time.
[[nodiscard]] Action wait(Seconds duration);
/// The function may do anything, and sees the node as it is at that very moment.
[[nodiscard]] Action call(std::function<void()> function);
[[nodiscard]] Action call(std::function<void(Node&)> function);
[[nodiscard]] Action removeSelf();
/// Makes an action each time that its turn comes, for a target or a length that is not known before.
[[nodiscard]] Action lazy(std::function<Action(Node&)> make);

/// Where and how `animate` plays.
struct AnimateOptions {
  int track = 0;
  std::optional<Seconds> mix = {};  ///< How long it takes to fade in; by default the node's own mix time.
};
/// Plays an animation of a Character, a Model or a Flipbook once, and lasts as long as it does, at whatever speeds.
[[nodiscard]] Action animate(std::string name, const AnimateOptions& options = {});

// Actions made of actions.

/// One after another.
[[nodiscard]] Action sequence(std::vector<Action> parts);
template <std::convertible_to<Action>... Parts>
[[nodiscard]] Action sequence(const Parts&... parts) {
  return sequence(std::vector<Action>{parts...});
}

/// All at once, until the last has ended.
[[nodiscard]] Action parallel(std::vector<Action> parts);
template <std::convertible_to<Action>... Parts>
[[nodiscard]] Action parallel(const Parts&... parts) {
  return parallel(std::vector<Action>{parts...});
}

/// Runs an action so many times in a row.
[[nodiscard]] Action repeat(Action action, int times);
/// Each pass takes at least a millisecond, so that one of no length cannot hang the game.
[[nodiscard]] Action repeatForever(Action action);

/// Gives a curve to each change in the action that has none yet.
[[nodiscard]] Action ease(Action action, Easing easing);
/// Runs `factor` times as fast. At 0 or below, what takes time never ends.
[[nodiscard]] Action speed(Action action, double factor);

/// What `animate` asks of a node.
struct AnimationCue {
  std::string_view name = {};
  int track = 0;
  std::optional<Seconds> mix = {};
  double speed = 1;
  /// How far into this frame it starts. Actions run before nodes, whose update for the frame is still to come.
  /// In later frames it is 0.
  Seconds delay = 0;
  std::uint64_t id = 0;  ///< Tells it from the node's other cues that are going on.
};

/// Derive a node from this as well, and `animate` works on it.
class Animated {
 public:
  virtual ~Animated() = default;

  /// Plays an animation once, and gives its length at a speed of 1. An error becomes a warning.
  virtual Result<Seconds> startAnimation(const AnimationCue& cue) = 0;
  /// Changes the speed of what `startAnimation` began on a track.
  virtual void setAnimationSpeed(int track, double speed) = 0;
  /// The node's time from the start of this frame to the end of a cue's animation, at the present speeds: infinite
  /// while it is paused, and none once another has replaced it. Without this, `animate` keeps its first length.
  [[nodiscard]] virtual std::optional<Seconds> animationTimeLeft(const AnimationCue& /*cue*/) const { return {}; }
};

}  // namespace butai

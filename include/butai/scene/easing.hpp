#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <utility>

namespace butai {

/// The usual curves. `In` starts slowly, `Out` ends slowly, and `InOut` does both. Back and Elastic overshoot.
enum class Ease : std::uint8_t {
  // clang-format off
  Linear,
  InSine, OutSine, InOutSine,
  InQuad, OutQuad, InOutQuad,
  InCubic, OutCubic, InOutCubic,
  InQuart, OutQuart, InOutQuart,
  InQuint, OutQuint, InOutQuint,
  InExpo, OutExpo, InOutExpo,
  InCirc, OutCirc, InOutCirc,
  InBack, OutBack, InOutBack,
  InElastic, OutElastic, InOutElastic,
  InBounce, OutBounce, InOutBounce,
  // clang-format on
};

/// A curve from the share of the time that has passed to the share of the change that is made.
class Easing {
 public:
  /// One of the usual curves.
  Easing(Ease curve = Ease::Linear) : named_(curve) {}
  /// A curve of one's own. It need not end at 1: one that comes back to 0 makes a hop or a shake.
  template <std::invocable<double> Curve>
    requires(!std::same_as<Curve, Easing>)
  Easing(Curve curve) : custom_(std::move(curve)) {}

  /// `time` is kept from 0 to 1.
  [[nodiscard]] double operator()(double time) const;

 private:
  Ease named_ = Ease::Linear;
  std::function<double(double)> custom_;
};

}  // namespace butai

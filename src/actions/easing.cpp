#include "butai/scene/easing.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace butai {
namespace {

/// A ball that falls from 0, lands on 1, and loses half of its speed at each of three bounces.
double dropAndBounce(double time) {
  double at = time * 2.75;  // In lengths of the first fall; the bounces take 1, 1/2 and 1/4.
  if (at < 1) return at * at;
  at -= 1;
  double flight = 1;
  while (at > flight && flight > 0.25) {
    at -= flight;
    flight /= 2;
  }
  return 1 - (at * (flight - at));
}

/// The `In` form of a family, from which the other two are mirrored.
double startSlowly(Ease family, double t) {
  constexpr double kPi = std::numbers::pi;
  constexpr double kTenthOvershoot = 1.70158;
  const auto exponential = [t] { return (std::exp2(10 * t) - 1) / 1023; };
  switch (family) {
    case Ease::InSine:
      return 1 - std::cos(t * kPi / 2);
    case Ease::InQuad:
      return t * t;
    case Ease::InCubic:
      return t * t * t;
    case Ease::InQuart:
      return t * t * t * t;
    case Ease::InQuint:
      return t * t * t * t * t;
    case Ease::InExpo:
      return exponential();
    case Ease::InCirc:
      return 1 - std::sqrt(1 - (t * t));
    case Ease::InBack:
      return t * t * (t + (kTenthOvershoot * (t - 1)));
    case Ease::InElastic:
      return exponential() * std::cos((1 - t) * 2 * kPi / 0.3);
    default:
      return 1 - dropAndBounce(1 - t);
  }
}

}  // namespace

double Easing::operator()(double time) const {
  time = time > 0 ? std::min(time, 1.0) : 0;
  if (custom_) return custom_(time);
  if (named_ == Ease::Linear || time == 0 || time == 1) return time;
  const int form = (static_cast<int>(named_) - 1) % 3;
  const auto family = static_cast<Ease>(static_cast<int>(named_) - form);
  if (form == 0) return startSlowly(family, time);
  if (form == 1) return 1 - startSlowly(family, 1 - time);
  return time < 0.5 ? startSlowly(family, 2 * time) / 2 : 1 - (startSlowly(family, 2 - (2 * time)) / 2);
}

}  // namespace butai

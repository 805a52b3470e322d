// Series in doubles, from only those operations that IEEE 754 defines to the bit.

#include "rig/data/trigonometry.hpp"

#include <cmath>
#include <numbers>

namespace butai::rig {
namespace {

constexpr float kRadiansInDegree = std::numbers::pi_v<float> / 180;

/// For a slope from 0 to 1.
double arcTangent(double slope) {
  const double half = slope / (1 + std::sqrt(1 + (slope * slope)));
  double sum = 0;
  for (int power = 29; power > 0; power -= 2) sum = (1.0 / power) - (sum * half * half);
  return 2 * half * sum;
}

}  // namespace

Affine portableAffine(Vec2 position, float degrees, Vec2 scale) {
  constexpr double kQuarter = std::numbers::pi / 2;
  const double radians = std::fmod(static_cast<double>(degrees * kRadiansInDegree), 4 * kQuarter);
  const double quarters = std::round(radians / kQuarter), rest = radians - (quarters * kQuarter);
  double across = 1, up = 1;
  for (int power = 14; power > 0; power -= 2) {
    across = 1 - (across * (rest * rest / (power * (power - 1))));
    up = 1 - (up * (rest * rest / (power * (power + 1))));
  }
  Vec2 x(across, up * rest);
  for (int turns = -4; turns < quarters; ++turns) x = {-x.y, x.x};
  return {x.x * scale.x, -x.y * scale.y, x.y * scale.x, x.x * scale.y, position.x, position.y};
}

float portableRotation(const Affine& transform) {
  const double across = std::abs(transform.a), up = std::abs(transform.c);
  double radians =
      up > across ? (std::numbers::pi / 2) - arcTangent(across / up) : arcTangent(up > 0 ? up / across : 0);
  if (std::signbit(transform.a)) radians = std::numbers::pi - radians;
  return std::copysign(static_cast<float>(radians), transform.c) / kRadiansInDegree;
}

}  // namespace butai::rig

#include "butai/core/math.hpp"

#include <algorithm>
#include <numbers>

namespace butai {
namespace {

constexpr float kRadiansPerDegree = std::numbers::pi_v<float> / 180;

}  // namespace

Rect Rect::united(const Rect& other) const {
  if (other.empty()) return *this;
  if (empty()) return other;
  return between({std::min(x, other.x), std::min(y, other.y)},
                 {std::max(high().x, other.high().x), std::max(high().y, other.high().y)});
}

Affine Affine::from(Vec2 position, float degrees, Vec2 scale) {
  const float cosine = std::cos(degrees * kRadiansPerDegree);
  const float sine = std::sin(degrees * kRadiansPerDegree);
  return {cosine * scale.x, -sine * scale.y, sine * scale.x, cosine * scale.y, position.x, position.y};
}

float Affine::rotation() const { return std::atan2(c, a) / kRadiansPerDegree; }

Affine Affine::inverse() const {
  const float k = 1 / determinant();
  if (!std::isfinite(k)) return {0, 0, 0, 0, 0, 0};
  return {d * k, -b * k, -c * k, a * k, (b * y - d * x) * k, (c * x - a * y) * k};
}

Rect Affine::operator*(const Rect& rect) const {
  const Vec2 center = *this * rect.center();
  const Vec2 reach = {(std::abs(a * rect.width) + std::abs(b * rect.height)) / 2,
                      (std::abs(c * rect.width) + std::abs(d * rect.height)) / 2};
  return Rect::between(center - reach, center + reach);
}

}  // namespace butai

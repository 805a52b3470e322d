#include "gfx/clip_shape.hpp"

#include <array>
#include <cmath>

#include <glm/common.hpp>

namespace butai::gfx {

ClipShape ClipShape::of(const DrawSettings& settings, const Affine3& transform, const Rect& area, IVec2 targetSize) {
  constexpr float kUnseenSlant = 1.0F / 64;  // In pixels.
  const Vec2 size(targetSize);
  const Rect limit = settings.clip.value_or(Rect::between({0, 0}, size));
  if (area.empty()) return {};

  std::array corners = {area.low(), Vec2(area.high().x, area.y), area.high(), Vec2(area.x, area.high().y)};
  Box around;
  for (Vec2& corner : corners) {
    const Vec4 clip = settings.viewProjection * Vec4(transform * Vec3(corner, 0), 1);
    if (clip.w <= 0) return {limit, false};  // It reaches behind the eye.
    corner = (Vec2(clip.x, -clip.y) / clip.w + 1.0F) * size / 2.0F;
    if (!std::isfinite(corner.x + corner.y)) return {};
    around.add(Vec3(corner, 0));
  }
  bool upright = true;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 side = glm::abs(corners[(i + 1) % corners.size()] - corners[i]);
    upright = upright && (side.x < kUnseenSlant || side.y < kUnseenSlant);
  }
  const Vec2 low = upright ? Vec2(around.low) : glm::floor(Vec2(around.low));
  const Vec2 high = upright ? Vec2(around.high) : glm::ceil(Vec2(around.high));
  return {Rect::between(glm::max(low, limit.low()), glm::min(high, limit.high())), upright};
}

}  // namespace butai::gfx

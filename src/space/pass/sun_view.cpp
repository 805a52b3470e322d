#include "space/pass/sun_view.hpp"

#include <algorithm>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace butai::gfx {

std::optional<SunView> sunViewOf(std::span<const Box> casters, Vec3 direction, Vec3 center, float radius, int side) {
  if (!std::isnormal(glm::length(direction))) return std::nullopt;
  direction = glm::normalize(direction);
  const Mat4 toSun = glm::lookAt(Vec3(0), direction, std::abs(direction.y) < 0.99F ? Vec3(0, 1, 0) : Vec3(0, 0, 1));
  const Vec2 middle(toSun * Vec4(center, 1));
  Box covered;
  for (const Box& caster : casters) {
    Box box = caster.transformed(toSun);
    box.low = {glm::max(Vec2(box.low), middle - radius), box.low.z};
    box.high = {glm::min(Vec2(box.high), middle + radius), box.high.z};
    if (!box.empty()) covered.add(box);
  }
  const Vec3 size = covered.size();
  if (!std::isnormal(std::max(size.x, size.y)) || !std::isfinite(size.z)) return std::nullopt;

  // The size grows in steps and the place moves by whole texels, so that shadows do not crawl as things move.
  // The margin is where the shader fades them out.
  const float width = std::exp2(std::ceil(std::log2(std::max(size.x, size.y) * 1.06F) * 2) / 2);
  const float texel = width / static_cast<float>(side);
  const Vec2 low = (glm::round(Vec2(covered.center()) / texel) * texel) - (width / 2);
  const float margin = (size.z + width) * 0.01F;
  const Mat4 projection =
      glm::ortho(low.x, low.x + width, low.y, low.y + width, -covered.high.z - margin, -covered.low.z + margin);
  return SunView{projection * toSun, texel};
}

}  // namespace butai::gfx

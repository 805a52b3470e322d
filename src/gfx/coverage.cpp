#include "gfx/coverage.hpp"

namespace butai::gfx {

void Coverage::flush(const DrawContext& context) {
  if (area == nullptr) return;
  const Vec2 size(context.target().size());
  Box onTarget;
  for (unsigned corner = 0; corner < 8; ++corner) {
    const Vec4 clip = context.settings.viewProjection * Vec4(extent_.corner(corner), 1);
    if (!(clip.w > 0)) {
      onTarget = {Vec3(0), Vec3(size, 0)};
      break;
    }
    onTarget.add(Vec3((Vec2(clip.x, -clip.y) / clip.w + 1.0F) * size / 2.0F, 0));
  }
  *area = area->united(Rect::between(Vec2(onTarget.low) - 1.0F, Vec2(onTarget.high) + 1.0F));
  extent_ = {};
}

}  // namespace butai::gfx

#include "app/viewport.hpp"

#include <algorithm>

#include <glm/common.hpp>

namespace butai {

Viewport Viewport::fit(IVec2 designSize, Scaling scaling, IVec2 windowPixels, float displayScale) {
  const Vec2 design(glm::max(designSize, 1));
  const Vec2 window(glm::max(windowPixels, 1));
  float scale = std::min(window.x / design.x, window.y / design.y);
  if (scaling == Scaling::None) scale = displayScale;
  if (scaling == Scaling::None || scaling == Scaling::Expand) {
    return {window / scale, IVec2(window), Rect::between({0, 0}, window)};
  }
  if (scaling == Scaling::Pixels && scale > 1) scale = std::floor(scale);
  const Vec2 shown = glm::max(glm::round(design * scale), 1.0F);
  const Vec2 corner = glm::floor((window - shown) / 2.0F);
  return {design, IVec2(scaling == Scaling::Pixels ? design : shown), Rect::between(corner, corner + shown)};
}

IVec2 windowSizeFor(IVec2 wanted, float contentScale, std::optional<IVec2> room) {
  const Vec2 size(std::max(wanted.x, 1), std::max(wanted.y, 1));
  float scale = std::max(contentScale, 1.0F);
  if (room) {
    const float fills = std::min(static_cast<float>(room->x) / size.x, static_cast<float>(room->y) / size.y);
    // A tenth is left for the frame, unless that alone would make it smaller than was asked for.
    scale = std::min(scale, fills >= 1 ? std::max(0.9F * fills, 1.0F) : 0.9F * fills);
  }
  return {std::max(std::lround(size.x * scale), 1L), std::max(std::lround(size.y * scale), 1L)};
}

}  // namespace butai

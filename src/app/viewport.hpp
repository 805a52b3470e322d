#pragma once

#include <optional>

#include "butai/app/app.hpp"

namespace butai {

/// Where the logical screen lies in a window.
struct Viewport {
  Vec2 logicalSize{1, 1};
  IVec2 targetSize{1, 1};  ///< The pixels that are drawn.
  Rect area;               ///< Where they are shown, in the window's pixels.

  /// `displayScale` is the system's pixels for one logical pixel, which only Scaling::None heeds.
  [[nodiscard]] static Viewport fit(IVec2 designSize, Scaling scaling, IVec2 windowPixels, float displayScale);

  [[nodiscard]] Vec2 toLogical(Vec2 windowPixel) const {
    return (windowPixel - area.low()) * logicalSize / area.size();
  }
  [[nodiscard]] Vec2 toWindow(Vec2 logical) const { return area.low() + (logical * area.size() / logicalSize); }
};

/// The size for a window that is to look as large as `wanted` on a display whose system enlarges things by
/// `contentScale`. It keeps its shape, and stays within the `room` that the display has.
[[nodiscard]] IVec2 windowSizeFor(IVec2 wanted, float contentScale, std::optional<IVec2> room);

}  // namespace butai

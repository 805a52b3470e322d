#pragma once

#include "butai/gfx/renderer.hpp"

namespace butai::gfx {

/// Where a clipping rectangle falls on a target.
struct ClipShape {
  /// Within any clip that the settings have already.
  [[nodiscard]] static ClipShape of(const DrawSettings& settings, const Affine3& transform, const Rect& area,
                                    IVec2 targetSize);

  Rect box;               ///< Around it, in pixels. Empty if nothing shows.
  bool fillsBox = false;  ///< Whether it is upright, so that the box says all.
};

}  // namespace butai::gfx

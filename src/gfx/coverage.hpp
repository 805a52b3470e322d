#pragma once

#include "butai/gfx/internal/draw_context.hpp"

namespace butai::gfx {

/// Finds the pixels of a group's target that a batch may have drawn.
class Coverage {
 public:
  /// Notes a corner of what is batched.
  Vec3 measured(Vec3 position) {
    if (area != nullptr) extent_.add(position);
    return position;
  }
  /// Widens the area by all that was noted, as the context's settings show it.
  void flush(const DrawContext& context);

  Rect* area = nullptr;  ///< Null outside a group, and once all of it is covered.

 private:
  Box extent_;
};

}  // namespace butai::gfx

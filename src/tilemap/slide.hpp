#pragma once

#include <functional>

#include "butai/tilemap/movement.hpp"
#include "tilemap/obstacles.hpp"

namespace butai::tilemap {

/// Adds the shapes of an area to the obstacles.
using ShapeSource = std::function<void(const Rect& area, const Obstacles::Filter& filter)>;

/// Moves a box through the shapes that `source` puts into `obstacles`. A move that is not finite is a warning in
/// `scene`, and does nothing.
[[nodiscard]] SlideResult slideBox(Scene& scene, Obstacles& obstacles, const ShapeSource& source, Vec2 from,
                                   Vec2 velocity, Seconds elapsed, const SlideOptions& options);

}  // namespace butai::tilemap

#pragma once

#include "butai/tilemap/movement.hpp"
#include "tilemap/shape_index.hpp"

namespace butai::tilemap {

/// The cheapest path, by A*. It prepares nothing for the whole map, so its cost follows the cells that it looks at.
[[nodiscard]] MapPath searchPath(const tiled::Map& map, ShapeIndex& shapes, Vec2 from, Vec2 to,
                                 const PathOptions& options);
[[nodiscard]] std::vector<ReachedCell> searchReachable(const tiled::Map& map, ShapeIndex& shapes, Vec2 from,
                                                       const PathOptions& options);

}  // namespace butai::tilemap

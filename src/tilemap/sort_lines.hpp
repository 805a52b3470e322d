#pragma once

#include "butai/tiled/map.hpp"

/// The y at which a tile stands on the ground: what is at or below that line is drawn in front of it.
namespace butai::tilemap {

/// Before the layer's offset.
[[nodiscard]] float sortLineOf(const tiled::Grid& grid, const tiled::Cells& cells, IVec2 cell,
                               tiled::PlacedTile placed);

/// How far below an object's position its line is.
[[nodiscard]] float sortOffsetOf(const tiled::Object& object);

}  // namespace butai::tilemap

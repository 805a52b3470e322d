#include "tilemap/sort_lines.hpp"

#include <cmath>

namespace butai::tilemap {
namespace {

constexpr std::string_view kSortOffset = "sortOffset";

float sortOffsetIn(const tiled::Properties& properties) {
  const float offset = properties[kSortOffset].number();
  return std::isfinite(offset) ? offset : 0;
}

/// Whether the picture of one tile goes on in the other, as it does in their sheet.
bool continuesIn(tiled::PlacedTile upper, tiled::PlacedTile lower) {
  if (!lower || lower->image != upper->image || lower->source.x != upper->source.x) return false;
  const float spacing = lower->source.y - upper->source.high().y;
  return spacing >= 0 && spacing < upper->source.height && upper.flipX == lower.flipX && !upper.flipY && !lower.flipY &&
         !upper.flipDiagonal && !lower.flipDiagonal;
}

}  // namespace

float sortLineOf(const tiled::Grid& grid, const tiled::Cells& cells, IVec2 cell, tiled::PlacedTile placed) {
  using enum tiled::Orientation;
  // Diamonds and hexagons have neighbours in front of their lower half.
  if (grid.orientation != Orthogonal && grid.orientation != Oblique) {
    return grid.center(cell).y + sortOffsetIn(placed->properties);
  }
  const auto height = static_cast<float>(grid.cellSize.y);
  // A tile that is taller than its cell is a whole picture.
  while ((placed->source.height <= height || placed->tileset->fitToGrid) && !placed->properties[kSortOffset].exists()) {
    const tiled::PlacedTile lower = cells.at(cell + IVec2(0, 1));
    if (!continuesIn(placed, lower)) break;
    placed = lower;
    ++cell.y;
  }
  return grid.center(cell).y + (height / 2) + sortOffsetIn(placed->properties);
}

float sortOffsetOf(const tiled::Object& object) {
  const Rect box = object.transform * Rect::between({0, 0}, object.size);
  return (object.tile ? box.high().y - object.position.y : 0) + sortOffsetIn(object.properties);
}

}  // namespace butai::tilemap

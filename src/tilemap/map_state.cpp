#include "tilemap/map_state.hpp"

#include <cmath>

namespace butai::tilemap {
namespace {

/// From the pixels of one frame of a tile object's tile.
Affine frameTransform(const tiled::Object& object, const tiled::Tile& frame) {
  tiled::PlacedTile placed = object.tile;
  placed.tile = &frame;
  return object.transform * Affine{.y = object.size.y} * placed.transform(object.size);
}

void addTile(MapState& state, Canvas& canvas, const tiled::Tile& shown, Affine transform, Rgba8 color,
             const Affine* toCanvas) {
  const MapTextures::Place* place = state.textures->placeOf(shown);
  if (place == nullptr || place->page < 0) return;
  // As in Tiled, a tile is either filtered or put on whole pixels.
  const bool whole = keepsPixelsWhole(transform);
  if (whole) {
    transform.x = std::floor(transform.x + 0.5F);
    transform.y = std::floor(transform.y + 0.5F);
  }
  if (toCanvas != nullptr) transform = *toCanvas * transform;
  const MapTextures::Page& page = state.textures->pages()[static_cast<std::size_t>(place->page)];
  const Texture& texture = whole && state.options.filter == Filter::Nearest ? page.sharp : page.smooth;
  state.mesh.add(canvas, texture, place->uv, transform, shown.source.size(), color);
}

}  // namespace

bool keepsPixelsWhole(const Affine& t) {
  return (std::abs(t.a) == 1 && std::abs(t.d) == 1 && t.b == 0 && t.c == 0) ||
         (std::abs(t.b) == 1 && std::abs(t.c) == 1 && t.a == 0 && t.d == 0);
}

Rect boxOfTileObject(const tiled::Object& object) {
  const auto boxOf = [&](const tiled::Tile& frame) {
    return frameTransform(object, frame) * Rect::between({-1, -1}, frame.source.size() + 1.0F);
  };
  Rect box = boxOf(*object.tile.tile);
  for (const tiled::Tile::Frame& frame : object.tile->animation) box = box.united(boxOf(*frame.tile));
  return box;
}

void MapState::addCell(Canvas& canvas, IVec2 cell, tiled::PlacedTile placed) {
  placed.tile = &placed->frameAt(time);
  addTile(*this, canvas, *placed.tile, map.tileTransform(cell, placed), {255, 255, 255, 255}, nullptr);
}

void MapState::addObject(Canvas& canvas, const tiled::Object& object, float opacity, const Affine& toCanvas) {
  const tiled::Tile& shown = object.tile->frameAt(time);
  addTile(*this, canvas, shown, frameTransform(object, shown), Color{}.withAlpha(opacity).bytes(), &toCanvas);
}

}  // namespace butai::tilemap

#include "tilemap/shape_index.hpp"

#include <functional>
#include <optional>
#include <utility>

namespace butai::tilemap {
namespace {

std::uint64_t keyOfPlacement(tiled::PlacedTile placed) {
  return (std::uint64_t{placed->index} << 16U) | (std::uint64_t{placed.sixthTurns} << 8U) | (placed.flipX ? 1U : 0U) |
         (placed.flipY ? 2U : 0U) | (placed.flipDiagonal ? 4U : 0U);
}

}  // namespace

ObjectShapes::ObjectShapes(const MapObjects& objects, std::vector<tiled::CollisionShape> shapes)
    : objects_(&objects), shapes_(std::move(shapes)) {
  for (std::uint32_t i = 0; i < shapes_.size(); ++i) index_.add(shapes_[i].bounds, i);
}

void ObjectShapes::find(const Rect& area, std::vector<PlacedShape>& found) {
  if (shapes_.empty()) return;
  if (std::exchange(nodeCount_, objects_->nodeCount()) != objects_->nodeCount()) {
    movable_.clear();
    for (std::uint32_t i = 0; i < shapes_.size(); ++i) {
      if (objects_->hasNode(shapes_[i].object->id)) movable_.push_back(i);
    }
  }
  const auto take = [&](const tiled::CollisionShape& shape) {
    const std::optional<Affine> moved = objects_->displacement(shape.object->id);
    if (moved && (*moved * shape.bounds).overlaps(area)) found.push_back({&shape, *moved});
  };
  index_.find(area, near_);
  for (const std::uint32_t i : near_) {
    if (!objects_->hasNode(shapes_[i].object->id)) take(shapes_[i]);
  }
  for (const std::uint32_t i : movable_) take(shapes_[i]);
}

ShapeIndex::ShapeIndex(const tiled::Map& map, const MapObjects& objects, std::string_view layer)
    : map_(&map), objects_(objects, map.collisionShapes({.layer = layer, .cells = false})) {
  for (const tiled::Layer& each : map.layers) {
    if (each.kind == tiled::Layer::Kind::Tiles && (layer.empty() || map.isIn(each, layer))) layers_.push_back({&each});
  }
}

void ShapeIndex::measure(TileShapes& tiles) const {
  const std::span<const tiled::PlacedTile> palette = tiles.layer->cells.palette();
  for (const tiled::PlacedTile placed : palette.subspan(std::exchange(tiles.measuredTiles, palette.size()))) {
    if (placed->shapes.empty()) continue;
    for (const tiled::CollisionShape& shape :
         tiles.byTile[keyOfPlacement(placed)] = map_->collisionShapesOf(*tiles.layer, placed)) {
      tiles.reach = tiles.reach.united(grownBy(shape.bounds, 1));
    }
  }
}

std::span<const PlacedShape> ShapeIndex::find(const Rect& area) {
  found_.clear();
  for (TileShapes& tiles : layers_) {
    measure(tiles);
    if (tiles.reach.empty()) continue;
    const auto take = [&](IVec2 cell, tiled::PlacedTile placed) {
      if (placed->shapes.empty()) return;
      const Vec2 origin = map_->grid.tileOrigin(cell);
      if (!movedBy(tiles.reach, origin).overlaps(area)) return;
      for (const tiled::CollisionShape& shape : tiles.byTile.at(keyOfPlacement(placed))) {
        if (movedBy(shape.bounds, origin).overlaps(area)) found_.push_back({&shape, {.x = origin.x, .y = origin.y}});
      }
    };
    const Rect origins = Rect::between(area.low() - tiles.reach.high(), area.high() - tiles.reach.low());
    const Vec2 toCenter = map_->grid.center({0, 0}) - map_->grid.tileOrigin({0, 0});
    tiles.layer->cells.forEach(map_->grid.cellsAround(movedBy(origins, toCenter)), std::ref(take));
  }
  objects_.find(area, found_);
  return found_;
}

}  // namespace butai::tilemap

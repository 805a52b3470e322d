#include "butai/tiled/map.hpp"

#include <algorithm>
#include <utility>

#include <glm/common.hpp>

namespace butai::tiled {
namespace {

template <class Matches>
const Object* firstObject(const Map& map, Matches matches) {
  for (const Layer& layer : map.layers) {
    const auto found = std::ranges::find_if(layer.objects, matches);
    if (found != layer.objects.end()) return &*found;
  }
  return nullptr;
}

Affine transformInCell(const Grid& grid, PlacedTile placed) {
  return placed.transform(placed->tileset->fitToGrid ? Vec2(grid.cellSize) : placed->source.size());
}

}  // namespace

const Layer* Map::layer(std::string_view name) const {
  const auto found = std::ranges::find(layers, name, &Layer::name);
  return found == layers.end() ? nullptr : &*found;
}

Layer* Map::layer(std::string_view name) { return const_cast<Layer*>(std::as_const(*this).layer(name)); }

const Object* Map::object(std::string_view name) const {
  return firstObject(*this, [name](const Object& candidate) { return candidate.name == name; });
}

const Object* Map::object(int id) const {
  return firstObject(*this, [id](const Object& candidate) { return candidate.id == id; });
}

std::vector<const Object*> Map::objectsOfClass(std::string_view name) const {
  std::vector<const Object*> found;
  for (const Layer& each : layers) {
    for (const Object& candidate : each.objects) {
      if (candidate.className == name) found.push_back(&candidate);
    }
  }
  return found;
}

const Tile* Map::tile(std::string_view tileset, int id) const {
  const auto found = std::ranges::find(tilesets, tileset, &Tileset::name);
  return found == tilesets.end() ? nullptr : (*found)->tile(id);
}

const Tile* Map::tileOfClass(std::string_view name) const {
  for (const auto& tileset : tilesets) {
    const auto found = std::ranges::find(tileset->tiles, name, &Tile::className);
    if (found != tileset->tiles.end()) return &*found;
  }
  return nullptr;
}

CellRange Map::extent() const {
  if (!infinite) return {{0, 0}, size};
  CellRange filled;
  for (const Layer& each : layers) filled = filled.united(each.cells.extent());
  return filled.empty() ? CellRange{{0, 0}, {1, 1}} : filled;
}

Rect Map::bounds() const {
  Vec2 least(0, 0);
  Vec2 most(0, 0);
  for (const Layer& each : layers) {
    if (each.kind == Layer::Kind::Group) continue;
    least = glm::min(least, glm::floor(each.style.offset));
    most = glm::max(most, glm::ceil(each.style.offset));
  }
  const Rect box = grid.bounds(extent());
  return Rect::between(box.low() + least, box.high() + most);
}

Affine Map::tileTransform(IVec2 cell, PlacedTile placed) const {
  const Vec2 origin = grid.tileOrigin(cell);
  return Affine{.x = origin.x, .y = origin.y} * transformInCell(grid, placed);
}

Rect Map::tileReach(const Layer& tileLayer) const {
  Rect reach;
  for (PlacedTile placed : tileLayer.cells.palette()) {
    const auto add = [&](const Tile* shown) {
      placed.tile = shown;
      reach = reach.united(transformInCell(grid, placed) * Rect::between({0, 0}, shown->source.size()));
    };
    const Tile* first = placed.tile;
    add(first);
    for (const Tile::Frame& frame : first->animation) add(frame.tile);
  }
  return reach;
}

}  // namespace butai::tiled

#include <algorithm>
#include <functional>
#include <iterator>

#include "butai/core/internal/polygon.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/tiled/map.hpp"

namespace butai::tiled {
namespace {

bool saysCollision(std::string_view name) { return lowerAscii(name) == "collision"; }

/// Whether a layer, or a group around it, has a name or a class that `matches`.
template <class Matches>
bool isWithin(const Map& map, const Layer* layer, Matches matches) {
  for (; layer != nullptr; layer = layer->group ? &map.layers[*layer->group] : nullptr) {
    if (matches(layer->name) || matches(layer->className)) return true;
  }
  return false;
}

bool touches(const Rect& a, const Rect& b) {
  return a.x <= b.high().x && b.x <= a.high().x && a.y <= b.high().y && b.y <= a.high().y;
}

bool isUprightBox(const CollisionShape& shape) {
  const Vec2 low = shape.bounds.low();
  const Vec2 high = shape.bounds.high();
  return shape.shape->shape == Shape::Rectangle && std::ranges::all_of(shape.points, [&](Vec2 p) {
           return (p.x == low.x || p.x == high.x) && (p.y == low.y || p.y == high.y);
         });
}

/// Whether a game could tell the two apart by anything but their places.
bool areAlike(const CollisionShape& a, const CollisionShape& b) {
  return a.shape == b.shape || (a.shape->name == b.shape->name && a.shape->className == b.shape->className &&
                                a.shape->properties == b.shape->properties && a.tile->className == b.tile->className &&
                                a.tile->properties == b.tile->properties);
}

/// Joins boxes that meet with a whole edge along `axis`.
void joinAlong(int axis, std::vector<CollisionShape>& boxes) {
  const auto lane = [axis](const CollisionShape& s) {
    return std::pair(s.bounds.low()[1 - axis], s.bounds.size()[1 - axis]);
  };
  std::ranges::stable_sort(boxes, {},
                           [&](const CollisionShape& s) { return std::pair(lane(s), s.bounds.low()[axis]); });
  std::vector<CollisionShape> joined;
  for (CollisionShape& box : boxes) {
    if (joined.empty() || lane(joined.back()) != lane(box) ||
        joined.back().bounds.high()[axis] != box.bounds.low()[axis] || !areAlike(joined.back(), box)) {
      joined.push_back(std::move(box));
      continue;
    }
    const Rect both = joined.back().bounds.united(box.bounds);
    joined.back().bounds = both;
    joined.back().points = {both.low(), {both.high().x, both.y}, both.high(), {both.x, both.high().y}};
  }
  boxes = std::move(joined);
}

class ShapeCollector {
 public:
  ShapeCollector(const Map& map, const CollisionOptions& options) : map_(map), options_(options) {}

  std::vector<CollisionShape> collect() && {
    for (const Layer& layer : map_.layers) {
      const auto isWanted = [&](std::string_view name) { return name == options_.layer; };
      if (!options_.layer.empty() && !isWithin(map_, &layer, isWanted)) continue;
      addCells(layer);
      addObjects(layer);
    }
    return std::move(found_);
  }

 private:
  [[nodiscard]] bool isNamed(const Object& object) const {
    return options_.name.empty() || object.name == options_.name || object.className == options_.name;
  }

  void add(const Object& shape, const Affine& toMap, const Tile* tile, const Layer& layer) {
    CollisionShape added{shape.outline(), shape.shape != Shape::Polyline, {}, &shape, tile, &layer};
    const bool boxed = shape.shape != Shape::Polygon && shape.shape != Shape::Polyline;
    if (added.points.size() < (added.closed ? 3U : 2U) || (boxed && (shape.size.x == 0 || shape.size.y == 0))) return;
    for (Vec2& point : added.points) point = toMap * point;
    if (added.closed && windingOf(added.points) < 0) std::ranges::reverse(added.points);
    added.bounds = boundsOf(added.points);
    if (!options_.area || touches(added.bounds, *options_.area)) found_.push_back(std::move(added));
  }

  void addTile(const Tile& tile, const Affine& toMap, bool ownerIsNamed, const Layer& layer) {
    for (const Object& shape : tile.shapes) {
      if (ownerIsNamed || tile.className == options_.name || isNamed(shape)) add(shape, toMap, &tile, layer);
    }
  }

  /// The cells whose shapes may touch the area. Shapes can stick out of their tiles.
  [[nodiscard]] CellRange cellsToSearch(const Layer& layer) const {
    if (!options_.area) return layer.cells.extent();
    std::vector<Vec2> reached;
    for (const PlacedTile placed : layer.cells.palette()) {
      for (const Object& shape : placed->shapes) {
        const Rect box = map_.tileTransform({0, 0}, placed) * shape.bounds();
        reached.insert(reached.end(), {box.low(), box.high()});
      }
    }
    if (reached.empty()) return {};
    const Rect reach = boundsOf(reached);
    const Vec2 shift = map_.grid.center({0, 0}) - layer.style.offset;
    return map_.grid.cellsAround(
        Rect::between(options_.area->low() + shift - reach.high(), options_.area->high() + shift - reach.low()));
  }

  void addCells(const Layer& layer) {
    const auto first = static_cast<std::ptrdiff_t>(found_.size());
    const Affine offset{.x = layer.style.offset.x, .y = layer.style.offset.y};
    layer.cells.forEach(cellsToSearch(layer), [&](IVec2 cell, PlacedTile placed) {
      if (!placed->shapes.empty()) addTile(*placed.tile, offset * map_.tileTransform(cell, placed), false, layer);
    });
    if (!options_.merge) return;
    const auto firstBox = std::stable_partition(found_.begin() + first, found_.end(), std::not_fn(isUprightBox));
    std::vector<CollisionShape> boxes(std::make_move_iterator(firstBox), std::make_move_iterator(found_.end()));
    found_.erase(firstBox, found_.end());
    joinAlong(0, boxes);
    joinAlong(1, boxes);
    std::ranges::move(boxes, std::back_inserter(found_));
  }

  void addObjects(const Layer& layer) {
    const bool allCount = !options_.layer.empty() || !options_.name.empty() || isWithin(map_, &layer, saysCollision);
    for (const Object& object : layer.objects) {
      if (object.tile) {
        addTile(*object.tile.tile, object.tileTransform(), isNamed(object), layer);
      } else if (object.shape != Shape::Text && !object.lostTile && isNamed(object) &&
                 (allCount || saysCollision(object.className))) {
        add(object, {}, nullptr, layer);
      }
    }
  }

  const Map& map_;
  const CollisionOptions& options_;
  std::vector<CollisionShape> found_;
};

}  // namespace

std::vector<CollisionShape> Map::collisionShapes(const CollisionOptions& options) const {
  return ShapeCollector(*this, options).collect();
}

}  // namespace butai::tiled

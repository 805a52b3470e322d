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

bool isOneWay(const Map& map, const CollisionShape& shape) {
  const Value* nearest = &shape.shape->properties["oneWay"];
  const auto ask = [&](const auto* holder) {
    if (holder != nullptr && !nearest->exists()) nearest = &holder->properties["oneWay"];
  };
  ask(shape.object);
  ask(shape.tile);
  for (const Layer* layer = shape.layer; layer != nullptr;
       layer = layer->group ? &map.layers[*layer->group] : nullptr) {
    ask(layer);
  }
  return nearest->flag();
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
      if (!options_.layer.empty() && !map_.isIn(layer, options_.layer)) continue;
      if (options_.cells) addCells(layer);
      addObjects(layer);
    }
    return std::move(found_);
  }

  std::vector<CollisionShape> collect(const Layer& layer, PlacedTile placed) && {
    const Vec2 shift = layer.style.offset - map_.grid.tileOrigin({0, 0});
    addTile(*placed.tile, Affine{.x = shift.x, .y = shift.y} * map_.tileTransform({0, 0}, placed), nullptr, layer);
    return std::move(found_);
  }

 private:
  [[nodiscard]] bool isNamed(const Object& object) const {
    return options_.name.empty() || object.name == options_.name || object.className == options_.name;
  }

  void add(const Object& shape, const Affine& toMap, const Tile* tile, const Object* owner, const Layer& layer) {
    CollisionShape added{shape.outline(), shape.shape != Shape::Polyline, {}, &shape, tile, &layer, owner};
    const bool boxed = shape.shape != Shape::Polygon && shape.shape != Shape::Polyline;
    if (added.points.size() < (added.closed ? 3U : 2U) || (boxed && (shape.size.x == 0 || shape.size.y == 0))) return;
    for (Vec2& point : added.points) point = toMap * point;
    if (added.closed && windingOf(added.points) < 0) std::ranges::reverse(added.points);
    added.bounds = boundsOf(added.points);
    added.oneWay = isOneWay(map_, added);
    if (!options_.area || touches(added.bounds, *options_.area)) found_.push_back(std::move(added));
  }

  void addTile(const Tile& tile, const Affine& toMap, const Object* owner, const Layer& layer) {
    const bool ownerIsNamed = owner != nullptr && isNamed(*owner);
    for (const Object& shape : tile.shapes) {
      if (ownerIsNamed || tile.className == options_.name || isNamed(shape)) add(shape, toMap, &tile, owner, layer);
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
      if (!placed->shapes.empty()) addTile(*placed.tile, offset * map_.tileTransform(cell, placed), nullptr, layer);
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
        addTile(*object.tile.tile, object.tileTransform(), &object, layer);
      } else if (object.shape != Shape::Text && !object.lostTile && isNamed(object) &&
                 (allCount || saysCollision(object.className))) {
        add(object, {}, nullptr, &object, layer);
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

std::vector<CollisionShape> Map::collisionShapesOf(const Layer& tileLayer, PlacedTile placed) const {
  return placed ? ShapeCollector(*this, {}).collect(tileLayer, placed) : std::vector<CollisionShape>();
}

bool Map::isIn(const Layer& inner, std::string_view name) const {
  return isWithin(*this, &inner, [name](std::string_view each) { return each == name; });
}

}  // namespace butai::tiled

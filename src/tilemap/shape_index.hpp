#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "tilemap/box_index.hpp"
#include "tilemap/map_objects.hpp"

namespace butai::tilemap {

/// A shape, and how to bring its points to where it is at present.
struct PlacedShape {
  const tiled::CollisionShape* shape;
  Affine transform;
};

/// Finds the shapes of objects in an area, wherever the game has moved them. It lasts until the map is reloaded.
class ObjectShapes {
 public:
  /// Each shape has its `object`.
  ObjectShapes(const MapObjects& objects, std::vector<tiled::CollisionShape> shapes);

  /// Adds those that may touch an area to `found`.
  void find(const Rect& area, std::vector<PlacedShape>& found);

 private:
  const MapObjects* objects_;
  std::vector<tiled::CollisionShape> shapes_;
  BoxIndex index_;
  std::vector<std::uint32_t> movable_;  // Those whose objects have nodes, of which there were `nodeCount_`.
  std::size_t nodeCount_ = 0;
  std::vector<std::uint32_t> near_;
};

/// Finds the collision shapes in an area, as `Map::collisionShapes` does, but allocates nothing once it is warm. It
/// follows changes to cells and objects, and lasts until the map is reloaded.
class ShapeIndex {
 public:
  /// `layer` is as in tiled::CollisionOptions.
  ShapeIndex(const tiled::Map& map, const MapObjects& objects, std::string_view layer);

  /// They last until the next call.
  [[nodiscard]] std::span<const PlacedShape> find(const Rect& area);

 private:
  /// The shapes of a layer's tiles, around the origins of their cells.
  struct TileShapes {
    const tiled::Layer* layer;
    std::size_t measuredTiles = 0;  ///< How much of its palette is here.
    std::unordered_map<std::uint64_t, std::vector<tiled::CollisionShape>> byTile = {};
    Rect reach = {};
  };

  void measure(TileShapes& tiles) const;

  const tiled::Map* map_;
  std::vector<TileShapes> layers_;
  ObjectShapes objects_;
  std::vector<PlacedShape> found_;
};

[[nodiscard]] inline Rect grownBy(const Rect& area, float margin) {
  return Rect::between(area.low() - margin, area.high() + margin);
}
[[nodiscard]] inline Rect movedBy(const Rect& area, Vec2 shift) {
  return Rect::between(area.low() + shift, area.high() + shift);
}

}  // namespace butai::tilemap

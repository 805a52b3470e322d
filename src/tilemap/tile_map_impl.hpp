#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "butai/scene/handlers.hpp"
#include "tilemap/triggers.hpp"

namespace butai {

struct TileMap::Impl {
  explicit Impl(const TileMap& owner) : node(&owner), objects(owner, state), triggers(owner, state->map, objects) {}

  /// The map's own tile for one of an earlier version of it, or null.
  [[nodiscard]] const tiled::Tile* ownTile(const tiled::Tile& tile) const;
  /// The collision shapes of the layers with this name or class, or with none the usual ones.
  [[nodiscard]] tilemap::ShapeIndex& shapesOf(std::string_view layer);
  /// The same, with a warning the first time if there is no such layer.
  [[nodiscard]] tilemap::ShapeIndex& checkedShapesOf(std::string_view layer);
  /// `body` is the node that moves, if any, and is not stopped by its own shapes.
  [[nodiscard]] SlideResult slide(const Node* body, Vec2 from, Vec2 velocity, Seconds elapsed,
                                  const SlideOptions& options);

  const TileMap* node;
  Asset<TexturedMap> asset;
  std::uint32_t version = 0;
  std::shared_ptr<tilemap::MapState> state = std::make_shared<tilemap::MapState>();
  std::vector<Ref<tilemap::LayerNode>> layers;  // As in the map.
  tilemap::MapObjects objects;
  tilemap::Triggers triggers;
  std::map<std::string, tilemap::ShapeIndex, std::less<>> shapes;
  tilemap::Obstacles obstacles;  // Kept from move to move for its memory.
  detail::Handlers<> reloadHandlers;

  // The cells that the game has changed, by the ids of their layers, to be set again after a reload.
  std::map<int, std::map<std::pair<int, int>, tiled::PlacedTile>> changedCells;
  std::vector<std::shared_ptr<const tiled::Tileset>> earlierTilesets;  // The game may still point at their tiles.
};

}  // namespace butai

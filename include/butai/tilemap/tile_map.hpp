#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "butai/scene/node.hpp"
#include "butai/tilemap/textured_map.hpp"

namespace butai {

/// How a map is drawn.
struct TileMapOptions {
  /// How tiles are enlarged. Linear is smoother, and softens the joins of tiles that are not rectangles.
  Filter filter = Filter::Nearest;
  bool parallax = true;  ///< Whether layers with a parallax factor move with the camera.
};

/// A Tiled map. Its own space is the map's pixels. A frame costs what is in view, whatever the map's size.
///
/// When its files are saved it takes on the new map, and keeps the tiles and objects that the game has changed. While
/// its file is missing it is an empty map.
class TileMap : public Node {
 public:
  using Options = TileMapOptions;

  /// A map from a file, or one made in code.
  TileMap(Scene& scene, const AssetArg<TexturedMap>& map, const Options& options = {});
  ~TileMap() override;

  /// The map as it now is, for its objects, properties, grid and collision shapes. Pointers to its layers and objects
  /// last until the next reload, and those to its tiles as long as this node.
  [[nodiscard]] const tiled::Map& map() const;
  [[nodiscard]] const Asset<TexturedMap>& asset() const;

  /// The node of the first layer or group with this name, or an empty handle. Hide it, fade it, or add nodes to it,
  /// which are drawn between that layer and the next.
  [[nodiscard]] Ref<Node> layerNode(std::string_view name) const;

  /// Between cells and the map's pixels.
  [[nodiscard]] IVec2 cellAt(Vec2 point) const { return map().grid.cellAt(point); }
  [[nodiscard]] Vec2 centerOf(IVec2 cell) const { return map().grid.center(cell); }

  /// None for an empty cell or an unknown layer.
  [[nodiscard]] tiled::PlacedTile tile(std::string_view layerName, IVec2 cell) const;
  /// Places one of the map's tiles, or with `{}` removes one. Other nodes that show this map do not change.
  [[nodiscard]] Result<> setTile(std::string_view layerName, IVec2 cell, tiled::PlacedTile tile);
  /// Shows or hides a tile object or a text object. False if there is no object with this id.
  bool setObjectVisible(int id, bool visible);

  /// Adds a function that is called after each reload, to read the new objects and shapes.
  void onReload(std::function<void()> handler);

  /// The box around the grid.
  [[nodiscard]] Rect localBounds() const override;

 protected:
  /// Moves the animated tiles on, and takes in a reload. An override must call it.
  void update(Seconds elapsed) override;
  void removed() override;

 private:
  void takeMap();
  void makeLayerNodes(const tiled::Map& before);

  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace butai

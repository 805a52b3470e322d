#pragma once

#include <concepts>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "butai/scene/node.hpp"
#include "butai/tilemap/movement.hpp"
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
  /// which are drawn between that layer and the next, or after `setSortsByY` among its tiles and objects.
  [[nodiscard]] Ref<Node> layerNode(std::string_view name) const;
  /// The node of the object with this id, or of the first with this name, or an empty handle. It is in its layer's node
  /// and shows the object, whose collision shapes and triggers go where it goes. That of a text object is a Text.
  [[nodiscard]] Ref<Node> objectNode(int id);
  [[nodiscard]] Ref<Node> objectNode(std::string_view name);

  /// Between cells and the map's pixels.
  [[nodiscard]] IVec2 cellAt(Vec2 point) const { return map().grid.cellAt(point); }
  [[nodiscard]] Vec2 centerOf(IVec2 cell) const { return map().grid.center(cell); }

  /// None for an empty cell or an unknown layer.
  [[nodiscard]] tiled::PlacedTile tile(std::string_view layerName, IVec2 cell) const;
  /// Places one of the map's tiles, or with `{}` removes one. Other nodes that show this map do not change.
  [[nodiscard]] Result<> setTile(std::string_view layerName, IVec2 cell, tiled::PlacedTile tile);
  /// Shows or hides an object. One that the game hides neither stops nor triggers anything. False for an unknown id.
  bool setObjectVisible(int id, bool visible);

  /// Moves a node at a velocity in the map's pixels a second, and slides it along the collision shapes in its way.
  SlideResult moveAndSlide(const Ref<Node>& body, Vec2 velocity, Seconds elapsed, const SlideOptions& options = {});
  /// Where the same move would end, for a body that is no node.
  [[nodiscard]] SlideResult slide(Vec2 from, Vec2 velocity, Seconds elapsed, const SlideOptions& options = {}) const;

  /// Add a function that is called, after a frame's updates, for each object with this name or class that a node has
  /// entered or left. An empty name means every object. It ends with the node.
  void onEnter(const Ref<Node>& visitor, std::string_view name, std::function<void(const tiled::Object&)> handler,
               const TriggerOptions& options = {});
  void onLeave(const Ref<Node>& visitor, std::string_view name, std::function<void(const tiled::Object&)> handler,
               const TriggerOptions& options = {});

  /// The cheapest way from cell to cell between two points, round the collision shapes, by the tiles' `cost` property.
  [[nodiscard]] MapPath findPath(Vec2 from, Vec2 to, const PathOptions& options = {}) const;
  /// An end that is an IVec2 is a cell, and stands for its middle.
  template <class From = Vec2, class To = Vec2>
    requires(std::same_as<From, IVec2> || std::same_as<To, IVec2>)
  [[nodiscard]] MapPath findPath(From from, To to, const PathOptions& options = {}) const {
    return findPath(pointOf(from), pointOf(to), options);
  }
  /// A unit's movement range: each cell within `PathOptions::maxCost` of a point or a cell. The cheapest come first.
  [[nodiscard]] std::vector<ReachedCell> findReachable(Vec2 from, const PathOptions& options = {}) const;
  template <std::same_as<IVec2> Cell>
  [[nodiscard]] std::vector<ReachedCell> findReachable(Cell from, const PathOptions& options = {}) const {
    return findReachable(centerOf(from), options);
  }
  /// An action that takes a node from where it is along a path, at a speed in the map's pixels a second.
  [[nodiscard]] Action walk(const MapPath& path, float speed, const WalkOptions& options = {});

  /// Adds a function that is called after each reload, to read the new objects and shapes.
  void onReload(std::function<void()> handler);

  /// The box around the grid.
  [[nodiscard]] Rect localBounds() const override;

 protected:
  /// Moves the animated tiles on, and takes in a reload. An override must call it.
  void update(Seconds elapsed) override;
  /// Calls the handlers of `onEnter` and `onLeave`. An override must call it.
  void lateUpdate(Seconds elapsed) override;
  void removed() override;

 private:
  friend class TileWorld;

  [[nodiscard]] Vec2 pointOf(IVec2 cell) const { return centerOf(cell); }
  template <class Point>
  [[nodiscard]] static Vec2 pointOf(const Point& point) {
    return Vec2(point);
  }
  void takeMap();
  void makeLayerNodes(const tiled::Map& before);

  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace butai

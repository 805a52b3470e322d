#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "butai/tiled/world.hpp"
#include "butai/tilemap/tile_map.hpp"

namespace butai {

/// Loads a world's list of maps, and none of the maps.
template <>
struct AssetLoader<tiled::World> {
  static Result<tiled::World> load(Loading& loading);
};

/// How a world is loaded and drawn.
struct TileWorldOptions {
  TileMapOptions maps = {};
  /// Whether to keep only the maps near the camera's view. None: as the file's `onlyShowAdjacentMaps` says.
  std::optional<bool> streams = {};
  /// When it streams, a map is added once it is this near the view, in the world's pixels. It is read in the background
  /// from twice as far, and removed beyond three times.
  float margin = 256;
};

/// A Tiled world: a TileMap for each of its maps, as children. Its own space is the world's pixels, and a map's
/// `position()` is what lies between that and the map's. When its file is saved, maps move, come and go.
class TileWorld : public Node {
 public:
  using Options = TileWorldOptions;

  /// A world from a file, or one made in code, whose paths are asset names.
  TileWorld(Scene& scene, const AssetArg<tiled::World>& world, const Options& options = {});
  ~TileWorld() override;

  /// The world as it now is. It is empty while its file is missing.
  [[nodiscard]] const tiled::World& world() const;
  [[nodiscard]] const Asset<tiled::World>& asset() const;

  /// The maps that are on the stage now, from the bottom up.
  [[nodiscard]] std::vector<Ref<TileMap>> maps() const;
  /// The map with this asset name or file name, or an empty handle. One that is not on the stage is added now.
  [[nodiscard]] Ref<TileMap> map(std::string_view name);
  /// The same for the top map at a point of the world.
  [[nodiscard]] Ref<TileMap> mapAt(Vec2 point);
  /// The collision shapes of the maps on the stage, in the world's pixels, as is `options.area`.
  [[nodiscard]] std::vector<tiled::CollisionShape> collisionShapes(const tiled::CollisionOptions& options = {}) const;
  /// As on TileMap, among the maps on the stage and in the world's pixels.
  SlideResult moveAndSlide(const Ref<Node>& body, Vec2 velocity, Seconds elapsed, const SlideOptions& options = {});

  /// A node for what walks from map to map. It is drawn over the layer or group of this name in every map, and under
  /// all the layers above that one. A layer in a group stands for its outermost group. After `setSortsByY`, its
  /// children are sorted with that layer's tiles and objects, if the layer is in no group.
  [[nodiscard]] Ref<Node> layerNode(std::string_view name);

  /// Adds a function that is called for each map on the stage, now and whenever one is added.
  void onMapAdded(std::function<void(TileMap&)> handler);
  /// Adds one that is called before the world removes a map, which takes along its nodes and the game's changes.
  void onMapRemoved(std::function<void(TileMap&)> handler);

  /// The box around all the maps, on the stage or not.
  [[nodiscard]] Rect localBounds() const override;

 protected:
  /// Takes in a reload, and follows the camera. An override must call it.
  void lateUpdate(Seconds elapsed) override;
  void drawTree(Canvas& canvas) override;
  void removed() override;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace butai

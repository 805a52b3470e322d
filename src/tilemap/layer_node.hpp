#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "butai/tilemap/tile_map.hpp"
#include "tilemap/box_index.hpp"
#include "tilemap/map_textures.hpp"
#include "tilemap/quad_mesh.hpp"

namespace butai::tilemap {

/// What a TileMap and its layers share.
struct MapState {
  struct Cell {
    std::int64_t order;
    IVec2 place;
    tiled::PlacedTile tile;
  };

  tiled::Map map;
  std::shared_ptr<const MapTextures> textures;
  TileMapOptions options;
  double time = 0;

  // Kept from frame to frame for their memory.
  QuadMesh mesh;
  std::vector<Cell> cellsInView;
  std::vector<std::uint32_t> objectsInView;
};

/// Draws one layer of a map. Its own space is the map's.
class LayerNode final : public Node {
 public:
  LayerNode(Scene& scene, std::shared_ptr<MapState> state) : Node(scene), state_(std::move(state)) {}

  /// Takes on the layer at this place in the state's map. Of its style, only what differs from `before` is set.
  void setLayer(std::size_t index, const tiled::LayerStyle& before);

 protected:
  void draw(Canvas& canvas) override;
  void removed() override { texts_.clear(); }

 private:
  [[nodiscard]] const tiled::Layer& data() const { return state_->map.layers[index_]; }
  void measureTiles();
  void drawCells(Canvas& canvas, const Rect& view);
  void drawObjects(Canvas& canvas, const Rect& view);
  void drawImage(Canvas& canvas, const Rect& view) const;
  void addTile(Canvas& canvas, const tiled::Tile& shown, Affine transform, Rgba8 color);

  std::shared_ptr<MapState> state_;
  std::size_t index_ = 0;
  std::size_t measuredTiles_ = 0;  // How much of the layer's palette `tileBounds_` and `tilesAreWhole_` cover.
  Rect tileBounds_;
  bool tilesAreWhole_ = true;  // No tile is scaled, or turned by other than quarters.
  BoxIndex objects_;
  std::unordered_map<std::uint32_t, Ref<Node>> texts_;  // By the object's place in the layer.
};

}  // namespace butai::tilemap

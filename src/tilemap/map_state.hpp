#pragma once

#include <memory>
#include <vector>

#include "butai/tilemap/tile_map.hpp"
#include "tilemap/map_textures.hpp"
#include "tilemap/quad_mesh.hpp"

namespace butai::tilemap {

/// What a TileMap and the nodes of its layers and objects share.
struct MapState {
  struct Cell {
    std::int64_t order;
    IVec2 place;
    tiled::PlacedTile tile;
  };

  /// These add the present frame of a tile to `mesh`. `toCanvas` starts from the map's pixels.
  void addCell(Canvas& canvas, IVec2 cell, tiled::PlacedTile placed);
  void addObject(Canvas& canvas, const tiled::Object& object, float opacity, const Affine& toCanvas = {});

  tiled::Map map;
  std::shared_ptr<const MapTextures> textures;
  TileMapOptions options;
  double time = 0;

  // Kept from frame to frame for their memory.
  QuadMesh mesh;
  std::vector<Cell> cellsInView;
  std::vector<std::uint32_t> objectsInView;
};

/// Whether a transform only moves, flips, and turns by quarters.
[[nodiscard]] bool keepsPixelsWhole(const Affine& t);

/// The box around every frame of a tile object.
[[nodiscard]] Rect boxOfTileObject(const tiled::Object& object);

}  // namespace butai::tilemap

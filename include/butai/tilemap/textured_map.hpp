#pragma once

#include <memory>

#include "butai/assets/asset.hpp"
#include "butai/tiled/map.hpp"

namespace butai {

namespace tilemap {
class MapTextures;
class TilePageCache;
}  // namespace tilemap

/// A map with its pictures: the asset that a TileMap shows. Copies share them.
class TexturedMap {
 public:
  /// Reads a map's images, for a map that was made or changed in code. An image that cannot be read is an error if the
  /// map shows it.
  [[nodiscard]] static Result<TexturedMap> create(tiled::Map map, const FileSource& files = diskFiles());

  /// The map as it was loaded.
  [[nodiscard]] const tiled::Map& map() const { return *map_; }

 private:
  friend class TileMap;
  friend struct AssetLoader<TexturedMap>;
  TexturedMap() = default;
  static Result<TexturedMap> create(tiled::Map map, const FileSource& files, tilemap::TilePageCache* cache);

  std::shared_ptr<const tiled::Map> map_;
  std::shared_ptr<const tilemap::MapTextures> textures_;
};

/// Loads a map with its tilesets, templates and images. A change to any of them reloads it.
template <>
struct AssetLoader<TexturedMap> {
  /// For TileWorld, whose maps share the textures of their tilesets.
  struct Options {
    std::shared_ptr<tilemap::TilePageCache> pages;
  };
  static Result<TexturedMap> load(Loading& loading, const Options& options = {});
};

/// A map's data alone, for a game that draws it another way or not at all.
template <>
struct AssetLoader<tiled::Map> {
  static Result<tiled::Map> load(Loading& loading);
};

}  // namespace butai

#pragma once

#include <map>
#include <vector>

#include "butai/gfx/texture.hpp"
#include "butai/tiled/map.hpp"
#include "tilemap/tile_pages.hpp"

namespace butai::tilemap {

/// The textures of a map.
class MapTextures {
 public:
  /// One texture, read both ways.
  struct Page {
    Texture smooth;
    Texture sharp;
  };

  struct Place {
    const tiled::Tile* tile = nullptr;
    int page = -1;  ///< Below 0 if the tile has no picture.
    Rect uv;
  };

  /// Throws a Failure if an image that the map shows cannot be read. The cache may be null.
  MapTextures(const tiled::Map& map, const FileSource& files, TilePageCache* cache);

  /// Null for a tile of another map.
  [[nodiscard]] const Place* placeOf(const tiled::Tile& tile) const {
    return tile.index < places_.size() && places_[tile.index].tile == &tile ? &places_[tile.index] : nullptr;
  }
  /// The whole image of an image layer.
  [[nodiscard]] const Texture& textureOf(const tiled::ImageSource& image) const { return layerImages_.at(&image); }

  [[nodiscard]] const std::vector<Page>& pages() const { return pages_; }
  [[nodiscard]] std::vector<Texture> all() const;
  /// The images that cannot be read, and that nothing shows yet.
  [[nodiscard]] const std::vector<Error>& warnings() const { return warnings_; }

 private:
  std::vector<Place> places_;  // By Tile::index.
  std::vector<Page> pages_;
  std::vector<std::shared_ptr<const TilePages>> packed_;  // Keeps them in the cache.
  std::map<const tiled::ImageSource*, Texture> layerImages_;
  std::vector<Error> warnings_;
};

}  // namespace butai::tilemap

#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "butai/gfx/texture.hpp"
#include "butai/tiled/map.hpp"

namespace butai::tilemap {

/// Tiles, packed anew into textures. Each lies inside a copy of its own edge, so that no filter and no rounding can
/// reach a neighbour's texels. It does not refer to the tiles, so it serves any that look the same.
struct TilePages {
  struct Place {
    int page = -1;  ///< Below 0 if the tile has no picture.
    Rect uv;
  };

  /// Throws a Failure if the pages would take more than `pixelsLeft`.
  TilePages(std::span<const tiled::Tile* const> tiles, const FileSource& files, std::int64_t pixelsLeft);

  std::vector<Texture> pages;
  std::vector<Place> places;  ///< In the tiles' order.
  std::int64_t pixels = 0;
  /// Why an image cannot be read, after the place of its first tile.
  std::vector<std::pair<std::size_t, Error>> failures;
};

/// The pages that maps hold at present, so that those of a world pack each tileset once. Safe on any thread.
class TilePageCache {
 public:
  [[nodiscard]] std::shared_ptr<const TilePages> pagesOf(std::span<const tiled::Tile* const> tiles,
                                                         const FileSource& files, std::int64_t pixelsLeft);

 private:
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<const TilePages>> held_;
};

/// What the pages of one map may take. Tiles may overlap in their image, so a small file can ask for any number.
inline constexpr std::int64_t kMostTilePixels = std::int64_t{1} << 29;

/// With the colour key applied.
[[nodiscard]] Result<Image> readPixels(const tiled::ImageSource& source, const FileSource& files);

}  // namespace butai::tilemap

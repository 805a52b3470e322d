#include "tilemap/map_textures.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "butai/core/internal/failure.hpp"

namespace butai::tilemap {
namespace {

/// The error of an image, after the files that lead to it.
Error withMapContext(const tiled::Map& map, const std::string& tileset, Error error) {
  std::string remedy = std::exchange(error.remedy, {});
  return {error.code, map.path, tileset, error.message(), std::move(remedy)};
}

std::set<const tiled::ImageSource*> shownImages(const tiled::Map& map) {
  std::set<const tiled::Tile*> tiles;
  for (const tiled::Layer& layer : map.layers) {
    for (const tiled::PlacedTile placed : layer.cells.palette()) tiles.insert(placed.tile);
    for (const tiled::Object& object : layer.objects) tiles.insert(object.tile.tile);
  }
  tiles.erase(nullptr);
  std::set<const tiled::ImageSource*> images;
  for (const tiled::Tile* tile : tiles) {
    images.insert(tile->image.get());
    for (const tiled::Tile::Frame& frame : tile->animation) images.insert(frame.tile->image.get());
  }
  return images;
}

}  // namespace

MapTextures::MapTextures(const tiled::Map& map, const FileSource& files, TilePageCache* cache) {
  // A map on its own packs all its tilesets together, which saves changes of texture.
  std::vector<std::vector<const tiled::Tile*>> groups;
  for (const auto& tileset : map.tilesets) {
    if (groups.empty() || cache != nullptr) groups.emplace_back();
    for (const tiled::Tile& tile : tileset->tiles) groups.back().push_back(&tile);
  }
  const std::set<const tiled::ImageSource*> shown = shownImages(map);
  std::int64_t pixelsLeft = kMostTilePixels;
  for (const std::vector<const tiled::Tile*>& tiles : groups) {
    const TilePages& packed =
        *packed_.emplace_back(cache != nullptr ? cache->pagesOf(tiles, files, pixelsLeft)
                                               : std::make_shared<const TilePages>(tiles, files, pixelsLeft));
    pixelsLeft -= packed.pixels;
    for (const auto& [place, error] : packed.failures) {
      warnings_.push_back(withMapContext(map, tiles[place]->tileset->path, error));
      if (shown.contains(tiles[place]->image.get())) throw Failure(warnings_.back());
    }
    for (std::size_t i = 0; i < tiles.size(); ++i) {
      const auto& [page, uv] = packed.places[i];
      places_.resize(std::max<std::size_t>(places_.size(), tiles[i]->index + 1));
      places_[tiles[i]->index] = {tiles[i], page < 0 ? page : page + static_cast<int>(pages_.size()), uv};
    }
    for (const Texture& page : packed.pages) {
      pages_.push_back({page, page.withSampling({Filter::Nearest, Filter::Nearest})});
    }
  }

  for (const tiled::Layer& layer : map.layers) {
    if (!layer.image || layerImages_.contains(layer.image.get())) continue;
    Result<Image> image = readPixels(*layer.image, files);
    if (!image) throw Failure(withMapContext(map, fmt::format("layer \"{}\"", layer.name), image.error()));
    layerImages_.emplace(layer.image.get(), Texture(std::move(*image)));
  }
}

std::vector<Texture> MapTextures::all() const {
  std::vector<Texture> textures(pages_.size());
  std::ranges::transform(pages_, textures.begin(), &Page::smooth);
  for (const auto& [source, texture] : layerImages_) textures.push_back(texture);
  return textures;
}

}  // namespace butai::tilemap

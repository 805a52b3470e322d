#include "tilemap/pictures.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "core/failure.hpp"

namespace butai::tilemap {
namespace {

/// What every device can hold. A larger tile gets a page to itself.
constexpr int kPageSide = 2048;
/// Tiles may overlap in their image, so a small file can ask for any number of pixels.
constexpr std::int64_t kMostPixels = std::int64_t{1} << 29;

/// A tile's pixels, and where they go.
struct Piece {
  const tiled::Tile* tile = nullptr;
  IVec2 size{0, 0};
  int rim = 1;
  std::size_t page = 0;
  IVec2 corner{0, 0};
};

Result<Image> readPixels(const tiled::ImageSource& source, const FileSource& files) {
  Result<Image> image =
      source.path.empty() ? Image::fromMemory(source.embedded, "an embedded image") : Image::load(source.path, files);
  if (image && source.colorKey) std::ranges::replace(image->pixels, *source.colorKey, Rgba8{});
  return image;
}

/// The error of an image, after the files that lead to it.
Error throughFiles(const tiled::Map& map, const std::string& tileset, Error error) {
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

/// Lays the pieces out in rows, the tallest first, and gives the size of each page.
std::vector<IVec2> pack(std::vector<Piece>& pieces) {
  std::ranges::stable_sort(pieces, std::greater(), [](const Piece& piece) { return piece.size.y; });
  std::vector<IVec2> pages;
  std::optional<std::size_t> open;
  IVec2 next(0, 0);
  for (Piece& piece : pieces) {
    const IVec2 room = piece.size + 2;
    if (std::max(room.x, room.y) > kPageSide) {
      piece.rim = 0;  // Clamping at the page's edge does the same.
      piece.page = pages.size();
      pages.push_back(piece.size);
      continue;
    }
    if (open && next.x + room.x > kPageSide) next = {0, pages[*open].y};
    if (!open || next.y + room.y > kPageSide) {
      open = pages.size();
      next = pages.emplace_back(0, 0);
    }
    piece.page = *open;
    piece.corner = next + 1;
    pages[*open] = glm::max(pages[*open], next + room);
    next.x += room.x;
  }
  return pages;
}

void copyWithRim(const Image& image, const Piece& piece, Image& page) {
  const IVec2 origin(piece.tile->source.low());
  for (int y = -piece.rim; y < piece.size.y + piece.rim; ++y) {
    for (int x = -piece.rim; x < piece.size.x + piece.rim; ++x) {
      const IVec2 from = origin + glm::clamp(IVec2(x, y), IVec2(0), piece.size - 1);
      if (from.x < image.width && from.y < image.height) {
        page.at(piece.corner.x + x, piece.corner.y + y) = image.at(from.x, from.y);
      }
    }
  }
}

}  // namespace

Pictures::Pictures(const tiled::Map& map, const FileSource& files) {
  std::vector<Piece> pieces;
  for (const auto& tileset : map.tilesets) {
    for (const tiled::Tile& tile : tileset->tiles) {
      places_.resize(std::max<std::size_t>(places_.size(), tile.index + 1));
      places_[tile.index].tile = &tile;
      if (tile.image && !tile.source.empty()) pieces.push_back({&tile, IVec2(tile.source.size())});
    }
  }
  const std::vector<IVec2> sizes = pack(pieces);
  std::int64_t pixels = 0;
  for (const IVec2 size : sizes) pixels += std::int64_t{size.x} * size.y;
  if (pixels > kMostPixels) {
    throw Failure({.code = ErrorCode::LimitExceeded,
                   .cause = fmt::format("the tilesets are past the limit of {} pixels", kMostPixels)});
  }
  std::vector<Image> pages(sizes.size());
  std::ranges::transform(sizes, pages.begin(), [](IVec2 size) { return Image::filled(size); });

  // In the tiles' order, so that one image at a time is held.
  std::ranges::sort(pieces, {}, [](const Piece& piece) { return piece.tile->index; });
  const std::set<const tiled::ImageSource*> shown = shownImages(map);
  const tiled::ImageSource* held = nullptr;
  Result<Image> image;
  for (const Piece& piece : pieces) {
    if (std::exchange(held, piece.tile->image.get()) != piece.tile->image.get()) {
      image = readPixels(*held, files);
      if (!image) warnings_.push_back(throughFiles(map, piece.tile->tileset->path, image.error()));
      if (!image && shown.contains(held)) throw Failure(warnings_.back());
    }
    if (!image) continue;
    copyWithRim(*image, piece, pages[piece.page]);
    const Vec2 whole(sizes[piece.page]);
    places_[piece.tile->index] = {piece.tile, static_cast<int>(piece.page),
                                  Rect::between(Vec2(piece.corner) / whole, Vec2(piece.corner + piece.size) / whole)};
  }
  for (Image& page : pages) {
    const Texture smooth(std::move(page));
    pages_.push_back({smooth, smooth.withSampling({Filter::Nearest, Filter::Nearest})});
  }

  for (const tiled::Layer& layer : map.layers) {
    if (!layer.image || layerImages_.contains(layer.image.get())) continue;
    image = readPixels(*layer.image, files);
    if (!image) throw Failure(throughFiles(map, fmt::format("layer \"{}\"", layer.name), image.error()));
    layerImages_.emplace(layer.image.get(), Texture(std::move(*image)));
  }
}

std::vector<Texture> Pictures::textures() const {
  std::vector<Texture> all(pages_.size());
  std::ranges::transform(pages_, all.begin(), &Page::smooth);
  for (const auto& [source, texture] : layerImages_) all.push_back(texture);
  return all;
}

}  // namespace butai::tilemap

#include "tilemap/tile_pages.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/shelf_packer.hpp"

namespace butai::tilemap {
namespace {

/// What every device can hold. A larger tile gets a page to itself.
constexpr int kPageSide = 2048;

/// A tile's pixels, and where they go.
struct Piece {
  const tiled::Tile* tile = nullptr;
  std::size_t place = 0;
  IVec2 size{0, 0};
  int border = 1;
  std::size_t page = 0;
  IVec2 corner{0, 0};
};

/// Lays the pieces out in rows, the tallest first, and gives the size of each page.
std::vector<IVec2> pack(std::vector<Piece>& pieces) {
  std::ranges::stable_sort(pieces, std::greater(), [](const Piece& piece) { return piece.size.y; });
  std::vector<IVec2> pages;
  std::size_t open = 0;
  ShelfPacker packer;
  for (Piece& piece : pieces) {
    const IVec2 room = piece.size + 2;
    if (std::max(room.x, room.y) > kPageSide) {
      piece.border = 0;  // Clamping at the page's edge does the same.
      piece.page = pages.size();
      pages.push_back(piece.size);
      continue;
    }
    std::optional<IVec2> place;
    while (!(place = packer.place(room))) {
      packer = ShelfPacker(IVec2(kPageSide));
      open = pages.size();
      pages.emplace_back(0, 0);
    }
    piece.page = open;
    piece.corner = *place + 1;
    pages[open] = packer.used();
  }
  return pages;
}

void copyWithBorder(const Image& image, const Piece& piece, Image& page) {
  const IVec2 origin(piece.tile->source.low());
  for (int y = -piece.border; y < piece.size.y + piece.border; ++y) {
    for (int x = -piece.border; x < piece.size.x + piece.border; ++x) {
      const IVec2 from = origin + glm::clamp(IVec2(x, y), IVec2(0), piece.size - 1);
      if (from.x < image.width && from.y < image.height) {
        page.at(piece.corner.x + x, piece.corner.y + y) = image.at(from.x, from.y);
      }
    }
  }
}

/// All that decides the pages. Reading each image also has it watched.
std::string cacheKeyOf(std::span<const tiled::Tile* const> tiles, const FileSource& files) {
  const auto hashOf = [](ByteView content) { return std::hash<std::string_view>{}(asText(content)); };
  std::string key;
  const tiled::ImageSource* held = nullptr;
  for (const tiled::Tile* tile : tiles) {
    if (std::exchange(held, tile->image.get()) != tile->image.get()) {
      key += '\0';
      if (held != nullptr) {
        const Rgba8 clear = held->colorKey.value_or(Rgba8{});
        const std::size_t content =
            held->path.empty() ? hashOf(held->embedded) : files.read(held->path).map(hashOf).value_or(0);
        key += fmt::format("{:?} {} {} {} {} {}:", held->path, content, clear.r, clear.g, clear.b, clear.a);
      }
    }
    key.append(reinterpret_cast<const char*>(&tile->source), sizeof(Rect));
  }
  return key;
}

}  // namespace

Result<Image> readPixels(const tiled::ImageSource& source, const FileSource& files) {
  Result<Image> image =
      source.path.empty() ? Image::fromMemory(source.embedded, "an embedded image") : Image::load(source.path, files);
  if (image && source.colorKey) std::ranges::replace(image->pixels, *source.colorKey, Rgba8{});
  return image;
}

TilePages::TilePages(std::span<const tiled::Tile* const> tiles, const FileSource& files, std::int64_t pixelsLeft)
    : places(tiles.size()) {
  std::vector<Piece> pieces;
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    if (tiles[i]->image && !tiles[i]->source.empty()) pieces.push_back({tiles[i], i, IVec2(tiles[i]->source.size())});
  }
  const std::vector<IVec2> sizes = pack(pieces);
  for (const IVec2 size : sizes) pixels += std::int64_t{size.x} * size.y;
  if (pixels > pixelsLeft) {
    throw Failure({.code = ErrorCode::LimitExceeded,
                   .cause = fmt::format("the tilesets are past the limit of {} pixels", kMostTilePixels)});
  }
  std::vector<Image> images(sizes.size());
  std::ranges::transform(sizes, images.begin(), [](IVec2 size) { return Image::filled(size); });

  // In the tiles' order, so that one image at a time is held.
  std::ranges::sort(pieces, {}, &Piece::place);
  const tiled::ImageSource* held = nullptr;
  Result<Image> image;
  for (const Piece& piece : pieces) {
    if (std::exchange(held, piece.tile->image.get()) != piece.tile->image.get()) {
      image = readPixels(*held, files);
      if (!image) failures.emplace_back(piece.place, image.error());
    }
    if (!image) continue;
    copyWithBorder(*image, piece, images[piece.page]);
    const Vec2 whole(sizes[piece.page]);
    places[piece.place] = {static_cast<int>(piece.page),
                           Rect::between(Vec2(piece.corner) / whole, Vec2(piece.corner + piece.size) / whole)};
  }
  for (Image& page : images) pages.emplace_back(std::move(page));
}

std::shared_ptr<const TilePages> TilePageCache::pagesOf(std::span<const tiled::Tile* const> tiles,
                                                        const FileSource& files, std::int64_t pixelsLeft) {
  std::string key = cacheKeyOf(tiles, files);
  // Held while packing, so that neighbours that load at once do not each do it.
  const std::scoped_lock lock(mutex_);
  std::erase_if(held_, [](const auto& entry) { return entry.second.expired(); });
  std::weak_ptr<const TilePages>& known = held_[std::move(key)];
  std::shared_ptr<const TilePages> pages = known.lock();
  if (!pages || !pages->failures.empty()) known = pages = std::make_shared<const TilePages>(tiles, files, pixelsLeft);
  return pages;
}

}  // namespace butai::tilemap

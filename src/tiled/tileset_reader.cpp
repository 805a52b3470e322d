#include <algorithm>

#include "butai/core/internal/image_header.hpp"
#include "butai/core/internal/letter_case.hpp"
#include "butai/core/internal/number.hpp"
#include "tiled/layer_data.hpp"
#include "tiled/loader.hpp"

namespace butai::tiled {
namespace {

constexpr int kLargestImageSide = limits::kImageSide;

std::optional<Vec2> readAlignment(const Element& tileset) {
  const int place = tileset.choice("objectalignment", {"unspecified", "topleft", "top", "topright", "left", "center",
                                                       "right", "bottomleft", "bottom", "bottomright"});
  if (place == 0) return std::nullopt;
  return Vec2(IVec2((place - 1) % 3, (place - 1) / 3)) / 2.0F;
}

/// JSON before Tiled 1.2 keeps what it says of tiles in objects whose keys are the tiles' ids.
std::map<int, Element> elementsByKey(const Element& holder) {
  std::map<int, Element> elements;
  for (const auto [key, value] : holder.json().members()) {
    const double id = parseFinite(key).value_or(-1);
    if (id < 0 || id > GidTable::kIdBits) holder.fail(fmt::format("\"{}\" is not a tile's id", key));
    elements.emplace(static_cast<int>(id), Element(holder, value));
  }
  return elements;
}

std::map<int, Element> tileElements(const Element& tileset) {
  if (!tileset.isXml() && tileset.json()["tiles"].isObject()) return elementsByKey(tileset.child("tiles"));
  std::map<int, Element> elements;
  for (const Element& tile : tileset.children("tile", "tiles")) {
    elements.emplace(tile.integer("id", std::nullopt, 0, GidTable::kIdBits), tile);
  }
  return elements;
}

}  // namespace

void Loader::addTileset(const Element& reference, GidTable& gids) {
  const auto firstGid = static_cast<std::uint32_t>(reference.integer("firstgid", 1, 1, GidTable::kIdBits));
  const std::string path = reference.resolve(reference.text("source"));
  if (path.empty()) {
    gids.add(firstGid, readTileset(reference, {}));
    return;
  }
  const std::size_t documentsBefore = documents_.size();
  try {
    if (!tilesets_.contains(path)) {
      tilesets_[path] = reference.following(
          [&] { return nested(path, [&](const Document& file) { return &readTileset(file.root("tileset"), path); }); });
    }
  } catch (const Failure& thrown) {
    if (thrown.error.code != ErrorCode::NotFound || documents_.size() != documentsBefore) throw;
    // Maps keep tilesets that they no longer use, and the file matters only once one of its tiles is placed.
    chain_.pop_back();
    missingTilesets_.spend(1, reference);
    warnings_.add(thrown.error);
    gids.addMissing(firstGid, thrown.error);
    return;
  }
  gids.add(firstGid, *tilesets_[path]);
}

const Tileset& Loader::readTileset(const Element& element, const std::string& path) {
  const auto tileset = std::make_shared<Tileset>();
  map_.tilesets.push_back(tileset);
  tileset->name = element.text("name");
  tileset->path = path;
  tileset->className = element.text("class");
  tileset->properties = project_.resolve(element, tileset->className);
  tileset->tileSize = {element.integer("tilewidth", 0), element.integer("tileheight", 0)};
  tileset->drawOffset = element.child("tileoffset").pair("x", "y", {0, 0});
  tileset->objectAlignment = readAlignment(element);
  tileset->fitToGrid = element.choice<bool>("tilerendersize", {"tile", "grid"});
  tileset->keepAspect = element.choice<bool>("fillmode", {"stretch", "preserve-aspect-fit"});

  // All the tiles are made first, since animations point at them.
  const auto firstIndex = static_cast<std::uint32_t>(tiles_.spent());
  if (const auto sheet = readImage(element)) cutSheet(element, sheet, *tileset);
  const std::map<int, Element> described = tileElements(element);
  const auto inSheet = static_cast<int>(tileset->tiles.size());
  for (auto entry = described.lower_bound(inSheet); entry != described.end(); ++entry) {
    tiles_.spend(1, entry->second);
    tileset->tiles.push_back({.id = entry->first});
  }

  std::map<int, Element> oldProperties;
  std::map<int, Element> oldTypes;
  if (!element.isXml()) {
    oldProperties = elementsByKey(element.child("tileproperties"));
    oldTypes = elementsByKey(element.child("tilepropertytypes"));
  }
  std::uint32_t index = firstIndex;
  for (Tile& tile : tileset->tiles) {
    tile.index = index++;
    tile.tileset = tileset.get();
    Properties own;
    if (const auto found = described.find(tile.id); found != described.end()) {
      readTile(found->second, tile);
      own = project_.read(found->second);
    }
    if (const auto found = oldProperties.find(tile.id); found != oldProperties.end()) {
      own = project_.readOld(found->second, oldTypes.try_emplace(tile.id, element.child("")).first->second);
    }
    tile.properties = project_.overlay(project_.defaults(tile.className), own, element);
    if (!own.empty()) ownTileProperties_[&tile] = std::move(own);
  }
  for (Tile& tile : tileset->tiles) {
    if (const auto found = described.find(tile.id); found != described.end()) readAnimation(found->second, tile);
  }
  return *tileset;
}

void Loader::cutSheet(const Element& element, const std::shared_ptr<const ImageSource>& sheet, Tileset& tileset) {
  const IVec2 size(element.integer("tilewidth", std::nullopt, 1, kLargestImageSide),
                   element.integer("tileheight", std::nullopt, 1, kLargestImageSide));
  const int margin = element.integer("margin", 0, 0, kLargestImageSide);
  const int spacing = element.integer("spacing", 0, 0, kLargestImageSide);
  if (sheet->size.x == 0 || sheet->size.y == 0) {
    element.fail(fmt::format("{}: the image cannot be read, and the tileset does not give its size", sheet->path),
                 ErrorCode::NotFound);
  }
  // As in Tiled, the margin need not be there on the right and at the bottom.
  const IVec2 fit = (sheet->size - margin + spacing) / (size + spacing);
  if (fit.x <= 0 || fit.y <= 0) return;
  const int count = fit.x * fit.y;
  tiles_.spend(static_cast<std::size_t>(count), element);
  tileset.tiles.reserve(static_cast<std::size_t>(count));
  for (int id = 0; id < count; ++id) {
    const IVec2 corner = margin + IVec2(id % fit.x, id / fit.x) * (size + spacing);
    tileset.tiles.push_back({.id = id, .image = sheet, .source = Rect::between(corner, corner + size)});
  }
}

void Loader::readTile(const Element& element, Tile& tile) {
  tile.className = element.className();
  if (auto image = readImage(element)) {
    const auto side = [&](const char* key, int fallback) {
      return element.integer(key, fallback, 0, kLargestImageSide);
    };
    const IVec2 corner(side("x", 0), side("y", 0));
    tile.source = Rect::between(corner, corner + IVec2(side("width", image->size.x), side("height", image->size.y)));
    tile.image = std::move(image);
  }
  for (const Element& shape : element.child("objectgroup").children("object", "objects")) {
    tile.shapes.push_back(readObject(shape, GidTable(), Grid(), {0, 0}));
  }
}

void Loader::readAnimation(const Element& element, Tile& tile) {
  const Element frames = element.isXml() ? element.child("animation") : element;
  bool warned = false;
  for (const Element& frame : frames.children("frame", "animation")) {
    const int id = frame.integer("tileid", std::nullopt, -1);
    const Tile* shown = tile.tileset->tile(id);
    if (shown != nullptr && shown->image) {
      tile.animation.push_back({shown, frame.integer("duration", 0) / 1000.0});
    } else if (!std::exchange(warned, true)) {
      warnings_.add(frame,
                    fmt::format("the animation of tile {} shows tile {}, which the tileset does not have; such frames "
                                "are left out",
                                tile.id, id),
                    "remove it in Tiled's animation editor");
    }
  }
}

std::shared_ptr<const ImageSource> Loader::readImage(const Element& owner) {
  const bool xml = owner.isXml();
  const Element element = xml ? owner.child("image") : owner;
  ImageSource image{.path = element.resolve(element.text(xml ? "source" : "image"))};
  const char* colorKey = xml ? "trans" : "transparentcolor";
  if (const std::optional<Color> key = element.color(colorKey)) image.colorKey = key->withAlpha(1).bytes();

  const std::pair<std::string, std::string> identity(image.path, element.text(colorKey));
  std::optional<IVec2> size;
  if (!image.path.empty()) {
    if (const auto known = images_.find(identity); known != images_.end()) return known->second;
    noteFile(image.path);
    if (const Result<Bytes> content = readInAnyCase(files_, image.path)) size = imageSizeOf(*content);
  } else if (xml && element.child("data")) {
    image.embedded = decodeBase64(element.child("data").content(), element);
    size = imageSizeOf(image.embedded);
  } else {
    return nullptr;
  }
  image.size = size.value_or(
      IVec2(element.integer(xml ? "width" : "imagewidth", 0), element.integer(xml ? "height" : "imageheight", 0)));
  if (image.size.x > kLargestImageSide || image.size.y > kLargestImageSide) {
    element.fail(fmt::format("{}: an image of {} x {} is past the limit of {} pixels a side", image.path, image.size.x,
                             image.size.y, kLargestImageSide),
                 ErrorCode::LimitExceeded);
  }
  return images_[identity] = std::make_shared<const ImageSource>(std::move(image));
}

}  // namespace butai::tiled

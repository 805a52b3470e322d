#include <algorithm>

#include "butai/core/internal/letter_case.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/path.hpp"
#include "tiled/layer_data.hpp"
#include "tiled/loader.hpp"
#include "tiled/project_files.hpp"

namespace butai::tiled {
namespace {

constexpr int kLargestCellSide = 65'536;
constexpr int kFarthestCell = 1 << 27;

Grid readGrid(const Element& map) {
  Grid grid;
  grid.orientation =
      map.choice<Orientation>("orientation", {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"});
  grid.cellSize = {map.integer("tilewidth", std::nullopt, 1, kLargestCellSide),
                   map.integer("tileheight", std::nullopt, 1, kLargestCellSide)};
  grid.renderOrder = map.choice<RenderOrder>("renderorder", {"right-down", "right-up", "left-down", "left-up"});
  grid.rows = map.integer("height", 0);
  grid.staggerX = map.choice<bool>("staggeraxis", {"y", "x"});
  grid.staggerEven = map.choice<bool>("staggerindex", {"odd", "even"});
  grid.hexSide = map.integer("hexsidelength", 0, -kLargestCellSide, kLargestCellSide);
  grid.skew = {map.integer("skewx", 0, -kLargestCellSide, kLargestCellSide),
               map.integer("skewy", 0, -kLargestCellSide, kLargestCellSide)};
  return grid;
}

IVec2 readSizeInCells(const Element& element, std::optional<IVec2> fallback) {
  const IVec2 size(element.integer("width", fallback ? std::optional(fallback->x) : std::nullopt),
                   element.integer("height", fallback ? std::optional(fallback->y) : std::nullopt));
  if (static_cast<std::uint64_t>(size.x) * static_cast<std::uint64_t>(size.y) > limits::kMapCells) {
    element.fail(fmt::format("{} x {} cells are past the limit of {}", size.x, size.y, limits::kMapCells),
                 ErrorCode::LimitExceeded);
  }
  return size;
}

IVec2 readCellPlace(const Element& element) {
  return {element.integer("x", 0, -kFarthestCell, kFarthestCell),
          element.integer("y", 0, -kFarthestCell, kFarthestCell)};
}

std::optional<Layer::Kind> layerKindOf(const Element& element) {
  const std::string_view kind = element.kind();
  if (kind == "layer" || kind == "tilelayer") return Layer::Kind::Tiles;
  if (kind == "objectgroup") return Layer::Kind::Objects;
  if (kind == "imagelayer") return Layer::Kind::Image;
  if (kind == "group") return Layer::Kind::Group;
  if (!element.isXml()) element.fail(fmt::format("unknown type of layer \"{}\"", kind), ErrorCode::Unsupported);
  return std::nullopt;
}

LayerStyle readStyle(const Element& element, Layer::Kind kind) {
  // Before Tiled 0.15 an image layer's offset was its x and y.
  const Vec2 oldOffset = kind == Layer::Kind::Image ? element.pair("x", "y", {0, 0}) : Vec2(0, 0);
  return {
      .offset = element.pair("offsetx", "offsety", oldOffset),
      .parallax = element.pair("parallaxx", "parallaxy", {1, 1}),
      .tint = element.color("tintcolor").value_or(Color{}),
      .opacity = std::clamp(element.number("opacity", 1), 0.0F, 1.0F),
      .visible = element.flag("visible", true),
      .blend = element.choice<BlendMode>(
          "mode", {"normal", "add", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn",
                   "hard-light", "soft-light", "difference", "exclusion"}),
  };
}

LayerStyle styleWithin(const LayerStyle& group, const LayerStyle& own) {
  const auto bounded = [](float factor) { return std::clamp<float>(factor, -1e9F, 1e9F); };
  return {group.offset + own.offset,
          {bounded(group.parallax.x * own.parallax.x), bounded(group.parallax.y * own.parallax.y)},
          group.tint * own.tint,
          group.opacity * own.opacity,
          group.visible && own.visible,
          own.blend == BlendMode::Normal ? group.blend : own.blend};
}

/// Gives a new id to each that has none, as in files before 2015, or that repeats an earlier one's.
void makeUnique(const std::vector<int*>& ids) {
  int last = 0;
  for (const int* id : ids) last = std::max(last, *id);
  std::set<int> seen = {0};
  for (int* id : ids) {
    if (!seen.insert(*id).second) *id = ++last;
  }
}

}  // namespace

Loader::Loader(std::string_view path, const MapOptions& options)
    : options_(options),
      files_(options.files != nullptr ? *options.files : diskFiles()),
      map_{.path = std::string(path)},
      project_(path, files_, warnings_) {}

Map Loader::load() && {
  const Element root = open(map_.path).root("map");
  map_.grid = readGrid(root);
  map_.infinite = root.flag("infinite", false);
  map_.size = map_.infinite ? IVec2(root.integer("width", 0), root.integer("height", 0)) : readSizeInCells(root, {});
  map_.background = root.color("backgroundcolor");
  map_.parallaxOrigin = root.pair("parallaxoriginx", "parallaxoriginy", {0, 0});
  root.following([&] {
    for (const std::string& file : projectFilesFor(map_.path, options_)) project_.add(open(file).root("project"));
  });
  map_.className = root.text("class");
  map_.properties = project_.resolve(root, map_.className);

  GidTable gids(map_.grid.orientation == Orientation::Hexagonal);
  for (const Element& reference : root.children("tileset", "tilesets")) addTileset(reference, gids);
  readLayers(root, std::nullopt, gids);
  giveIds();
  map_.warnings = warnings_.take(map_.path);
  return std::move(map_);
}

void Loader::noteFile(const std::string& path) {
  if (noted_.insert(path).second) map_.files.push_back(path);
}

const Document& Loader::open(const std::string& path) {
  noteFile(path);
  return *documents_.emplace_back(std::make_unique<Document>(asText(valueOrThrow(readInAnyCase(files_, path))), path));
}

void Loader::enter(const std::string& path) {
  constexpr std::size_t kLongestChain = 16;
  if (std::ranges::find(chain_, path) != chain_.end()) {
    throw Failure({.file = path, .cause = "this file refers to itself, in a cycle"});
  }
  if (chain_.size() == kLongestChain) {
    throw Failure({.code = ErrorCode::LimitExceeded,
                   .file = path,
                   .cause = fmt::format("templates nested deeper than the limit of {}", kLongestChain)});
  }
  chain_.push_back(path);
}

void Loader::readLayers(const Element& parent, std::optional<std::size_t> group, const GidTable& gids) {
  for (const Element& element : parent.children("", "layers")) {
    const std::optional<Layer::Kind> kind = layerKindOf(element);
    if (!kind) continue;
    Layer& layer = map_.layers.emplace_back();
    layer.kind = *kind;
    layer.id = element.integer("id", 0);
    layer.name = element.text("name");
    layer.className = element.text("class");
    layer.properties = project_.resolve(element, layer.className);
    layer.group = group;
    layer.ownStyle = readStyle(element, *kind);
    layer.style = group ? styleWithin(map_.layers[*group].style, layer.ownStyle) : layer.ownStyle;

    switch (*kind) {
      case Layer::Kind::Tiles:
        readCells(element, layer, gids);
        break;
      case Layer::Kind::Objects:
        for (const Element& object : element.children("object", "objects")) {
          layer.objects.push_back(readObject(object, gids, map_.grid, layer.style.offset));
        }
        if (element.choice("draworder", {"topdown", "index"}) == 0) {
          std::ranges::stable_sort(layer.objects, {}, [](const Object& object) { return object.position.y; });
        }
        break;
      case Layer::Kind::Image:
        layer.image = readImage(element);
        layer.repeatX = element.flag("repeatx", false);
        layer.repeatY = element.flag("repeaty", false);
        break;
      case Layer::Kind::Group:
        readLayers(element, map_.layers.size() - 1, gids);
        break;
    }
  }
}

void Loader::readCells(const Element& element, Layer& layer, const GidTable& gids) {
  const Element data = element.isXml() ? element.child("data") : element;
  std::size_t staleCells = 0;
  std::string firstStale;
  const auto fill = [&](const Element& part, IVec2 low, IVec2 size) {
    const std::size_t count = static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y);
    cells_.spend(count, part);
    IVec2 cell = low;
    readGids(data, part, count, [&](std::uint32_t gid) {
      const PlacedTile placed = gids.find(gid);
      if (placed) {
        const std::size_t chunks = layer.cells.chunkCount();
        layer.cells.set(cell, placed);
        chunks_.spend(layer.cells.chunkCount() - chunks, part);
      }
      if (GidTable::isStale(gid, placed) && staleCells++ == 0) {
        firstStale = fmt::format("cell ({}, {}) of the layer \"{}\" has {}", cell.x, cell.y, layer.name,
                                 gids.describeStale(gid));
      }
      if (++cell.x == low.x + size.x) cell = {low.x, cell.y + 1};
    });
  };

  const IVec2 origin = readCellPlace(element);
  const std::vector<Element> chunks = data.children("chunk", "chunks");
  for (const Element& chunk : chunks) fill(chunk, origin + readCellPlace(chunk), readSizeInCells(chunk, {}));
  if (chunks.empty()) {
    const bool blank = data.isXml() ? trimmed(data.content()).empty() && !data.child("tile") : !data.has("data");
    if (!blank || !map_.infinite) fill(data ? data : element, origin, readSizeInCells(element, map_.size));
  }
  if (staleCells == 0) return;
  warnings_.add(element,
                firstStale + (staleCells == 1 ? "; the cell shows nothing"
                                              : fmt::format("; {} such cells show nothing", staleCells)),
                "paint over or erase it in Tiled");
}

void Loader::giveIds() {
  std::vector<int*> layerIds;
  std::vector<int*> objectIds;
  for (Layer& layer : map_.layers) {
    layerIds.push_back(&layer.id);
    for (Object& object : layer.objects) objectIds.push_back(&object.id);
  }
  makeUnique(layerIds);
  makeUnique(objectIds);
}

Result<Map> Map::load(std::string_view path, const MapOptions& options) {
  return guarded(path, [&] { return Loader(path, options).load(); });
}

bool Map::recognizes(ByteView content) {
  if (json::looksLikeObject(asText(content))) {
    const std::string text = uncheckedText(asText(content));
    const auto hasKey = [&](std::string_view key) { return text.find(key) != std::string::npos; };
    return hasKey("\"layers\"") && (hasKey("\"tilewidth\"") || hasKey("\"tilelayer\"") || hasKey("\"objectgroup\""));
  }
  const std::string start = uncheckedText(asText(content).substr(0, std::size_t{1} << 20U));
  std::string_view text = trimmed(start);
  // Past the declaration, the document type and comments.
  while (text.starts_with("<?") || text.starts_with("<!")) {
    const std::string_view closer = text.starts_with("<!--") ? "-->" : ">";
    const std::size_t end = text.find(closer);
    if (end == std::string_view::npos) return false;
    text = trimmed(text.substr(end + closer.size()));
  }
  return text.starts_with("<map") && text.find_first_of(" \t\r\n>") == 4;
}

}  // namespace butai::tiled

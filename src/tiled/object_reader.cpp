#include <algorithm>
#include <array>
#include <limits>

#include "butai/core/internal/number.hpp"
#include "tiled/loader.hpp"

namespace butai::tiled {
namespace {

bool hasPart(const Element& object, const char* name) {
  return object.isXml() ? static_cast<bool>(object.child(name)) : object.has(name);
}

std::vector<Vec2> readPoints(const Element& object, const char* name) {
  std::vector<Vec2> points;
  if (!object.isXml()) {
    for (const Element& point : object.children("", name)) points.push_back(point.pair("x", "y", {0, 0}));
    return points;
  }
  constexpr std::string_view kGaps = " \t\r\n,";
  const Element shape = object.child(name);
  const std::string_view text = shape.text("points");
  std::vector<float> numbers;
  for (std::size_t from = text.find_first_not_of(kGaps); from != std::string_view::npos;) {
    const std::size_t to = text.find_first_of(kGaps, from);
    const std::optional<double> number = parseFinite(text.substr(from, to - from));
    if (!number || std::abs(*number) > Element::kLargest) {
      shape.fail(fmt::format("\"{}\" among the points is not a coordinate", text.substr(from, to - from)));
    }
    numbers.push_back(static_cast<float>(*number));
    from = text.find_first_not_of(kGaps, to);
  }
  if (numbers.size() % 2 != 0) shape.fail("the last of the points has no y");
  for (std::size_t i = 0; i < numbers.size(); i += 2) points.emplace_back(numbers[i], numbers[i + 1]);
  return points;
}

Text readText(const Element& element) {
  return {
      .text = element.isXml() ? element.content() : std::string(element.text("text")),
      .fontFamily = std::string(element.text("fontfamily")),
      .size = element.number("pixelsize", 16),
      .color = element.color("color").value_or(Text().color),
      .alignX = element.choice<Align>("halign", {"left", "center", "right", "justify"}),
      .alignY = element.choice<Align>("valign", {"top", "center", "bottom"}),
      .wrap = element.flag("wrap", false),
      .bold = element.flag("bold", false),
      .italic = element.flag("italic", false),
      .underline = element.flag("underline", false),
      .strikeout = element.flag("strikeout", false),
      .kerning = element.flag("kerning", true),
  };
}

void readShape(const Element& element, Object& object) {
  constexpr std::array<std::pair<const char*, Shape>, 3> kPlain = {
      {{"ellipse", Shape::Ellipse}, {"capsule", Shape::Capsule}, {"point", Shape::Point}}};
  for (const auto& [name, shape] : kPlain) {
    if (element.isXml() ? hasPart(element, name) : element.flag(name, false)) object.shape = shape;
  }
  for (const auto& [name, shape] : {std::pair("polygon", Shape::Polygon), std::pair("polyline", Shape::Polyline)}) {
    if (!hasPart(element, name)) continue;
    object.shape = shape;
    object.points = readPoints(element, name);
  }
  if (hasPart(element, "text")) {
    object.shape = Shape::Text;
    object.text = readText(element.child("text"));
  }
}

/// Turns Tiled's coordinates into pixels. Shapes lie in the map's plane, while tiles and text stand upright on it.
void place(Object& object, const Tileset* tileset, const Grid& grid, Vec2 offset) {
  const Affine plane = grid.objectPlane();
  object.position = plane * object.position + offset;
  Affine own;
  if (object.tile || object.lostTile) {
    const Vec2 usual(grid.orientation == Orientation::Isometric ? 0.5F : 0, 1);
    const Vec2 corner = -object.size * (tileset != nullptr ? tileset->objectAlignment.value_or(usual) : usual);
    own = {.x = corner.x, .y = corner.y};
  } else if (object.shape != Shape::Text) {
    own = {plane.a, plane.b, plane.c, plane.d};
  }
  object.transform = Affine::from(object.position, object.rotation) * own;
}

}  // namespace

Object Loader::readObject(const Element& element, const GidTable& gids, const Grid& grid, Vec2 offset) {
  auto [object, layersOfProperties, tileset] = readStoredObject(element, gids);
  if (object.tile) {
    if (object.className.empty()) object.className = object.tile->className;
    if (object.size.x == 0) object.size.x = object.tile->source.width;
    if (object.size.y == 0) object.size.y = object.tile->source.height;
    const auto ofTile = ownTileProperties_.find(object.tile.tile);
    if (ofTile != ownTileProperties_.end()) layersOfProperties.insert(layersOfProperties.begin(), ofTile->second);
  }
  object.properties = project_.overlay(project_.defaults(object.className), {}, element);
  for (const Properties& own : layersOfProperties) {
    if (!own.empty()) object.properties = project_.overlay(object.properties, own, element);
  }
  project_.spendOnCopy(object.name.size() + object.className.size() + object.text.text.size() +
                           object.text.fontFamily.size() + (object.points.size() * sizeof(Vec2)),
                       element);
  place(object, tileset, grid, offset);
  return std::move(object);
}

Loader::StoredObject Loader::readStoredObject(const Element& element, const GidTable& gids) {
  StoredObject stored;
  if (const std::string path = element.resolve(element.text("template")); !path.empty()) {
    stored = *element.following([&] { return &readTemplate(path); });
  }
  Object& object = stored.object;
  object.id = element.integer("id", 0);
  // An empty name or class does not override the template's.
  if (!element.text("name").empty()) object.name = element.text("name");
  if (!element.className().empty()) object.className = element.className();
  object.position = element.pair("x", "y", {0, 0});
  object.size = element.pair("width", "height", object.size);
  object.rotation = element.number("rotation", object.rotation);
  object.opacity = std::clamp(element.number("opacity", object.opacity), 0.0F, 1.0F);
  object.visible = element.flag("visible", object.visible);
  readShape(element, object);
  readObjectTile(element, gids, stored);
  stored.properties.push_back(project_.read(element));
  return stored;
}

void Loader::readObjectTile(const Element& element, const GidTable& gids, StoredObject& stored) {
  Object& object = stored.object;
  // Some versions wrote a flipped gid as a signed number.
  const auto gid = static_cast<std::uint32_t>(
      element.whole("gid", 0, std::numeric_limits<std::int32_t>::min(), std::numeric_limits<std::uint32_t>::max()));
  if ((gid & GidTable::kIdBits) != 0) {
    object.tile = gids.find(gid);
    object.lostTile = !object.tile;
    object.shape = Shape::Rectangle;
    stored.tileset = gids.ownerOf(gid);
    if (GidTable::isStale(gid, object.tile) && !warnings_.isFull()) {
      warnings_.add(element, fmt::format("the object has {}; it is kept, and shows nothing", gids.describeStale(gid)),
                    "give it another tile in Tiled, or delete it");
    }
  }
  if (object.tile) object.shape = Shape::Tile;
}

const Loader::StoredObject& Loader::readTemplate(const std::string& path) {
  if (const auto known = templates_.find(path); known != templates_.end()) return known->second;
  return templates_[path] = nested(path, [&](const Document& file) {
           const Element root = file.root("template");
           // A template's gid counts in its own tileset, whatever the map's are.
           GidTable gids;
           if (const Element tileset = root.child("tileset")) addTileset(tileset, gids);
           if (!root.child("object")) root.fail("the template holds no object");
           return readStoredObject(root.child("object"), gids);
         });
}

}  // namespace butai::tiled

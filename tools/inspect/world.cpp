#include <array>

#include <fmt/format.h>

#include "butai/tiled/world.hpp"
#include "inspect/inspect.hpp"

namespace butai::tool {
namespace {

/// With each map's own size, since what a world states may be old or left out.
tiled::World measuredWorld(tiled::World world, Rect& bounds) {
  for (tiled::WorldMap& placed : world.maps) {
    const Result<tiled::Map> map = tiled::Map::load(placed.path);
    if (!map) world.warnings.push_back(map.error());
    const Rect own = map ? map->bounds() : Rect::between({0, 0}, placed.size);
    placed.size = own.size();
    bounds = bounds.united(Rect::between(placed.position + own.low(), placed.position + own.high()));
  }
  return world;
}

std::string worldAsJson(const tiled::World& world, const Rect& bounds) {
  json::Writer out;
  out.beginObject().member("kind", "world").member("onlyShowAdjacentMaps", world.onlyShowAdjacentMaps);
  out.array("bounds", std::array{bounds.x, bounds.y, bounds.width, bounds.height});
  writeProperties(out.key("properties"), world.properties);
  out.key("maps").beginArray();
  for (const tiled::WorldMap& map : world.maps) {
    out.beginObject().member("file", map.path).member("x", map.position.x).member("y", map.position.y);
    out.member("width", map.size.x).member("height", map.size.y).endObject();
  }
  writeWarnings(out.endArray(), world.warnings);
  return out.endObject().text() + '\n';
}

std::string worldAsText(const tiled::World& world, const Rect& bounds) {
  std::string text = fmt::format("{}: a Tiled world, {} map{} in {} x {} pixels\n", world.path, world.maps.size(),
                                 world.maps.size() == 1 ? "" : "s", bounds.width, bounds.height);
  for (const tiled::WorldMap& map : world.maps) {
    text +=
        fmt::format("map {:?}: {} x {} at {}, {}\n", map.path, map.size.x, map.size.y, map.position.x, map.position.y);
  }
  return text + warningLines(world.warnings);
}

Result<std::string> describeWorld(const InspectOptions& options) {
  return tiled::World::load(options.file).map([&](tiled::World&& loaded) {
    Rect bounds;
    const tiled::World world = measuredWorld(std::move(loaded), bounds);
    return options.json ? worldAsJson(world, bounds) : worldAsText(world, bounds);
  });
}

}  // namespace

InspectKind inspectWorldKind() { return {"a Tiled world", tiled::World::recognizes, describeWorld}; }

}  // namespace butai::tool

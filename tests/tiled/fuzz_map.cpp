// A libFuzzer target for the Tiled readers; CONTRIBUTING.md says how to run it. Zero bytes cut the input into the map
// and the files that it may refer to.

#include <algorithm>
#include <cstdint>

#include "butai/tiled/layout.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace butai;
  MemoryFiles files;
  std::string_view rest = asText({data, size});
  for (const char* name : {"map", "a.tiled-project", "tileset", "template", "image"}) {
    const std::size_t end = name == std::string_view("image") ? rest.size() : std::min(rest.find('\0'), rest.size());
    if (end > 0) files.add(name, rest.substr(0, end));
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  static_cast<void>(tiled::Map::recognizes({data, size}));
  const Result<tiled::Map> map = tiled::Map::load("map", {.files = &files});
  if (!map) return 0;
  const Rect bounds = map->bounds();
  static_cast<void>(map->grid.corners(map->grid.cellAt(bounds.center())));
  static_cast<void>(map->collisionShapes({.area = Rect{bounds.x, bounds.y, 100, 100}}));
  for (const tiled::Layer& layer : map->layers) static_cast<void>(map->tileReach(layer));
  static_cast<void>(tiled::Layout::recognizes(*map));
  static_cast<void>(tiled::Layout::fromMap(*map));
  return 0;
}

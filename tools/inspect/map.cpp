#include <array>
#include <iterator>

#include <fmt/format.h>

#include "butai/tiled/layout.hpp"
#include "inspect/inspect.hpp"

namespace butai::tool {
namespace {

const char* spelled(tiled::Orientation orientation) {
  return std::array{"orthogonal", "isometric", "staggered", "hexagonal", "oblique"}.at(
      static_cast<std::size_t>(orientation));
}

const char* spelled(tiled::Layer::Kind kind) {
  return std::array{"tiles", "objects", "image", "group"}.at(static_cast<std::size_t>(kind));
}

const char* spelled(tiled::Shape shape) {
  return std::array{"rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "tile", "text"}.at(
      static_cast<std::size_t>(shape));
}

std::size_t filledCells(const tiled::Layer& layer) {
  std::size_t count = 0;
  layer.cells.forEach([&count](IVec2, tiled::PlacedTile) { ++count; });
  return count;
}

void writeValue(json::Writer& out, const tiled::Value& value) {
  using Type = tiled::Value::Type;
  if (value.type() == Type::Class) {
    writeProperties(out, value.members());
  } else if (value.type() == Type::List) {
    out.beginArray();
    for (const tiled::Value& item : value.items()) writeValue(out, item);
    out.endArray();
  } else if (value.type() == Type::Bool) {
    out.value(value.flag());
  } else if (value.type() == Type::Int || value.type() == Type::Object) {
    out.value(value.integer());
  } else if (value.type() == Type::Float) {
    out.value(value.real());
  } else if (value.type() == Type::Color && value != tiled::Value::noColor()) {
    const Rgba8 color = value.color().bytes();
    out.value(fmt::format("#{:02x}{:02x}{:02x}{:02x}", color.a, color.r, color.g, color.b));  // As Tiled spells it.
  } else {
    out.value(value.text());
  }
}

/// Opens the object of a layer, an object or a widget.
template <class Thing>
json::Writer& beginThing(json::Writer& out, const Thing& thing) {
  out.beginObject().member("id", thing.id).member("name", thing.name).member("class", thing.className);
  writeProperties(out.key("properties"), thing.properties);
  return out;
}

std::array<float, 4> numbersOf(const Rect& box) { return {box.x, box.y, box.width, box.height}; }

std::string mapAsJson(const tiled::Map& map, const tiled::Layout* layout) {
  json::Writer out;
  out.beginObject().member("kind", layout != nullptr ? "layout" : "map").member("class", map.className);
  out.member("orientation", spelled(map.grid.orientation)).member("infinite", map.infinite);
  out.array("cells", std::array{map.extent().size().x, map.extent().size().y});
  out.array("cellSize", std::array{map.grid.cellSize.x, map.grid.cellSize.y}).array("bounds", numbersOf(map.bounds()));
  writeProperties(out.key("properties"), map.properties);
  out.array("files", map.files).key("tilesets").beginArray();
  for (const auto& tileset : map.tilesets) {
    out.beginObject().member("name", tileset->name).member("tiles", tileset->tiles.size()).endObject();
  }
  out.endArray().key("layers").beginArray();
  for (const tiled::Layer& layer : map.layers) {
    beginThing(out, layer).member("kind", spelled(layer.kind)).member("visible", layer.style.visible);
    if (layer.group) out.member("group", map.layers[*layer.group].id);
    out.member("tiles", filledCells(layer)).key("objects").beginArray();
    for (const tiled::Object& object : layer.objects) {
      beginThing(out, object)
          .member("shape", spelled(object.shape))
          .array("bounds", numbersOf(object.bounds()))
          .endObject();
    }
    out.endArray().endObject();
  }
  out.endArray();
  if (layout != nullptr) {
    out.key("widgets").beginArray();
    for (const tiled::WidgetData& widget : layout->widgets) {
      beginThing(out, widget)
          .member("kind", tiled::nameOf(widget.kind))
          .array("box", numbersOf(widget.box))
          .endObject();
    }
    out.endArray();
  }
  writeWarnings(out, map.warnings);
  return out.endObject().text() + '\n';
}

/// Names are printed quoted and escaped, so that none can forge a line.
std::string mapAsText(const tiled::Map& map, const tiled::Layout* layout) {
  const IVec2 cells = map.extent().size();
  std::string text =
      fmt::format("{}: a Tiled {}, {}{}, {} x {} cells of {} x {} pixels\n", map.path,
                  layout != nullptr ? "layout" : "map", map.infinite ? "infinite and " : "",
                  spelled(map.grid.orientation), cells.x, cells.y, map.grid.cellSize.x, map.grid.cellSize.y);
  const auto out = std::back_inserter(text);
  for (const auto& tileset : map.tilesets) {
    fmt::format_to(out, "tileset {:?}: {} tiles\n", tileset->name, tileset->tiles.size());
  }
  for (const tiled::Layer& layer : map.layers) {
    const std::size_t count = filledCells(layer) + layer.objects.size();
    fmt::format_to(out, "layer {:?}: {}{}{}{}\n", layer.name, count > 0 ? fmt::format("{} ", count) : "",
                   spelled(layer.kind), layer.group ? fmt::format(", in {:?}", map.layers[*layer.group].name) : "",
                   layer.style.visible ? "" : ", hidden");
    for (const tiled::Object& object : layer.objects) {
      if (layout != nullptr || (object.name.empty() && object.className.empty())) continue;
      fmt::format_to(out, "  object {} {:?}: {}{} at {}, {}\n", object.id, object.name, spelled(object.shape),
                     object.className.empty() ? "" : fmt::format(" of class {:?}", object.className), object.position.x,
                     object.position.y);
    }
  }
  text += warningLines(map.warnings);
  if (layout == nullptr) return text;
  for (const tiled::WidgetData& widget : layout->widgets) {
    if (widget.id < 0 && widget.name.empty()) continue;
    const auto [x, y, width, height] = widget.box;
    fmt::format_to(out, "widget {} {:?}: {}, {} x {} at {}, {}\n", widget.id, widget.name, tiled::nameOf(widget.kind),
                   width, height, x, y);
  }
  return text;
}

Result<std::string> describeMap(const InspectOptions& options) {
  const auto describe = options.json ? mapAsJson : mapAsText;
  return tiled::Map::load(options.file).and_then([&](const tiled::Map& map) -> Result<std::string> {
    if (!tiled::Layout::recognizes(map)) return describe(map, nullptr);
    return tiled::Layout::fromMap(map).map([&](const tiled::Layout& layout) { return describe(map, &layout); });
  });
}

}  // namespace

void writeProperties(json::Writer& out, const tiled::Properties& properties) {
  out.beginObject();
  for (const auto& [name, value] : properties) writeValue(out.key(name), value);
  out.endObject();
}

InspectKind inspectMapKind() { return {"a Tiled map", byContent<tiled::Map::recognizes>, describeMap}; }

}  // namespace butai::tool

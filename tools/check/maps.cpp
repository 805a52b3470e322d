// The problems of Tiled's worlds, maps, layouts and tilesets.

#include "butai/core/path.hpp"
#include "butai/json/internal/writer.hpp"
#include "butai/rig/rig.hpp"
#include "butai/sheets/sprite_sheet.hpp"
#include "butai/tiled/layout.hpp"
#include "butai/tiled/world.hpp"
#include "check/checker.hpp"
#include "common/folders.hpp"

namespace butai::tool {
namespace {

std::string placeNamed(std::string_view kind, std::string_view name) {
  return std::string(kind).append(" \"").append(name) + '"';
}

std::string placeOfObject(std::string_view name, int id) {
  return name.empty() ? "object " + std::to_string(id) : placeNamed("object", name);
}

/// Only the game knows whether it needs the file, so a missing one is no error.
void checkFileValue(Checker& checker, const tiled::Value& value, const std::string& user, const std::string& place) {
  const std::string_view file = value.type() == tiled::Value::Type::File ? value.text() : "";
  if (!file.empty() && !checker.files.exists(file) && !isFolder(file)) {
    checker.warning(
        {.code = ErrorCode::NotFound, .file = user, .place = place, .cause = std::string(file) + ": no such file"});
  }
  for (const tiled::Property& member : value.members()) checkFileValue(checker, member.value, user, place);
  for (const tiled::Value& item : value.items()) checkFileValue(checker, item, user, place);
}

void checkFileProperties(Checker& checker, const tiled::Properties& properties, const std::string& user,
                         const std::string& owner) {
  for (const tiled::Property& property : properties) {
    checkFileValue(checker, property.value, user, owner + ", " + placeNamed("property", property.name));
  }
}

void checkMapImage(Checker& checker, const tiled::ImageSource& image, const std::string& user,
                   const std::string& place) {
  if (!image.path.empty()) {
    checker.picture(image.path, user, place);
  } else if (const Result<Image> decoded = Image::fromMemory(image.embedded, "an embedded image"); !decoded) {
    checker.error({.code = decoded.error().code, .file = user, .place = place, .cause = decoded.error().message()});
  }
}

void checkTiles(Checker& checker, const tiled::Tileset& tileset, const std::string& user) {
  const std::string place = placeNamed("tileset", tileset.name);
  checkFileProperties(checker, tileset.properties, user, place);
  std::set<const tiled::ImageSource*> seen = {nullptr};
  for (const tiled::Tile& tile : tileset.tiles) {
    if (seen.insert(tile.image.get()).second) checkMapImage(checker, *tile.image, user, place);
    if (!tile.properties.empty())
      checkFileProperties(checker, tile.properties, user, "tile " + std::to_string(tile.id));
  }
}

/// The names that a Character widget asks of its rig.
void checkCharacterWidget(Checker& checker, const tiled::WidgetData& widget, const std::string& user) {
  const Result<Rig> rig = Rig::load(widget.properties["file"].text(), {.allowMissingRegions = true});
  if (!rig) return;  // That is the file property's problem, or the rig's.
  const auto expect = [&](const Result<std::size_t>& found) {
    if (found) return;
    checker.error(
        {found.error().code, user, placeOfObject(widget.name, widget.id), found.error().cause, found.error().remedy});
  };
  if (const std::string_view name = widget.properties["animation"].text(); !name.empty()) {
    expect(rig->findAnimation(name));
  }
  if (const std::string_view name = widget.properties["skin"].text(); !name.empty()) expect(rig->findSkin(name));
}

/// A widget loads the files that its properties name.
void checkWidgetFiles(Checker& checker, const tiled::WidgetData& widget, const std::string& user) {
  for (const auto& [name, value] : widget.properties) {
    if (value.type() != tiled::Value::Type::File || value.text().empty() || checker.files.exists(value.text()))
      continue;
    checker.error({.code = ErrorCode::NotFound,
                   .file = user,
                   .place = placeOfObject(widget.name, widget.id) + ", " + placeNamed("property", name),
                   .cause = std::string(value.text()) + ": no such file"});
  }
}

void checkWidgetRegions(Checker& checker, const tiled::WidgetData& widget, const std::string& user) {
  const tiled::Properties& properties = widget.properties;
  const auto expect = [&](std::string_view file, std::string_view name) {
    if (!SpriteSheet::isSheetPath(file)) return;
    const Result<SpriteSheet> sheet = SpriteSheet::load(file);
    if (!sheet) return;  // That is the file property's problem, or the sheet's.
    if (const Result<std::size_t> found = sheet->findRegion(name); !found) {
      checker.error(
          {found.error().code, user, placeOfObject(widget.name, widget.id), found.error().cause, found.error().remedy});
    }
  };
  expect(properties["image"].text(), properties["region"].text());
  // Each part of a widget, such as "hover", has a "hoverImage", a "hoverRegion" or both.
  for (const auto& [property, value] : properties) {
    for (const std::string_view ending : {"Image", "Region"}) {
      if (!property.ends_with(ending)) continue;
      const std::string part = property.substr(0, property.size() - ending.size());
      const std::string_view file = properties[part + "Image"].text();
      const std::string_view name = properties[part + "Region"].text();
      expect(file.empty() && !name.empty() ? properties["image"].text() : file, name);
    }
  }
}

void checkWidgets(Checker& checker, const tiled::Map& map) {
  const Result<tiled::Layout> layout = tiled::Layout::fromMap(map);
  if (!checker.passes(layout)) return;
  for (const tiled::WidgetData& widget : layout->widgets) {
    if (widget.kind == tiled::WidgetKind::Area) continue;
    checkWidgetFiles(checker, widget, map.path);
    checkWidgetRegions(checker, widget, map.path);
    if (widget.kind == tiled::WidgetKind::Character) checkCharacterWidget(checker, widget, map.path);
  }
}

/// A blank file has no tiles, so with one in place the map's look stale.
void reportStaleParts(Checker& checker, const tiled::Map& map) {
  for (const Error& warning : map.warnings) {
    if (warning.code == ErrorCode::NotFound) {
      checker.error(warning);
    } else if (checker.files.standIns.empty()) {
      checker.warning(warning, "stale");
    }
  }
}

/// The reader stops at the first missing tileset or template. A blank one in its place lets it go on to the others.
Result<tiled::Map> loadPastMissingFiles(Checker& checker, const std::string& path) {
  CaselessFiles& files = checker.files;
  for (;;) {
    Result<tiled::Map> map = tiled::Map::load(path, {.files = &files});
    if (map) {
      reportStaleParts(checker, *map);
      return map;
    }
    const bool isMissing = map.error().code == ErrorCode::NotFound;
    // Any other error may be the doing of a blank file.
    if (isMissing || files.standIns.empty()) checker.error(map.error());
    const std::string extension = path::extension(files.lastMissing);
    const char* blank = extension == ".tx" || extension == ".tj"
                            ? "<template><object/></template>"
                            : R"(<tileset name="" tilewidth="1" tileheight="1" tilecount="0" columns="0"/>)";
    if (!isMissing || !files.standIns.try_emplace(files.lastMissing, blank).second) return map;
  }
}

/// What a map's tilesets in files of their own get wrong is put down to those files.
void checkSharedTileset(Checker& checker, const tiled::Tileset& tileset) {
  checkTiles(checker, tileset, tileset.path);
  checker.reportLetterCase(tileset.path);
}

}  // namespace

void checkMap(Checker& checker, const std::string& path) {
  const Result<tiled::Map> map = loadPastMissingFiles(checker, path);
  const std::map standIns = std::exchange(checker.files.standIns, {});
  if (!map) {
    checker.reportLetterCase(path);
    return;
  }
  // The reader has looked at the tilesets' images, which are blamed on the file that names them.
  for (const auto& tileset : map->tilesets) {
    for (const tiled::Tile& tile : tileset->tiles) {
      if (tile.image) checker.files.misspelt.erase(tile.image->path);
    }
  }
  if (standIns.empty() && tiled::Layout::recognizes(*map)) checkWidgets(checker, *map);
  checkFileProperties(checker, map->properties, path, "the map");
  for (const tiled::Layer& layer : map->layers) {
    const std::string place = placeNamed("layer", layer.name);
    checkFileProperties(checker, layer.properties, path, place);
    if (layer.image) checkMapImage(checker, *layer.image, path, place);
    for (const tiled::Object& object : layer.objects) {
      checkFileProperties(checker, object.properties, path, placeOfObject(object.name, object.id));
      noteStringKeys(checker, object.properties, path, placeOfObject(object.name, object.id));
    }
  }
  for (const auto& tileset : map->tilesets) {
    if (tileset->path.empty()) checkTiles(checker, *tileset, path);
  }

  checker.reportLetterCase(path);
  for (const auto& tileset : map->tilesets) {
    if (tileset->path.empty() || standIns.contains(tileset->path)) continue;
    const std::string onDisk = checker.files.spelling(tileset->path);
    if (!checker.firstVisit(onDisk)) continue;
    onDisk == tileset->path ? checkSharedTileset(checker, *tileset) : checkTileset(checker, onDisk);
  }
}

void checkWorld(Checker& checker, const std::string& path) {
  const Result<tiled::World> world = tiled::World::load(path, {.files = &checker.files});
  if (!checker.passes(world)) return;
  for (const Error& warning : world->warnings) checker.warning(warning, "stale");
  checkFileProperties(checker, world->properties, path, "the world");
  std::vector<std::string> present;
  for (const tiled::WorldMap& map : world->maps) {
    if (checker.files.exists(map.path)) {
      present.push_back(checker.files.spelling(map.path));
    } else {
      checker.error({.code = ErrorCode::NotFound, .file = path, .cause = map.path + ": no such file"});
    }
  }
  checker.reportLetterCase(path);
  for (const std::string& map : present) {
    if (checker.firstVisit(map)) checkMap(checker, map);
  }
}

void checkTileset(Checker& checker, const std::string& path) {
  // Tilesets are read only through a map, so this one gets an empty map beside it.
  const std::string holder = path + ".tmj";
  json::Writer out;
  out.beginObject().member("orientation", "orthogonal").member("width", 1).member("height", 1);
  out.member("tilewidth", 1).member("tileheight", 1).key("layers").beginArray().endArray();
  out.key("tilesets").beginArray().beginObject().member("firstgid", 1).member("source", path::fileName(path));
  checker.files.standIns[holder] = out.endObject().endArray().endObject().text();
  const Result<tiled::Map> map = tiled::Map::load(holder, {.files = &checker.files});
  checker.files.standIns.clear();
  if (map && !map->tilesets.empty()) {
    reportStaleParts(checker, *map);
    checkSharedTileset(checker, *map->tilesets.front());
    return;
  }
  Error error = map ? map->warnings.front() : map.error();
  if (error.file == holder) {
    error.file = path;
    error.place.clear();
    if (error.cause.starts_with(path + ": ")) error.cause.erase(0, path.size() + 2);
  }
  checker.error(std::move(error));
  checker.reportLetterCase(path);
}

}  // namespace butai::tool

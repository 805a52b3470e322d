#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "butai/core/limits.hpp"
#include "butai/tiled/map.hpp"
#include "tiled/budget.hpp"
#include "tiled/element.hpp"
#include "tiled/gid_table.hpp"
#include "tiled/project.hpp"
#include "tiled/warnings.hpp"

namespace butai::tiled {

/// Reads one map and all that it refers to, each file once. Every function throws a Failure on bad input.
class Loader {
 public:
  Loader(std::string_view path, const MapOptions& options);

  [[nodiscard]] Map load() &&;

 private:
  /// An object as a file gives it: before its class and tile add to it, and with Tiled's coordinates.
  struct StoredObject {
    Object object;
    std::vector<Properties> properties;  ///< Those of its templates, then its own.
    const Tileset* tileset = nullptr;    ///< Of its tile, even if that is lost.
  };

  // map_reader.cpp
  const Document& open(const std::string& path);
  void noteFile(const std::string& path);
  void readLayers(const Element& parent, std::optional<std::size_t> group, const GidTable& gids);
  void readCells(const Element& element, Layer& layer, const GidTable& gids);
  void giveIds();

  // tileset_reader.cpp
  void addTileset(const Element& reference, GidTable& gids);
  const Tileset& readTileset(const Element& element, const std::string& path);
  void cutSheet(const Element& element, const std::shared_ptr<const ImageSource>& sheet, Tileset& tileset);
  void readTile(const Element& element, Tile& tile);
  void readAnimation(const Element& element, Tile& tile);
  std::shared_ptr<const ImageSource> readImage(const Element& owner);

  // object_reader.cpp
  Object readObject(const Element& element, const GidTable& gids, const Grid& grid, Vec2 offset);
  StoredObject readStoredObject(const Element& element, const GidTable& gids);
  void readObjectTile(const Element& element, const GidTable& gids, StoredObject& stored);
  const StoredObject& readTemplate(const std::string& path);

  const MapOptions& options_;
  const FileSource& files_;
  Map map_;
  Warnings warnings_;
  Project project_;
  std::vector<std::unique_ptr<Document>> documents_;
  std::set<std::string> noted_;
  std::vector<std::string> chain_;  // The tilesets and templates that are being read, outermost first.
  std::map<std::string, const Tileset*> tilesets_;
  std::map<std::string, StoredObject> templates_;
  std::map<std::pair<std::string, std::string>, std::shared_ptr<const ImageSource>> images_;  // By path and colour key.
  std::unordered_map<const Tile*, Properties> ownTileProperties_;
  Budget tiles_{std::size_t{1} << 20, "tiles in its tilesets"};
  Budget missingTilesets_{256, "tilesets that are missing"};
  Budget cells_{4 * limits::kMapCells, "cells in all its layers"};
  Budget chunks_{4 * limits::kMapCells / 256, "filled squares of 16 x 16 cells"};

  /// Reads the file at `path` through `read`, unless that closes a cycle.
  template <class Read>
  decltype(auto) nested(const std::string& path, Read read) {
    enter(path);
    decltype(auto) result = read(open(path));
    chain_.pop_back();
    return result;
  }
  void enter(const std::string& path);
};

}  // namespace butai::tiled

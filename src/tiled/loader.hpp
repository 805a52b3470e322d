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
#include "tiled/project.hpp"

namespace butai::tiled {

/// The tilesets of one map or template, by the gid of their first tile.
class GidTable {
 public:
  explicit GidTable(bool hexagonal = false) : hexagonal_(hexagonal) {}

  void add(std::uint32_t firstGid, const Tileset& tileset) { tilesets_[firstGid] = &tileset; }
  /// None for gid 0, and for a gid that is no tile's.
  [[nodiscard]] PlacedTile find(std::uint32_t gid) const;
  /// Fails at `where` unless the gid is 0. `user` says what holds it.
  void requireEmpty(std::uint32_t gid, const Element& where, std::string_view user) const;

 private:
  bool hexagonal_;
  std::map<std::uint32_t, const Tileset*> tilesets_;
};

/// Reads one map and all that it refers to, each file once. Every function throws a Failure on bad input.
class Loader {
 public:
  explicit Loader(const MapOptions& options);

  [[nodiscard]] Map load(std::string_view path) &&;

 private:
  /// An object as a file gives it: before its class and tile add to it, and with Tiled's coordinates.
  struct Draft {
    Object object;
    std::vector<Properties> properties;  ///< Those of its templates, then its own.
  };

  // map_reader.cpp
  const Document& open(const std::string& path);
  void noteFile(const std::string& path);
  void loadProjects();
  void readLayers(const Element& parent, std::optional<std::size_t> group, const GidTable& gids);
  void readCells(const Element& element, Layer& layer, const GidTable& gids);
  void giveIds();

  // tileset_reader.cpp
  void addTileset(const Element& reference, GidTable& gids);
  const Tileset& readTileset(const Element& element, const std::string& path);
  void cutSheet(const Element& element, const std::shared_ptr<const ImageSource>& sheet, Tileset& tileset);
  void readTile(const Element& element, Tile& tile);
  std::shared_ptr<const ImageSource> readImage(const Element& owner);

  // object_reader.cpp
  Object readObject(const Element& element, const GidTable& gids, const Grid& grid, Vec2 offset);
  Draft readDraft(const Element& element, const GidTable& gids);
  const Draft& readTemplate(const std::string& path);

  const MapOptions& options_;
  const FileSource& files_;
  Map map_;
  Project project_;
  std::vector<std::unique_ptr<Document>> documents_;
  std::set<std::string> noted_;
  std::vector<std::string> chain_;  // The tilesets and templates that are being read, outermost first.
  std::map<std::string, const Tileset*> tilesets_;
  std::map<std::string, Draft> templates_;
  std::map<std::pair<std::string, std::string>, std::shared_ptr<const ImageSource>> images_;  // By path and colour key.
  std::unordered_map<const Tile*, Properties> ownTileProperties_;
  Budget tiles_{std::size_t{1} << 20, "tiles in its tilesets"};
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

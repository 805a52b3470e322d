#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "butai/tiled/map.hpp"

namespace butai::tiled {

/// Where a map lies in a world.
struct WorldMap {
  std::string path = {};  ///< Resolved against the world's file.
  Vec2 position{0, 0};    ///< Of the map's origin, in the world's pixels.
  Vec2 size{0, 0};        ///< As the world states it; 0 if it does not.

  friend bool operator==(const WorldMap&, const WorldMap&) = default;
};

/// A .world file: maps that lie side by side. The maps themselves are not read.
struct World {
  std::string path = {};
  /// From the bottom up: those that it lists, then the files in its folder that each of its patterns matches.
  std::vector<WorldMap> maps = {};
  bool onlyShowAdjacentMaps = false;  ///< The world is too large to load whole.
  Properties properties = {};
  std::vector<Error> warnings = {};

  /// Patterns need a file source that can list a folder.
  [[nodiscard]] static Result<World> load(std::string_view path, const MapOptions& options = {});
  /// Whether a file is named as a world, or says that it is one.
  [[nodiscard]] static bool recognizes(ByteView content, std::string_view path = {});
};

}  // namespace butai::tiled

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "butai/core/files.hpp"
#include "butai/core/time.hpp"
#include "butai/tiled/object.hpp"

namespace butai::tiled {

struct Tileset;

/// An image that a map refers to. It is not decoded here.
struct ImageSource {
  std::string path = {};               ///< Resolved against the file that names it. Empty if the image is embedded.
  Bytes embedded = {};                 ///< The content of an image file that is stored in the map or tileset.
  IVec2 size{0, 0};                    ///< The file's own size where it can be read, or else what Tiled saved.
  std::optional<Rgba8> colorKey = {};  ///< Pixels of this colour are transparent.
};

/// One tile of a tileset.
struct Tile {
  /// One step of an animation.
  struct Frame {
    const Tile* tile = nullptr;
    Seconds duration;
  };

  int id = 0;               ///< As Tiled shows it: unique in its tileset.
  std::uint32_t index = 0;  ///< Counts through all the tiles of a map, for tables with a row for each.
  const Tileset* tileset = nullptr;
  std::shared_ptr<const ImageSource> image = {};  ///< Null if the tile has none.
  Rect source = {};                               ///< The tile's part of the image, in pixels.
  std::string className = {};
  Properties properties = {};
  std::vector<Frame> animation = {};
  std::vector<Object> shapes = {};  ///< From Tiled's collision editor.

  /// The tile that is shown at a time: this one unless it is animated.
  [[nodiscard]] const Tile& frameAt(Seconds time) const;
};

/// A sheet of tiles or a collection of images. Its tiles point at it, so it cannot be copied.
struct Tileset {
  Tileset() = default;
  Tileset(const Tileset&) = delete;
  Tileset& operator=(const Tileset&) = delete;

  std::string name;
  std::string path;  ///< Empty if it is embedded in the map.
  std::string className;
  Properties properties;
  IVec2 tileSize{0, 0};
  Vec2 drawOffset{0, 0};
  /// The point of a tile object that its position gives, from (0, 0) at the top left to (1, 1). None: by orientation.
  std::optional<Vec2> objectAlignment;
  bool fitToGrid = false;   ///< Tile layers draw these tiles at the size of a cell rather than at their own.
  bool keepAspect = false;  ///< A tile drawn at another size keeps its proportions.
  std::vector<Tile> tiles;  ///< Sorted by id.

  /// The tile with this id, or null.
  [[nodiscard]] const Tile* tile(int id) const;
};

}  // namespace butai::tiled

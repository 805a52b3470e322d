#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "butai/core/error.hpp"
#include "butai/core/files.hpp"
#include "butai/tiled/cells.hpp"
#include "butai/tiled/grid.hpp"
#include "butai/tiled/object.hpp"
#include "butai/tiled/tileset.hpp"

/// Tiled's maps as plain data. Nothing here needs a GPU.
namespace butai::tiled {

/// How a layer combines with those below it.
enum class BlendMode : std::uint8_t {
  Normal,
  Add,
  Multiply,
  Screen,
  Overlay,
  Darken,
  Lighten,
  ColorDodge,
  ColorBurn,
  HardLight,
  SoftLight,
  Difference,
  Exclusion,
};

/// What a group passes on to the layers in it.
struct LayerStyle {
  Vec2 offset{0, 0};
  Vec2 parallax{1, 1};
  Color tint = {};
  float opacity = 1;
  bool visible = true;
  BlendMode blend = BlendMode::Normal;
};

/// A layer of any kind. The members of the other kinds are empty.
struct Layer {
  /// Which members are filled.
  enum class Kind : std::uint8_t { Tiles, Objects, Image, Group };

  Kind kind = Kind::Tiles;
  int id = 0;  ///< Unique in the map.
  std::string name = {};
  std::string className = {};
  Properties properties = {};
  std::optional<std::size_t> group = {};  ///< The index in `Map::layers` of the group that it is in.
  LayerStyle style = {};                  ///< With its groups' styles applied.
  LayerStyle ownStyle = {};               ///< As set on this layer alone.

  Cells cells = {};

  std::vector<Object> objects = {};  ///< In drawing order.

  std::shared_ptr<const ImageSource> image = {};  ///< Null if none is chosen.
  bool repeatX = false;
  bool repeatY = false;
};

/// Which collision shapes to give. With no layer and no name, they are the shapes of all placed tiles, and the plain
/// objects whose class, or whose layer's name or class, is "Collision" in any letter case.
struct CollisionOptions {
  /// Only from layers with this name or class, or in such a group; all their shapes count.
  std::string_view layer = {};
  std::string_view name = {};     ///< Only shapes that have this name or class, or whose tile or tile object has.
  std::optional<Rect> area = {};  ///< Only shapes that touch this, in pixels.
  bool merge = true;  ///< Merges matching rectangles of neighbouring cells, so that bodies catch on no seams.
  bool cells = true;  ///< False leaves out tile layers.
};

/// A collision shape in the map's pixels. The pointers last while the map is unchanged.
struct CollisionShape {
  std::vector<Vec2> points = {};  ///< A polygon, clockwise on screen and perhaps concave; or a line, if not closed.
  bool closed = true;             ///< False for a polyline.
  Rect bounds = {};               ///< The box around the points.
  const Object* shape = nullptr;  ///< As it was drawn in Tiled, with its name, class and properties.
  const Tile* tile = nullptr;     ///< The tile that it belongs to, if any.
  const Layer* layer = nullptr;
  const Object* object = nullptr;  ///< The object of the map that it is or belongs to, if any.
  /// Solid only from above, by the nearest `oneWay` property of the shape, its object, its tile, its layer or a group.
  bool oneWay = false;
};

/// Where a map and its parts come from.
struct MapOptions {
  const FileSource* files = nullptr;  ///< Null for the disk.
  /// The .tiled-project that defines classes and enums. None: those in the nearest folder that has any, from the map's
  /// upward. Empty: no project.
  std::optional<std::string> project = {};
};

/// A whole map. Copies share their tilesets, and their cells until one changes them.
struct Map {
  std::string path = {};
  std::string className = {};
  Properties properties = {};
  Grid grid = {};
  IVec2 size{0, 0};  ///< In cells. It means little on an infinite map: see `extent()`.
  bool infinite = false;
  std::optional<Color> background = {};
  Vec2 parallaxOrigin{0, 0};
  std::vector<std::shared_ptr<const Tileset>> tilesets = {};  ///< The map's own, then those that only templates use.
  std::vector<Layer> layers = {};                             ///< From the bottom up, each group before what is in it.
  std::vector<std::string> files =
      {};                            ///< Every file that went into it: itself, project, tilesets, templates and images.
  std::vector<Error> warnings = {};  ///< What is stale in them, and was left out.

  /// Reads a map in XML or JSON, with its tilesets and templates. An error gives each file and line on the way to it.
  [[nodiscard]] static Result<Map> load(std::string_view path, const MapOptions& options = {});
  /// Whether a file's content seems to be a Tiled map.
  [[nodiscard]] static bool recognizes(ByteView content);

  /// The first layer with this name, or null.
  [[nodiscard]] const Layer* layer(std::string_view name) const;
  [[nodiscard]] Layer* layer(std::string_view name);
  /// The first object with this name, or null.
  [[nodiscard]] const Object* object(std::string_view name) const;
  /// The object with this id, such as an object property holds, or null.
  [[nodiscard]] const Object* object(int id) const;
  /// The objects of a class, from the bottom up.
  [[nodiscard]] std::vector<const Object*> objectsOfClass(std::string_view name) const;
  /// A tile by its tileset's name and its id, or null.
  [[nodiscard]] const Tile* tile(std::string_view tileset, int id) const;
  /// The first tile of a class, or null.
  [[nodiscard]] const Tile* tileOfClass(std::string_view name) const;

  /// All the cells of a finite map; of an infinite one, the chunks that hold tiles.
  [[nodiscard]] CellRange extent() const;
  /// The box around those cells, grown on each side by the largest offset of a layer.
  [[nodiscard]] Rect bounds() const;
  /// From the pixels of a tile that is placed in a cell to the map's, before the layer's offset.
  [[nodiscard]] Affine tileTransform(IVec2 cell, PlacedTile placed) const;
  /// The box around all that a layer's tiles draw, relative to the `Grid::tileOrigin` of their cells.
  [[nodiscard]] Rect tileReach(const Layer& tileLayer) const;

  /// Hidden layers count too, since collision layers are often hidden.
  [[nodiscard]] std::vector<CollisionShape> collisionShapes(const CollisionOptions& options = {}) const;
  /// The shapes that a tile has in any cell of a layer, relative to the `Grid::tileOrigin` of that cell.
  [[nodiscard]] std::vector<CollisionShape> collisionShapesOf(const Layer& tileLayer, PlacedTile placed) const;
  /// Whether a layer, or a group around it, has this name or class.
  [[nodiscard]] bool isIn(const Layer& inner, std::string_view name) const;
};

}  // namespace butai::tiled

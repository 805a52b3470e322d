#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "butai/core/color.hpp"
#include "butai/core/math.hpp"
#include "butai/tiled/properties.hpp"

namespace butai::tiled {

struct Tile;

/// A tile as it is placed in a cell or on an object, or none. Its picture is first flipped over its diagonal, then in x
/// and y, then turned.
struct PlacedTile {
  const Tile* tile = nullptr;  ///< Lives as long as the map, or a copy of it.
  bool flipX = false;
  bool flipY = false;
  bool flipDiagonal = false;    ///< Swaps x and y.
  std::uint8_t sixthTurns = 0;  ///< Clockwise turns of 60 degrees, from 0 to 3, on hexagonal maps.

  /// Whether there is a tile, and access to it.
  explicit operator bool() const { return tile != nullptr; }
  const Tile* operator->() const { return tile; }

  /// From the tile's own pixels to a box of this size whose bottom left corner is the origin, with the flips and the
  /// tileset's drawing offset and fill mode applied. There must be a tile.
  [[nodiscard]] Affine transform(Vec2 size) const;

  friend constexpr bool operator==(const PlacedTile&, const PlacedTile&) = default;
};

/// The kinds of object, as Tiled names them.
enum class Shape : std::uint8_t { Rectangle, Ellipse, Capsule, Point, Polygon, Polyline, Tile, Text };

/// Where text sits in its box, along one axis.
enum class Align : std::uint8_t { Start, Center, End, Justify };

/// The content of a text object.
struct Text {
  std::string text = {};
  std::string fontFamily = {};  ///< Empty for the default.
  float size = 16;              ///< In pixels.
  Color color{0, 0, 0, 1};
  Align alignX = Align::Start;
  Align alignY = Align::Start;
  bool wrap = false;
  bool bold = false;
  bool italic = false;
  bool underline = false;
  bool strikeout = false;
  bool kerning = true;

  friend bool operator==(const Text&, const Text&) = default;
};

/// An object of an object layer, or a collision shape of a tile, with what it inherits from its class, tile and
/// template filled in. "Pixels" are the map's, with the layer's offset added; for a collision shape they are the
/// tile's.
struct Object {
  int id = 0;  ///< Unique in the map, and the same after editing.
  std::string name = {};
  std::string className = {};
  Shape shape = Shape::Rectangle;
  Vec2 position{0, 0};  ///< In pixels: the point that Tiled shows as its position, and turns it around.
  Vec2 size{0, 0};
  float rotation = 0;  ///< In degrees, clockwise.
  /// To pixels from the object's own space, in which `points` lie and its box runs from (0, 0) to `size`.
  Affine transform = {};
  float opacity = 1;
  bool visible = true;
  std::vector<Vec2> points = {};  ///< Of a Polygon or Polyline.
  PlacedTile tile = {};           ///< Of a Tile.
  Text text = {};                 ///< Of a Text.
  Properties properties = {};
  /// It showed a tile that its tileset no longer has. It is a Rectangle where that was, and no collision shape.
  bool lostTile = false;

  /// The shape's corners in pixels. Curves become short edges.
  [[nodiscard]] std::vector<Vec2> outline() const;
  /// The box around the shape, in pixels.
  [[nodiscard]] Rect bounds() const;
  /// Whether a point in pixels is within the shape. Points and polylines hold nothing.
  [[nodiscard]] bool contains(Vec2 point) const;
  /// From the pixels of the object's tile to pixels. There must be a tile.
  [[nodiscard]] Affine tileTransform() const;
};

}  // namespace butai::tiled

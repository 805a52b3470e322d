#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "butai/tiled/map.hpp"

namespace butai::tiled {

/// The built-in kinds of widget.
enum class WidgetKind : std::uint8_t { Area, Image, Text, Frame, Button, Gauge, Character, Particles };

/// "Area", "Image" and so on: the class that asks for this kind.
[[nodiscard]] std::string_view nameOf(WidgetKind kind);

/// The edges of the screen that a widget keeps its distance from. Along each axis, one edge holds it, both stretch it,
/// and with neither it moves with the centre.
struct Anchor {
  bool left = false;
  bool top = false;
  bool right = false;
  bool bottom = false;

  /// Where a box goes when the screen is larger than the layout's canvas by `growth`, which may be negative.
  [[nodiscard]] Rect apply(const Rect& box, Vec2 growth) const;

  friend constexpr bool operator==(const Anchor&, const Anchor&) = default;
};

/// The part of an image file that a widget shows.
struct Picture {
  std::string path = {};  ///< Empty for none.
  Rect source = {};       ///< In pixels.
  bool flipX = false;
  bool flipY = false;
  std::optional<Rgba8> colorKey = {};

  friend bool operator==(const Picture&, const Picture&) = default;
};

/// What a layout says about one widget, with its layers' offsets, colours and visibility applied.
struct WidgetData {
  int id = 0;  ///< The object's id. Widgets that come from image layers and tile layers have negative ones.
  std::string name = {};
  std::string className = {};          ///< The object's, or else its layer's: "Font" for `Font[A]`.
  std::string variant = {};            ///< "A" for `Font[A]`.
  WidgetKind kind = WidgetKind::Area;  ///< By its class if that is built in, or else by what the object holds.
  Rect box = {};                       ///< On the canvas, before rotation.
  float rotation = 0;                  ///< In degrees, clockwise around the box's top left corner.
  Anchor anchor = {};
  Color color = {};  ///< Tint and opacity.
  bool visible = true;
  Shape shape = Shape::Rectangle;
  std::vector<Vec2> points = {};  ///< Of a polygon or polyline, from the box's top left corner.
  Picture picture = {};
  std::optional<Text> text = {};  ///< Of a text object.
  Properties properties = {};

  /// What it says: the text of a text object, or else its property "text" or "label".
  [[nodiscard]] std::string_view caption() const;
  /// Whether it is a tile of a tile layer.
  [[nodiscard]] bool isCell() const;

  friend bool operator==(const WidgetData&, const WidgetData&) = default;
};

/// The names that mark prototypes unless a layout says otherwise.
inline constexpr std::string_view kDefaultPrototypes = "*テンプレ|*テンプレート|*_template|*_prototype";

/// How a map is read as a layout.
struct LayoutOptions {
  /// Objects whose names match are prototypes, kept beside the canvas to be copied, and are left out. `*` stands for
  /// any text and `|` separates patterns. None: the map's property "prototypes", or else `kDefaultPrototypes`.
  std::optional<std::string> prototypes = {};
};

/// A screen of widgets. `butai gen` writes the code that makes the same value as `load` does.
struct Layout {
  Vec2 size{0, 0};  ///< Of the canvas, in pixels.
  std::optional<Color> background = {};
  Properties properties = {};
  std::vector<WidgetData> widgets = {};  ///< From the bottom up.

  /// `Map::load`, then `fromMap`.
  [[nodiscard]] static Result<Layout> load(std::string_view path, const LayoutOptions& options = {},
                                           const MapOptions& mapOptions = {});
  /// From a finite orthogonal map.
  [[nodiscard]] static Result<Layout> fromMap(const Map& map, const LayoutOptions& options = {});
  /// Whether a map is meant as a layout: its class is "Screen" or "Layout", or it has no tiles in tile layers and
  /// either is a single cell or uses the class of a text, frame, button or gauge.
  [[nodiscard]] static bool recognizes(const Map& map);

  /// A copy in which the paths of pictures and of file properties start from a folder.
  [[nodiscard]] Layout relativeTo(std::string_view folder) const;
  /// Passes the path of each file property through a function.
  void renameFileProperties(const std::function<std::string(std::string_view)>& rename);

  friend bool operator==(const Layout&, const Layout&) = default;
};

}  // namespace butai::tiled

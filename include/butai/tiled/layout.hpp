#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "butai/tiled/map.hpp"

namespace butai::tiled {

/// The built-in kinds of widget. `Message` is the class MessageBox, a name that windows.h takes for a macro.
enum class WidgetKind : std::uint8_t {
  Area,
  Image,
  Text,
  Frame,
  Button,
  Gauge,
  Character,
  Particles,
  Slider,
  Toggle,
  Choice,
  ScrollArea,
  List,
  Grid,
  TextField,
  Message,
};

/// "Area", "Image" and so on: the class that asks for this kind.
[[nodiscard]] std::string_view nameOf(WidgetKind kind);
/// Whether a game may have a class of its own by this kind's name: those from Slider on. An object is of such a kind if
/// its property "builtIn" is true, as Butai's project file has it, or if no project and no code says otherwise.
[[nodiscard]] constexpr bool yieldsToOwnClass(WidgetKind kind) { return kind >= WidgetKind::Slider; }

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
  /// The id of the object that a List or a Grid names as its "row", or a ScrollArea as its "content"; else 0.
  [[nodiscard]] int groupId() const;
  /// Its box in a row or a content that was drawn at `origin` and has grown. Only an anchor of its own counts there,
  /// and with none it holds to the top left.
  [[nodiscard]] Rect boxInGroup(Vec2 origin, Vec2 growth) const;
  /// Whether it is a tile of a tile layer.
  [[nodiscard]] bool isCell() const;

  friend bool operator==(const WidgetData&, const WidgetData&) = default;
};

/// The names that mark prototypes unless a layout says otherwise. The first two are "template" in katakana, escaped so
/// that this header reads the same in a Shift-JIS project.
inline constexpr std::string_view kDefaultPrototypes =
    "*\xE3\x83\x86\xE3\x83\xB3\xE3\x83\x97\xE3\x83\xAC|"
    "*\xE3\x83\x86\xE3\x83\xB3\xE3\x83\x97\xE3\x83\xAC\xE3\x83\xBC\xE3\x83\x88|*_template|*_prototype";

/// How a map is read as a layout.
struct LayoutOptions {
  /// Objects whose names match are prototypes, kept beside the canvas to be copied, and are left out. `*` stands for
  /// any text and `|` separates patterns. None: the map's property "prototypes", or else `kDefaultPrototypes`.
  std::optional<std::string> prototypes = {};
};

/// An object that a List, a Grid or a ScrollArea names, with the smaller objects whose middles lie on it.
struct WidgetGroup {
  std::size_t root = 0;  ///< Each is an index of `Layout::widgets`.
  std::vector<std::size_t> parts = {};
  std::size_t owner = 0;  ///< The first widget that names it.
  bool isRow = false;     ///< It is copied for each row, and is not itself shown.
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
  /// either is a single cell or uses the class of a text, frame, button or gauge, or one that is "builtIn".
  [[nodiscard]] static bool recognizes(const Map& map);

  /// Its rows and scrolled contents. A widget is in one at most, and none holds its own owner.
  [[nodiscard]] std::vector<WidgetGroup> groups() const;
  /// For a class that the game has code for: its objects lose a kind that yields, unless they ask for it.
  void yieldClass(std::string_view className);

  /// A copy in which the paths of pictures and of file properties start from a folder.
  [[nodiscard]] Layout relativeTo(std::string_view folder) const;
  /// Passes the path of each file property through a function.
  void renameFileProperties(const std::function<std::string(std::string_view)>& rename);

  friend bool operator==(const Layout&, const Layout&) = default;
};

}  // namespace butai::tiled

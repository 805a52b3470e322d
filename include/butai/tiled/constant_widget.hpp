#pragma once

#include <span>

#include "butai/tiled/layout.hpp"

/// How `butai gen` writes a widget. Constants cost a compiler far less than statements that make strings.
namespace butai::tiled {

/// A property, or an item of a list. Those inside a class or a list follow it.
struct ConstantValue {
  const char* name = "";
  Value::Type type = Value::Type::None;
  const char* text = "";  ///< Also the name of a class.
  double number = 0;      ///< Also a flag, whether a colour is set, and how many values are directly inside.
  Color color = {};
};

/// As Picture.
struct ConstantPicture {
  const char* path = "";
  Rect source = {};
  bool flipX = false;
  bool flipY = false;
  std::optional<Color> colorKey = {};
};

/// As Text.
struct ConstantText {
  const char* text = nullptr;  ///< Null for none.
  const char* fontFamily = "";
  float size = 0;
  Color color = {};
  Align alignX = Align::Start;
  Align alignY = Align::Start;
  bool wrap = false;
  bool bold = false;
  bool italic = false;
  bool underline = false;
  bool strikeout = false;
  bool kerning = true;
};

/// As WidgetData.
struct ConstantWidget {
  int id = 0;
  const char* name = "";
  const char* className = "";
  const char* variant = "";
  WidgetKind kind = WidgetKind::Area;
  Rect box = {};
  float rotation = 0;
  Anchor anchor = {};
  Color color = {};
  bool visible = true;
  Shape shape = Shape::Rectangle;
  std::span<const float> points = {};  ///< Each x with its y.
  ConstantPicture picture = {};
  ConstantText text = {};
  std::span<const ConstantValue> properties = {};

  /// Puts it on top of a layout's widgets.
  void addTo(Layout& layout) const;
};

}  // namespace butai::tiled

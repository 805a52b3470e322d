#include "butai/tiled/constant_widget.hpp"

namespace butai::tiled {
namespace {

/// Takes a value off the front, with all that is inside it.
Property takeConstant(std::span<const ConstantValue>& values) {
  const ConstantValue& first = values.front();
  values = values.subspan(1);
  const int whole = first.type == Value::Type::Float ? 0 : static_cast<int>(first.number);
  std::vector<Property> inside;
  if (first.type == Value::Type::Class || first.type == Value::Type::List) {
    while (std::ssize(inside) < whole && !values.empty()) inside.push_back(takeConstant(values));
  }
  switch (first.type) {
    case Value::Type::None:
      break;
    case Value::Type::Bool:
      return {first.name, whole != 0};
    case Value::Type::Int:
      return {first.name, whole};
    case Value::Type::Float:
      return {first.name, first.number};
    case Value::Type::Text:
      return {first.name, first.text};
    case Value::Type::Color:
      return {first.name, whole != 0 ? Value(first.color) : Value::noColor()};
    case Value::Type::File:
      return {first.name, Value::file(first.text)};
    case Value::Type::Object:
      return {first.name, Value::object(whole)};
    case Value::Type::Enum:
      return {first.name, Value::enumeration(first.text, whole)};
    case Value::Type::Class:
      return {first.name, Value::instance(first.text, Properties(std::move(inside)))};
    case Value::Type::List: {
      std::vector<Value> items;
      items.reserve(inside.size());
      for (const Property& item : inside) items.push_back(item.value);
      return {first.name, Value::list(std::move(items))};
    }
  }
  return {first.name};
}

}  // namespace

void ConstantWidget::addTo(Layout& layout) const {
  WidgetData& widget = layout.widgets.emplace_back(
      WidgetData{id, name, className, variant, kind, box, rotation, anchor, color, visible, shape});
  for (std::size_t i = 0; i + 1 < points.size(); i += 2) widget.points.emplace_back(points[i], points[i + 1]);
  widget.picture = {picture.path, picture.source, picture.flipX, picture.flipY};
  if (picture.colorKey) widget.picture.colorKey = picture.colorKey->bytes();
  if (text.text != nullptr) {
    widget.text = {text.text, text.fontFamily, text.size,   text.color,     text.alignX,    text.alignY,
                   text.wrap, text.bold,       text.italic, text.underline, text.strikeout, text.kerning};
  }
  std::vector<Property> all;
  for (std::span<const ConstantValue> rest = properties; !rest.empty();) all.push_back(takeConstant(rest));
  widget.properties = Properties(std::move(all));
}

}  // namespace butai::tiled

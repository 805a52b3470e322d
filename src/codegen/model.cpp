#include "codegen/model.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <numeric>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "butai/core/internal/number.hpp"
#include "codegen/row_sets.hpp"

namespace butai::codegen {
namespace {

using Json = nlohmann::json;
using tiled::Value;

constexpr std::size_t kMostFlags = 32;
constexpr std::array kShapeNames = {"Rectangle", "Ellipse", "Capsule", "Point", "Polygon", "Polyline", "Tile", "Text"};
constexpr std::array kAlignNames = {"Start", "Center", "End", "Justify"};

/// The number that prints with the fewest digits and reads back as this float.
Json single(float number) { return parseNumber<double>(fmt::to_string(number)).value_or(number); }

/// The lowest int has no literal of its own type.
std::string intLiteral(int number) {
  return number == std::numeric_limits<int>::min() ? fmt::format("({} - 1)", number + 1) : std::to_string(number);
}

Json colorModel(Color color) {
  const Rgba8 bytes = color.bytes();
  return {{"r", single(color.r)},
          {"g", single(color.g)},
          {"b", single(color.b)},
          {"a", single(color.a)},
          {"argb", fmt::format("0x{:02X}{:02X}{:02X}{:02X}", bytes.a, bytes.r, bytes.g, bytes.b)}};
}

Json rectModel(const Rect& rect) {
  return {{"x", single(rect.x)}, {"y", single(rect.y)}, {"width", single(rect.width)}, {"height", single(rect.height)}};
}

Json pictureModel(const tiled::Picture& picture) {
  if (picture.path.empty()) return nullptr;
  return {{"path", escaped(picture.path)},
          {"source", rectModel(picture.source)},
          {"flipX", picture.flipX},
          {"flipY", picture.flipY},
          {"colorKey", picture.colorKey ? colorModel(Color::from(*picture.colorKey)) : Json()}};
}

Json textModel(const tiled::Text& text) {
  return {{"text", escaped(text.text)},
          {"fontFamily", escaped(text.fontFamily)},
          {"size", single(text.size)},
          {"color", colorModel(text.color)},
          {"alignX", kAlignNames.at(static_cast<std::size_t>(text.alignX))},
          {"alignY", kAlignNames.at(static_cast<std::size_t>(text.alignY))},
          {"wrap", text.wrap},
          {"bold", text.bold},
          {"italic", text.italic},
          {"underline", text.underline},
          {"strikeout", text.strikeout},
          {"kerning", text.kerning}};
}

/// Names that need no change are served first, so that "a b" cannot take the identifier of "a_b".
std::vector<std::string> identifiersOf(const std::vector<std::string>& names, const Words& reserved) {
  Scope scope(reserved);
  std::vector<std::string> identifiers(names.size());
  for (const bool clean : {true, false}) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (Scope::isClean(names[i]) == clean) identifiers[i] = scope.claim(names[i]);
    }
  }
  return identifiers;
}

/// A statement for each of thousands of tiles would take minutes to compile.
constexpr std::size_t kFewestTilesInTable = 257;

/// Splits a layout's widgets into long runs of tiles and the rest, by their places.
struct TileRuns {
  TileRuns(std::span<const tiled::WidgetData> widgets, bool wanted) {
    for (std::size_t first = 0; first < widgets.size();) {
      std::size_t end = first + 1;
      while (end < widgets.size() && widgets[first].isCell() && widgets[end].isCell()) ++end;
      if (wanted && end - first >= kFewestTilesInTable) {
        runs.push_back({widgets.subspan(first, end - first), others.size()});
        first = end;
      }
      while (first < end) others.push_back(first++);
    }
  }

  struct Run {
    std::span<const tiled::WidgetData> tiles;
    std::size_t othersBelow;
  };
  std::vector<Run> runs;
  std::vector<std::size_t> others;
};

/// Its enumerator, and its type in butai::ui. Generated code may follow windows.h, where MessageBox is a macro.
std::string identifierOf(tiled::WidgetKind kind) {
  return kind == tiled::WidgetKind::Message ? "Message" : std::string(tiled::nameOf(kind));
}

std::string floatLiteral(float number) {
  const std::string digits = fmt::to_string(number);
  return digits + (digits.find_first_of(".e") == std::string::npos ? ".0F" : "F");
}

class ModelMaker {
 public:
  explicit ModelMaker(const ModelFacts& facts) : facts_(facts), typeNames_(facts.reservedFields) {}

  Json make(const tiled::Layout& layout) && {
    Json whole = {{"class", facts_.className},
                  {"asset", escaped(facts_.asset)},
                  {"path", escaped(facts_.path)},
                  {"hasPrototypes", facts_.prototypes.has_value()},
                  {"prototypes", escaped(facts_.prototypes.value_or(""))},
                  {"width", single(layout.size.x)},
                  {"height", single(layout.size.y)},
                  {"background", layout.background ? colorModel(*layout.background) : Json()}};
    addProperties(whole, layout.properties);

    // Tiled's ids only grow, so serving the oldest first means that a new object never renames another.
    const TileRuns split(layout.widgets, facts_.hasTileTables);
    const RowSets rows(layout);
    std::vector<std::size_t> order(split.others.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t place) {
      const tiled::WidgetData& widget = layout.widgets[split.others[place]];
      return std::tuple(widget.name.empty(), rows.holds(widget.id), widget.id < 0, std::abs(widget.id));
    });
    Words reserved = facts_.reservedMembers;
    reserved.insert(facts_.className);
    Scope members(std::move(reserved));
    Json widgets = Json::array();
    for (const std::size_t place : order) {
      const std::size_t index = split.others[place];
      const tiled::WidgetData& widget = layout.widgets[index];
      const std::string name = !widget.name.empty() ? widget.name
                               : widget.id > 0      ? fmt::format("object{}", widget.id)
                                                    : fmt::format("picture{}", index);
      widgets[place] = widgetModel(widget, members.claim(name, std::abs(widget.id)));
    }
    Json tables = Json::array();
    for (const TileRuns::Run& run : split.runs) tables.push_back(tableModel(run, members.claim("tiles")));
    Json rowModels = rows.describe(widgets, members);
    addFieldSets(widgets);
    return {{"layout", std::move(whole)},
            {"rows", std::move(rowModels)},
            {"types", std::move(types_)},
            {"widgets", std::move(widgets)},
            {"tileTables", std::move(tables)}};
  }

 private:
  /// Named widgets with the same fields can share a struct and the code that fills it. They are of one class and kind
  /// too, so that the snippet which meets the first of them meets them all.
  static void addFieldSets(Json& widgets) {
    std::map<std::string, std::size_t> numbers;
    for (Json& widget : widgets) {
      if (!widget["named"].get<bool>() || widget["inRow"].get<bool>() || widget["properties"].empty()) continue;
      const std::string signature =
          widget["class"].dump() + widget["kind"].dump() + signatureOfAll(widget["properties"]);
      const auto [known, isFirst] = numbers.try_emplace(signature, numbers.size() + 1);
      widget["fieldSet"] = {{"number", known->second}, {"isFirst", isFirst}};
    }
  }

  /// Tiles that differ only in their id, their place and their corner in the image have one look.
  Json tableModel(const TileRuns::Run& run, const std::string& member) {
    constexpr std::size_t kRowsInLine = 3;
    std::vector<tiled::WidgetData> looks;
    std::multimap<std::string, std::size_t> looksByImage;
    std::string rows;
    for (std::size_t count = 0; const tiled::WidgetData& tile : run.tiles) {
      tiled::WidgetData look = tile;
      look.id = 0;
      look.box.x = look.box.y = look.picture.source.x = look.picture.source.y = 0;
      const auto [first, end] = looksByImage.equal_range(look.picture.path);
      const auto known = std::find_if(first, end, [&](const auto& entry) { return looks[entry.second] == look; });
      const std::size_t index = known != end ? known->second : looks.size();
      if (known == end) {
        looksByImage.emplace(look.picture.path, index);
        looks.push_back(std::move(look));
      }
      rows += fmt::format("{}{{{}, {}, {}, {}, {}}},", count++ % kRowsInLine == 0 ? "\n    " : " ", index,
                          floatLiteral(tile.box.x), floatLiteral(tile.box.y), floatLiteral(tile.picture.source.x),
                          floatLiteral(tile.picture.source.y));
    }
    Json models = Json::array();
    for (const tiled::WidgetData& look : looks) {
      models.push_back(widgetModel(look, fmt::format("looks_[{}]", models.size())));
    }
    return {{"member", member},          {"place", run.othersBelow},   {"firstId", run.tiles.front().id},
            {"count", run.tiles.size()}, {"looks", std::move(models)}, {"rows", std::move(rows)}};
  }

  Json widgetModel(const tiled::WidgetData& widget, const std::string& member) {
    Json points = Json::array();
    for (const Vec2 point : widget.points) points.push_back({{"x", single(point.x)}, {"y", single(point.y)}});
    const auto [left, top, right, bottom] = widget.anchor;
    Json model = {{"id", widget.id},
                  {"name", escaped(widget.name)},
                  {"named", !widget.name.empty()},
                  {"member", member},
                  {"class", escaped(widget.className)},
                  {"variant", escaped(widget.variant)},
                  {"kind", identifierOf(widget.kind)},
                  {"inRow", false},
                  {"rowType", ""},
                  {"box", rectModel(widget.box)},
                  {"rotation", single(widget.rotation)},
                  {"anchor", {{"left", left}, {"top", top}, {"right", right}, {"bottom", bottom}}},
                  {"color", colorModel(widget.color)},
                  {"tinted", widget.color != Color{}},
                  {"visible", widget.visible},
                  {"shape", kShapeNames.at(static_cast<std::size_t>(widget.shape))},
                  {"points", std::move(points)},
                  {"picture", pictureModel(widget.picture)},
                  {"text", widget.text ? textModel(*widget.text) : Json()},
                  {"fieldSet", nullptr},
                  {"caption", escaped(widget.caption())}};
    addProperties(model, widget.properties);
    return model;
  }

  void addProperties(Json& owner, const tiled::Properties& properties) {
    owner["properties"] = fieldsOf({properties.begin(), properties.end()}, {});
    Json& byName = owner["property"] = Json::object();
    for (const Json& field : owner["properties"]) byName[field["name"].get<std::string>()] = field["value"];
  }

  Json fieldsOf(const std::vector<tiled::Property>& properties, const std::string& owner) {
    std::vector<std::string> names(properties.size());
    std::ranges::transform(properties, names.begin(), &tiled::Property::name);
    Words reserved = facts_.reservedFields;
    reserved.insert(owner);
    const std::vector<std::string> identifiers = identifiersOf(names, reserved);
    Json fields = Json::array();
    for (std::size_t i = 0; i < properties.size(); ++i) {
      fields.push_back({{"name", escaped(names[i])},
                        {"field", identifiers[i]},
                        {"index", i},
                        {"value", valueModel(properties[i].value)}});
    }
    return fields;
  }

  /// Values with one signature have one C++ type.
  static std::string signatureOf(const Json& value) {
    if (value["kind"] == "list") return "list " + (value["items"].empty() ? "text" : signatureOf(value["items"][0]));
    return value["kind"].get<std::string>() + value.value("type", "");
  }

  static std::string signatureOfAll(const Json& fields) {
    std::string signature;
    for (const Json& field : fields)
      signature += fmt::format("\n{} {}", field["name"].dump(), signatureOf(field["value"]));
    return signature;
  }

  /// The identifier of a type, which is added to `types` when it is first met, and so after the types that it holds.
  std::string declare(Json type, std::string_view name) {
    const std::string signature = fmt::format("{} {}{}", escaped(name), type.value("enumerators", Json()).dump(),
                                              signatureOfAll(type.value("members", Json::array())));
    std::string& identifier = declared_[signature];
    if (identifier.empty()) {
      type["type"] = identifier = typeNames_.claim(name);
      types_.push_back(std::move(type));
    }
    return identifier;
  }

  void addStruct(Json& model, std::string_view name, const std::vector<tiled::Property>& members) {
    if (name.empty()) name = "Unnamed";
    model["members"] = fieldsOf(members, Scope().claim(name));
    model["type"] = declare({{"kind", "struct"}, {"members", model["members"]}}, name);
  }

  void addEnum(Json& model, const tiled::EnumType& type, int number) {
    model["kind"] = type.flags ? "flags" : "enum";
    if (!type.flags) {
      model["type"] = declare({{"kind", "enum"}, {"enumerators", identifiersOf(type.values, {})}}, type.name);
      return;
    }
    std::vector<tiled::Property> flags;
    for (std::size_t bit = 0; bit < std::min(type.values.size(), kMostFlags); ++bit) {
      flags.push_back({type.values[bit], ((static_cast<std::uint32_t>(number) >> bit) & 1U) != 0});
    }
    addStruct(model, type.name, flags);
  }

  void addList(Json& model, std::span<const Value> values) {
    std::vector<tiled::Property> numbered;
    for (const Value& item : values) numbered.push_back({fmt::format("item{}", numbered.size()), item});
    Json members = fieldsOf(numbered, {});
    Json items = Json::array();
    bool alike = true;
    for (const Json& member : members) {
      items.push_back(member["value"]);
      alike = alike && signatureOf(items.back()) == signatureOf(items.front());
    }
    model["kind"] = alike ? "list" : "mixed";
    if (alike) {
      model["items"] = std::move(items);
      return;
    }
    model["type"] = declare({{"kind", "struct"}, {"members", members}}, "Items");
    model["members"] = std::move(members);
  }

  Json valueModel(const Value& value) {
    constexpr std::array kKinds = {"text", "bool",   "int",  "float", "text", "color",
                                   "file", "object", "enum", "class", "list"};
    Json model = {{"kind", kKinds.at(static_cast<std::size_t>(value.type()))},
                  {"text", escaped(value.text())},
                  {"flag", value.flag()},
                  {"integer", intLiteral(value.integer())},
                  {"real", value.real()},
                  {"single", single(value.number())}};
    if (value.type() == Value::Type::Color) {
      model["isSet"] = value != Value::noColor();
      model["color"] = colorModel(value.color({0, 0, 0, 0}));
    } else if (value.type() == Value::Type::Enum) {
      addEnum(model, *value.enumType(), value.integer());
    } else if (value.type() == Value::Type::Class) {
      model["class"] = escaped(value.className());
      addStruct(model, value.className(), {value.members().begin(), value.members().end()});
    } else if (value.type() == Value::Type::List) {
      addList(model, value.items());
    }
    return model;
  }

  const ModelFacts& facts_;
  Scope typeNames_;
  std::map<std::string, std::string> declared_;
  Json types_ = Json::array();
};

}  // namespace

nlohmann::json modelOf(const tiled::Layout& layout, const ModelFacts& facts) { return ModelMaker(facts).make(layout); }

}  // namespace butai::codegen

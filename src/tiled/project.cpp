#include "tiled/project.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "butai/core/internal/number.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/path.hpp"
#include "tiled/project_files.hpp"
#include "tiled/spelling.hpp"

namespace butai::tiled {
namespace {

constexpr std::size_t kEnumFlags = 32;
// Classes share the defaults of the classes in them, so a few lines can describe a tree of any size.
constexpr std::size_t kValuesInClass = 65'536;
constexpr std::size_t kClassNesting = 32;

bool fitsInt(double number) {
  return number == std::floor(number) && number >= std::numeric_limits<int>::min() &&
         number <= std::numeric_limits<int>::max();
}

Value enumFromNumber(const std::shared_ptr<const EnumType>& type, int number) {
  std::string text;
  const auto bits = static_cast<std::uint32_t>(number);
  if (!type->flags && bits < type->values.size()) text = type->values[bits];
  for (std::size_t i = 0; type->flags && i < std::min(type->values.size(), kEnumFlags); ++i) {
    if (((bits >> i) & 1U) != 0) text += (text.empty() ? "" : ",") + type->values[i];
  }
  return Value::enumeration(std::move(text), number, type);
}

/// A name that the enum has lost keeps its text, as it does in Tiled; its index is -1.
Value enumFromText(const std::shared_ptr<const EnumType>& type, std::string_view text) {
  const auto indexOf = [&](std::string_view name) {
    return static_cast<std::size_t>(std::ranges::find(type->values, name) - type->values.begin());
  };
  if (!type->flags) {
    const std::size_t index = indexOf(text);
    return Value::enumeration(std::string(text), index < type->values.size() ? static_cast<int>(index) : -1, type);
  }
  std::uint32_t bits = 0;
  for (std::size_t from = 0; from < text.size();) {
    const std::size_t to = std::min(text.find(',', from), text.size());
    const std::size_t index = indexOf(text.substr(from, to - from));
    if (index < std::min(type->values.size(), kEnumFlags)) bits |= 1U << index;
    from = to + 1;
  }
  return Value::enumeration(std::string(text), static_cast<int>(bits), type);
}

bool isWithinClassLimits(const Value& value, std::size_t depth, std::size_t& count) {
  if (++count > kValuesInClass || depth > kClassNesting) return false;
  const auto within = [&](const Value& part) { return isWithinClassLimits(part, depth + 1, count); };
  return std::ranges::all_of(value.members(), within, &Property::value) && std::ranges::all_of(value.items(), within);
}

std::string_view typeNameOf(const Value& declared) {
  switch (declared.type()) {
    case Value::Type::Bool:
      return "bool";
    case Value::Type::Int:
      return "int";
    case Value::Type::Float:
      return "float";
    case Value::Type::Text:
      return "string";
    case Value::Type::Color:
      return "color";
    case Value::Type::File:
      return "file";
    case Value::Type::Object:
      return "object";
    default:
      return "";
  }
}

/// JSON stores a member with no type, so its value may be from before the class changed that.
bool fitsDeclaredType(json::Value value, const Value& declared) {
  if (typeNameOf(declared).empty() || !value) return true;
  if (value.isObject() || value.isArray()) return false;
  const std::string text = value.isText()     ? std::string(value.text())
                           : value.isNumber() ? fmt::to_string(value.real())
                                              : fmt::to_string(value.flag(false));
  if (trimmed(text).empty() || declared.type() == Value::Type::Text || declared.type() == Value::Type::File)
    return true;
  if (declared.type() == Value::Type::Bool) return parseFlag(text).has_value();
  return declared.type() == Value::Type::Color ? parseColor(text).has_value() : parseFinite(text).has_value();
}

}  // namespace

void Project::add(const Element& root) {
  const std::string_view movedTo = root.text("butaiMovedTo");
  for (const Element& type : root.children("", "propertyTypes")) {
    const std::string name(type.text("name"));
    if (name.empty()) continue;
    if (type.kind() == "class") {
      classes_.try_emplace(name, ClassType{type, movedTo});
    } else {
      EnumType added{name, {}, type.flag("valuesAsFlags", false)};
      for (const json::Value value : type.json()["values"].elements()) added.values.emplace_back(value.text());
      enums_.try_emplace(name, std::make_shared<const EnumType>(std::move(added)));
    }
  }
}

const Properties& Project::defaults(std::string_view className) {
  const auto found = classes_.find(className);
  if (found == classes_.end()) return Value().members();
  ClassType& type = found->second;
  if (type.defaults) return *type.defaults;

  const auto refuse = [&] {
    type.definition.fail(fmt::format("the class \"{}\" is past the limit of {} values or {} levels", className,
                                     kValuesInClass, kClassNesting),
                         ErrorCode::LimitExceeded);
  };
  if (type.reading) type.definition.fail(fmt::format("the class \"{}\" contains itself", className));
  if (++classesBeingRead_ > kClassNesting) refuse();
  type.reading = true;
  const ClassType* outer = std::exchange(innermost_, &type);
  std::vector<Property> members;
  for (const Element& member : type.definition.children("", "members")) members.push_back(readProperty(member));
  const Value whole = Value::instance({}, overlay({}, Properties(std::move(members)), type.definition));
  --classesBeingRead_;
  innermost_ = outer;
  if (std::size_t count = 0; !isWithinClassLimits(whole, 0, count)) refuse();
  return type.defaults.emplace(whole.members());
}

Properties Project::read(const Element& owner) {
  if (!owner.isXml() && owner.json()["properties"].isObject()) {
    return readOld(owner.child("properties"), owner.child("propertytypes"));
  }
  std::vector<Property> properties;
  const Element holder = owner.isXml() ? owner.child("properties") : owner;
  for (const Element& property : holder.children("property", "properties"))
    properties.push_back(readProperty(property));
  return Properties(std::move(properties));
}

Properties Project::readOld(const Element& values, const Element& types) {
  std::map<std::string_view, std::string_view> typeOf;
  for (const auto [name, type] : types.json().members()) typeOf.emplace(name, type.text(""));
  std::vector<Property> properties;
  for (const auto [name, value] : values.json().members()) {
    properties.push_back({std::string(name), readJson(values, value, typeOf[name], {})});
  }
  return Properties(std::move(properties));
}

Property Project::readProperty(const Element& property) {
  std::string name(property.text("name"));
  const std::string_view type = property.text("type", "string");
  const std::string_view customType = property.text("propertytype", property.text("propertyType"));
  if (!property.isXml()) {
    return {std::move(name), readJson(property, property.json()["value"], property.text("type"), customType)};
  }
  if (type == "class") return {std::move(name), Value::instance(std::string(customType), read(property))};
  if (type == "list") {
    std::vector<Value> items;
    for (const Element& item : property.children("item", "")) items.push_back(readProperty(item).value);
    return {std::move(name), Value::list(std::move(items))};
  }
  const std::string text = property.has("value") ? std::string(property.text("value")) : property.content();
  return {std::move(name), readScalar(property, text, type, customType)};
}

/// With no `type`, the JSON value's own kind decides.
Value Project::readJson(const Element& where, json::Value value, std::string_view type, std::string_view customType) {
  if (value.isObject() || type == "class") {
    // The members of a class value carry no types: only the project knows that some text is a colour or a file.
    const Properties& declared = defaults(customType);
    std::vector<Property> members;
    for (const auto [name, member] : Element(where, value).json().members()) {
      if (fitsDeclaredType(member, declared[name])) {
        members.push_back({std::string(name), readJsonMember(where, member, declared[name])});
      } else {
        warnings_.add(where,
                      fmt::format("the member \"{}\" is not of the type {} that the class \"{}\" now gives it, so it "
                                  "has its default",
                                  name, typeNameOf(declared[name]), customType),
                      "set it again in Tiled");
      }
    }
    return Value::instance(std::string(customType), Properties(std::move(members)));
  }
  if (value.isArray() || type == "list") {
    std::vector<Value> items;
    for (const json::Value item : value.elements()) {
      const bool isTyped = item.isObject() && item["type"].isText();
      items.push_back(isTyped ? readProperty(Element(where, item)).value : readJson(where, item, {}, {}));
    }
    return Value::list(std::move(items));
  }
  if (value.isFlag()) return readScalar(where, value.flag(false) ? "true" : "false", type.empty() ? "bool" : type, {});
  if (!value.isNumber()) return readScalar(where, value.text(""), type, customType);
  if (type.empty()) type = fitsInt(value.real()) ? "int" : "float";
  return readScalar(where, fmt::to_string(value.real()), type, customType);
}

Value Project::readJsonMember(const Element& where, json::Value value, const Value& declared) {
  const EnumType* enumType = declared.enumType();
  return readJson(where, value, typeNameOf(declared), enumType != nullptr ? enumType->name : declared.className());
}

Value Project::readScalar(const Element& where, std::string_view text, std::string_view type,
                          std::string_view customType) const {
  const auto orFail = [&]<class T>(std::optional<T> value, T blank) {
    if (!value && !trimmed(text).empty()) where.fail(fmt::format("\"{}\" is not a property of type {}", text, type));
    return value.value_or(blank);
  };
  const auto enumType = enums_.find(customType);
  if (type == "bool") return orFail(parseFlag(text), false);
  if (type == "float") return orFail(parseFinite(text), 0.0);
  if (type == "int" || type == "object") {
    const double number = orFail(parseFinite(text), 0.0);
    if (!fitsInt(number)) return number;
    if (type == "object") return Value::object(static_cast<int>(number));
    if (enumType != enums_.end()) return enumFromNumber(enumType->second, static_cast<int>(number));
    return static_cast<int>(number);
  }
  if (type == "color") return trimmed(text).empty() ? Value::noColor() : Value(orFail(parseColor(text), Color{}));
  if (type == "file") return Value::file(pathFrom(where, text));
  if (enumType != enums_.end()) return enumFromText(enumType->second, text);
  return std::string(text);
}

std::string Project::pathFrom(const Element& where, std::string_view text) const {
  if (innermost_ == nullptr || text.empty() || path::isAbsolute(text)) return where.resolve(text);
  if (!innermost_->movedTo.empty()) return where.resolve(path::relative(innermost_->movedTo, text));
  return servesOutsider_ ? where.resolve(text) : withoutDetour(where.resolve(text), files_);
}

Properties Project::overlay(const Properties& inherited, const Properties& own, const Element& where) {
  std::vector<Property> all(inherited.begin(), inherited.end());
  for (const Property& property : own) {
    all.push_back({property.name, completed(property.value, inherited[property.name], where)});
  }
  for (const Property& property : all) spendOnCopy(sizeof(Property) + property.name.size(), where);
  return Properties(std::move(all));
}

Value Project::completed(const Value& own, const Value& inherited, const Element& where) {
  if (own.type() == Value::Type::List) {
    spendOnCopy(own.items().size() * sizeof(Value), where);
    std::vector<Value> items;
    for (const Value& item : own.items()) items.push_back(completed(item, {}, where));
    return Value::list(std::move(items));
  }
  if (own.type() != Value::Type::Class) return own;
  const bool continues = inherited.type() == Value::Type::Class && inherited.className() == own.className();
  return Value::instance(std::string(own.className()),
                         overlay(continues ? inherited.members() : defaults(own.className()), own.members(), where));
}

}  // namespace butai::tiled

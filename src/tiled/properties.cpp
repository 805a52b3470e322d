#include "butai/tiled/properties.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "butai/core/internal/number.hpp"
#include "butai/core/internal/text.hpp"
#include "tiled/spelling.hpp"

namespace butai::tiled {
namespace {

const Value& absentValue() {
  static const Value kAbsent;
  return kAbsent;
}

}  // namespace

std::optional<bool> parseFlag(std::string_view text) {
  const std::string word = lowerAscii(trimmed(text));
  if (word == "true" || word == "1") return true;
  if (word == "false" || word == "0") return false;
  return std::nullopt;
}

std::optional<Color> parseColor(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('#')) text.remove_prefix(1);
  const std::optional<Color> color = Color::parse(text);
  if (color && text.size() == 8) return Color{color->g, color->b, color->a, color->r};
  return color;
}

struct Value::Data {
  Type type = Type::None;
  std::string text;  // For a Class, its name.
  std::optional<double> number;
  std::optional<Color> color;
  Properties members;
  std::vector<Value> items;
  std::shared_ptr<const EnumType> enumType;
};

Value::Value(Data data) : data_(std::make_shared<const Data>(std::move(data))) {}
Value::Value(bool flag) : Value(Data{Type::Bool, flag ? "true" : "false", flag ? 1 : 0}) {}
Value::Value(int number) : Value(Data{Type::Int, std::to_string(number), number}) {}
Value::Value(double number) : Value(Data{Type::Float, fmt::to_string(number), number}) {}
Value::Value(std::string text) : Value(Data{Type::Text, std::move(text)}) {}
Value::Value(const char* text) : Value(std::string(text)) {}
Value::Value(Color color) : Value(Data{.type = Type::Color, .color = color}) {}

Value Value::noColor() { return Value(Data{Type::Color}); }
Value Value::file(std::string path) { return Value(Data{Type::File, std::move(path)}); }
Value Value::object(int id) { return Value(Data{Type::Object, std::to_string(id), id}); }

Value Value::enumeration(std::string text, int number, std::shared_ptr<const EnumType> type) {
  return Value(Data{.type = Type::Enum, .text = std::move(text), .number = number, .enumType = std::move(type)});
}

Value Value::instance(std::string className, Properties members) {
  return Value(Data{.type = Type::Class, .text = std::move(className), .members = std::move(members)});
}

Value Value::list(std::vector<Value> items) { return Value(Data{.type = Type::List, .items = std::move(items)}); }

Value::Type Value::type() const { return data_ ? data_->type : Type::None; }

bool Value::flag(bool fallback) const {
  if (type() == Type::Text) return parseFlag(data_->text).value_or(fallback);
  return data_ && data_->number ? *data_->number != 0 : fallback;
}

double Value::real(double fallback) const {
  if (type() == Type::Text) return parseFinite(data_->text).value_or(fallback);
  return data_ ? data_->number.value_or(fallback) : fallback;
}

int Value::integer(int fallback) const {
  const double wide = real(fallback);
  using Limits = std::numeric_limits<int>;
  return wide >= Limits::min() && wide <= Limits::max() ? static_cast<int>(wide) : fallback;
}

float Value::number(float fallback) const {
  const double wide = real(fallback);
  return std::abs(wide) <= std::numeric_limits<float>::max() ? static_cast<float>(wide) : fallback;
}

std::string_view Value::text(std::string_view fallback) const {
  const Type kind = type();
  if (kind == Type::None || kind == Type::Color || kind == Type::Class || kind == Type::List) return fallback;
  return data_->text;
}

Color Value::color(Color fallback) const {
  if (type() == Type::Text) return parseColor(data_->text).value_or(fallback);
  return data_ ? data_->color.value_or(fallback) : fallback;
}

std::string_view Value::className() const {
  return type() == Type::Class ? std::string_view(data_->text) : std::string_view();
}

const EnumType* Value::enumType() const { return data_ ? data_->enumType.get() : nullptr; }

const Properties& Value::members() const {
  static const Properties kNone;
  return data_ ? data_->members : kNone;
}

const Value& Value::operator[](std::string_view name) const { return members()[name]; }

std::span<const Value> Value::items() const { return data_ ? std::span(data_->items) : std::span<const Value>(); }

const Value& Value::item(std::size_t index) const { return index < items().size() ? items()[index] : absentValue(); }

bool Value::operator==(const Value& other) const {
  if (data_ == other.data_) return true;
  if (!data_ || !other.data_) return false;
  const Data& a = *data_;
  const Data& b = *other.data_;
  return a.type == b.type && a.text == b.text && a.number == b.number && a.color == b.color && a.members == b.members &&
         a.items == b.items;
}

Properties::Properties(std::initializer_list<Property> properties) : Properties(std::vector<Property>(properties)) {}

Properties::Properties(std::vector<Property> properties) : properties_(std::move(properties)) {
  std::ranges::reverse(properties_);
  std::ranges::stable_sort(properties_, {}, &Property::name);
  properties_.erase(std::ranges::unique(properties_, {}, &Property::name).begin(), properties_.end());
}

const Value& Properties::operator[](std::string_view name) const {
  const auto found = std::ranges::lower_bound(properties_, name, std::less<>(), &Property::name);
  return found != properties_.end() && found->name == name ? found->value : absentValue();
}

void Properties::set(std::string_view name, Value value) {
  const auto found = std::ranges::lower_bound(properties_, name, std::less<>(), &Property::name);
  if (found != properties_.end() && found->name == name) {
    found->value = std::move(value);
  } else {
    properties_.insert(found, {std::string(name), std::move(value)});
  }
}

}  // namespace butai::tiled

#include "butai/saves/fields.hpp"

#include <cmath>

#include <fmt/format.h>

#include "butai/core/internal/number.hpp"
#include "saves/value.hpp"

namespace butai {
namespace saves {
namespace {

std::optional<double> realNumber(const Value& value) {
  if (value.kind == Value::Kind::Number) return parseFinite(value.text);
  if (value.kind != Value::Kind::Text) return std::nullopt;
  if (value.text == "NaN") return std::numeric_limits<double>::quiet_NaN();
  if (value.text == "Infinity") return std::numeric_limits<double>::infinity();
  if (value.text == "-Infinity") return -std::numeric_limits<double>::infinity();
  return std::nullopt;
}

/// None if it is too large. The largest float's shortest spelling is a little above it, and rounds down.
std::optional<float> narrowed(std::optional<double> wide) {
  constexpr double kLargest = std::numeric_limits<float>::max();
  if (!wide) return std::nullopt;
  if (!std::isfinite(*wide) || std::abs(*wide) <= kLargest) return static_cast<float>(*wide);
  if (std::abs(*wide) >= kLargest + 0x1p103) return std::nullopt;
  return static_cast<float>(std::copysign(kLargest, *wide));
}

std::string_view description(const Value& value) {
  switch (value.kind) {
    case Value::Kind::Text:
      return "text";
    case Value::Kind::List:
      return "a list";
    case Value::Kind::Object:
      return "an object";
    default:
      return value.text;
  }
}

}  // namespace

void ValueWriter::write(bool flag) const { *value_ = {Value::Kind::Flag, flag ? "true" : "false"}; }
void ValueWriter::write(std::int64_t number) const { *value_ = {Value::Kind::Number, std::to_string(number)}; }
void ValueWriter::write(std::uint64_t number) const { *value_ = {Value::Kind::Number, std::to_string(number)}; }
void ValueWriter::write(std::string_view text) const { *value_ = {Value::Kind::Text, std::string(text)}; }

void ValueWriter::write(double number) const {
  if (std::isfinite(number)) {
    *value_ = {Value::Kind::Number, fmt::to_string(number)};
  } else {
    *value_ = {Value::Kind::Text, std::isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity"};
  }
}

void ValueWriter::write(float number) const {
  *value_ = {Value::Kind::Number, fmt::to_string(number)};
  // Reading rounds twice, to a double and then to a float, which can miss: it does for 7.038531e-26.
  if (narrowed(realNumber(*value_)) != number) write(static_cast<double>(number));
}

void ValueWriter::beginList() const { *value_ = {.kind = Value::Kind::List}; }
void ValueWriter::beginMap() const { *value_ = {.kind = Value::Kind::Object}; }
void ValueWriter::beginStruct() const { *value_ = {.kind = Value::Kind::Object, .isStruct = true}; }
ValueWriter ValueWriter::item() const { return ValueWriter(value_->items.emplace_back()); }

ValueWriter ValueWriter::member(std::string_view name) const {
  if (value_->isStruct && value_->members.empty()) value_->text = name;
  return ValueWriter(value_->members[std::string(name)]);
}

bool ValueReader::expected(std::string_view what) const {
  if (mismatch_->value == nullptr) {
    *mismatch_ = {value_, fmt::format("expected {}{}, found {}", what, readsKey_ ? " as the key" : "",
                                      readsKey_ ? key_ : description(*value_))};
  }
  return false;
}

bool ValueReader::isNull() const { return !readsKey_ && value_->kind == Value::Kind::Null; }

bool ValueReader::read(bool& flag) const {
  if (readsKey_ && (key_ == "0" || key_ == "1")) {
    flag = key_ == "1";
    return true;
  }
  if (readsKey_ || value_->kind != Value::Kind::Flag) return expected("true or false");
  flag = value_->text == "true";
  return true;
}

template <class T>
bool ValueReader::readWhole(T& number, T least, T most) const {
  const std::optional<T> whole = parseNumber<T>(readsKey_ ? std::string(key_) : wholeDigits(*value_));
  if (!whole || *whole < least || *whole > most) {
    return expected(fmt::format("a whole number from {} to {}", least, most));
  }
  number = *whole;
  return true;
}

bool ValueReader::read(std::int64_t& number, std::int64_t least, std::int64_t most) const {
  return readWhole(number, least, most);
}

bool ValueReader::read(std::uint64_t& number, std::uint64_t least, std::uint64_t most) const {
  return readWhole(number, least, most);
}

bool ValueReader::read(float& number) const {
  const std::optional<float> real = narrowed(realNumber(*value_));
  if (!real) return expected("a number that fits a float");
  number = *real;
  return true;
}

bool ValueReader::read(double& number) const {
  const std::optional<double> real = realNumber(*value_);
  if (!real) return expected("a number");
  number = *real;
  return true;
}

bool ValueReader::read(std::string& text) const {
  if (!readsKey_ && value_->kind != Value::Kind::Text) return expected("text");
  text = readsKey_ ? key_ : std::string_view(value_->text);
  return true;
}

bool ValueReader::expectList(std::size_t longest) const {
  if (value_->kind != Value::Kind::List) return expected("a list");
  return value_->items.size() <= longest || expected(fmt::format("at most {} items", longest));
}

bool ValueReader::expectObject() const { return value_->kind == Value::Kind::Object || expected("an object"); }

std::vector<ValueReader> ValueReader::children() const {
  std::vector<ValueReader> readers;
  readers.reserve(value_->items.size() + value_->members.size());
  for (const Value& item : value_->items) readers.emplace_back(&item, *mismatch_);
  for (const auto& [name, child] : value_->members) readers.emplace_back(&child, *mismatch_, name);
  return readers;
}

ValueReader ValueReader::member(std::string_view name) const { return {value_->find(name), *mismatch_}; }

ValueReader ValueReader::key() const {
  ValueReader reader = *this;
  reader.readsKey_ = true;
  return reader;
}

}  // namespace saves

void storeFields(Color& color, StoreFields& field) {
  field("r", color.r);
  field("g", color.g);
  field("b", color.b);
  field("a", color.a);
}

void storeFields(Rect& rect, StoreFields& field) {
  field("x", rect.x);
  field("y", rect.y);
  field("width", rect.width);
  field("height", rect.height);
}

}  // namespace butai

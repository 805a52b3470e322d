#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "butai/core/color.hpp"

namespace butai::tiled {

class Properties;

/// An enum of a .tiled-project.
struct EnumType {
  std::string name = {};
  std::vector<std::string> values = {};
  bool flags = false;  ///< Several values can be set at once; the nth is bit n.
};

/// The value of a custom property, or the absence of one. It never changes, and copies are cheap.
/// Each accessor gives its fallback if the value cannot be read that way. Text that spells a number, a flag or a colour
/// reads as one, since Tiled had no other type before 2016.
class Value {
 public:
  /// Tiled's property types. None is an absent value.
  enum class Type : std::uint8_t { None, Bool, Int, Float, Text, Color, File, Object, Enum, Class, List };

  Value() = default;
  /// The plain types convert implicitly.
  Value(bool flag);
  Value(int number);
  Value(double number);
  Value(std::string text);
  Value(const char* text);
  Value(Color color);
  /// A colour property that is left unset.
  [[nodiscard]] static Value noColor();
  [[nodiscard]] static Value file(std::string path);
  /// A reference to the object with this id; 0 is none.
  [[nodiscard]] static Value object(int id);
  /// `text` names the value, or the set flags with commas between them; `number` is its index, or its bits.
  [[nodiscard]] static Value enumeration(std::string text, int number, std::shared_ptr<const EnumType> type = {});
  /// A value of a class.
  [[nodiscard]] static Value instance(std::string className, Properties members);
  [[nodiscard]] static Value list(std::vector<Value> items);

  /// What it is, and whether it is there at all.
  [[nodiscard]] Type type() const;
  [[nodiscard]] bool exists() const { return data_ != nullptr; }

  /// As a flag.
  [[nodiscard]] bool flag(bool fallback = false) const;
  /// Also the id of an Object, and the index or bits of an Enum.
  [[nodiscard]] int integer(int fallback = 0) const;
  [[nodiscard]] float number(float fallback = 0) const;
  [[nodiscard]] double real(double fallback = 0) const;
  /// Also a File's path, which is resolved against the file that gave it, and the spelling of a number or an Enum.
  [[nodiscard]] std::string_view text(std::string_view fallback = {}) const;
  [[nodiscard]] Color color(Color fallback = {}) const;

  /// The name of a Class value's class.
  [[nodiscard]] std::string_view className() const;
  /// The definition of an Enum, or null.
  [[nodiscard]] const EnumType* enumType() const;
  /// The members of a Class value, defaults included.
  [[nodiscard]] const Properties& members() const;
  /// A member of a Class value, so that lookups chain: `properties["style"]["padding"]["x"].integer()`.
  [[nodiscard]] const Value& operator[](std::string_view name) const;
  /// The items of a List.
  [[nodiscard]] std::span<const Value> items() const;
  /// An item of a List; absent past its end.
  [[nodiscard]] const Value& item(std::size_t index) const;

  /// Whether both have the same type and content.
  [[nodiscard]] bool operator==(const Value& other) const;

 private:
  struct Data;
  explicit Value(Data data);

  std::shared_ptr<const Data> data_;
};

/// A custom property.
struct Property {
  std::string name = {};
  Value value = {};

  friend bool operator==(const Property&, const Property&) = default;
};

/// Custom properties, sorted by name.
class Properties {
 public:
  Properties() = default;
  /// From pairs of a name and a value.
  Properties(std::initializer_list<Property> properties);
  /// Of two with one name, the later stays.
  explicit Properties(std::vector<Property> properties);

  /// An absent value if there is no such property.
  [[nodiscard]] const Value& operator[](std::string_view name) const;
  /// Adds or replaces a property.
  void set(std::string_view name, Value value);

  /// A range of Property.
  [[nodiscard]] std::size_t size() const { return properties_.size(); }
  [[nodiscard]] bool empty() const { return properties_.empty(); }
  [[nodiscard]] std::vector<Property>::const_iterator begin() const { return properties_.begin(); }
  [[nodiscard]] std::vector<Property>::const_iterator end() const { return properties_.end(); }

  friend bool operator==(const Properties&, const Properties&) = default;

 private:
  std::vector<Property> properties_;
};

}  // namespace butai::tiled

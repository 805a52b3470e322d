#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "butai/core/color.hpp"
#include "butai/core/math.hpp"
#include "butai/core/time.hpp"

namespace butai {

namespace saves {

struct Value;
struct Mismatch;

/// Fills one value of a store.
class ValueWriter {
 public:
  explicit ValueWriter(Value& value) : value_(&value) {}

  void write(bool flag) const;
  void write(std::int64_t number) const;
  void write(std::uint64_t number) const;
  void write(float number) const;
  void write(double number) const;
  void write(std::string_view text) const;
  void beginList() const;
  void beginMap() const;
  void beginStruct() const;
  [[nodiscard]] ValueWriter item() const;
  [[nodiscard]] ValueWriter member(std::string_view name) const;

 private:
  Value* value_;
};

/// Reads one value of a store. Where that is not what is asked for, it notes a Mismatch and changes nothing.
class ValueReader {
 public:
  ValueReader(const Value* value, Mismatch& mismatch, std::string_view key = {})
      : value_(value), mismatch_(&mismatch), key_(key) {}

  [[nodiscard]] bool isAbsent() const { return value_ == nullptr; }
  [[nodiscard]] bool isNull() const;
  bool read(bool& flag) const;
  bool read(std::int64_t& number, std::int64_t least, std::int64_t most) const;
  bool read(std::uint64_t& number, std::uint64_t least, std::uint64_t most) const;
  bool read(float& number) const;
  bool read(double& number) const;
  bool read(std::string& text) const;
  [[nodiscard]] bool expectList(std::size_t longest = SIZE_MAX) const;
  [[nodiscard]] bool expectObject() const;
  /// A list's items, or an object's members.
  [[nodiscard]] std::vector<ValueReader> children() const;
  [[nodiscard]] ValueReader member(std::string_view name) const;
  /// Reads the name of a member in place of its value.
  [[nodiscard]] ValueReader key() const;

 private:
  [[nodiscard]] bool expected(std::string_view what) const;
  template <class T>
  bool readWhole(T& number, T least, T most) const;

  const Value* value_;
  Mismatch* mismatch_;
  std::string_view key_;
  bool readsKey_ = false;
};

template <class T>
void writeValue(ValueWriter out, const T& value);
template <class T>
bool readValue(ValueReader in, T& value);

}  // namespace saves

/// Names the members of a game's struct, once for both saving and loading:
///
///     void storeFields(butai::StoreFields& field) { field("name", name); field("hp", hp); }
///
/// For a struct that cannot be changed, write `void storeFields(T&, butai::StoreFields&)` in its namespace.
class StoreFields {
 public:
  explicit StoreFields(saves::ValueWriter out) : out_(out) {}
  explicit StoreFields(saves::ValueReader in) : in_(in) {}

  /// A member that the save lacks keeps its value.
  template <class T>
  void operator()(std::string_view name, T& member) const {
    if (out_) {
      saves::writeValue(out_->member(name), member);
    } else {
      saves::readValue(in_->member(name), member);
    }
  }
  /// While this is false, `storeFields` must not change the struct.
  [[nodiscard]] bool loading() const { return in_.has_value(); }

 private:
  std::optional<saves::ValueWriter> out_;
  std::optional<saves::ValueReader> in_;
};

void storeFields(Color& color, StoreFields& field);
void storeFields(Rect& rect, StoreFields& field);

namespace saves {

// Containers are told by their shape, so that this header includes none of theirs.
template <class T>
concept HasOwnFields = requires(T& value, StoreFields& field) { value.storeFields(field); };
template <class T>
concept Struct = HasOwnFields<T> || requires(T& value, StoreFields& field) { storeFields(value, field); };
template <class T>
concept Optional = std::is_same_v<T, std::optional<typename T::value_type>>;
template <class T>
concept Map = requires(T& map, typename T::key_type key) { map.try_emplace(key); };
template <class T>
concept List = requires(T& list, typename T::value_type item) { list.insert(list.end(), std::move(item)); };
template <class T>
concept MathVector = requires(T& vector) { vector[T::length()]; };
template <class T>
concept FixedList = MathVector<T> || std::is_array_v<T> || requires(T& array) { array.fill(array[0]); };
template <class T>
using Widest = std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>;

template <FixedList T>
int lengthOf(const T& list) {
  if constexpr (MathVector<T>) {
    return T::length();
  } else {
    return static_cast<int>(std::size(list));
  }
}

template <class T>
void visitFields(T& value, StoreFields field) {
  static_assert(Struct<T>, "To store this type, give it: void storeFields(butai::StoreFields& field)");
  if constexpr (HasOwnFields<T>) {
    value.storeFields(field);
  } else if constexpr (Struct<T>) {
    storeFields(value, field);
  }
}

template <class T>
std::string keyText(const T& key) {
  if constexpr (std::is_enum_v<T>) {
    return keyText(static_cast<std::underlying_type_t<T>>(key));
  } else if constexpr (std::is_integral_v<T>) {
    return std::to_string(static_cast<Widest<T>>(key));
  } else {
    return std::string(key);
  }
}

template <class T>
void writeValue(ValueWriter out, const T& value) {
  if constexpr (std::is_same_v<T, bool> || std::is_floating_point_v<T>) {
    out.write(value);
  } else if constexpr (std::is_integral_v<T>) {
    out.write(static_cast<Widest<T>>(value));
  } else if constexpr (std::is_enum_v<T>) {
    writeValue(out, static_cast<std::underlying_type_t<T>>(value));
  } else if constexpr (std::is_same_v<T, Seconds>) {
    out.write(static_cast<double>(value));
  } else if constexpr (std::is_convertible_v<const T&, std::string_view> && !Struct<T>) {
    out.write(std::string_view(value));
  } else if constexpr (Optional<T>) {
    if (value) writeValue(out, *value);
  } else if constexpr (Map<T> && !Struct<T>) {
    out.beginMap();
    for (const auto& [key, item] : value) writeValue(out.member(keyText(key)), item);
  } else if constexpr (List<T> && !Struct<T>) {
    out.beginList();
    for (const auto& item : value) writeValue<typename T::value_type>(out.item(), item);
  } else if constexpr (FixedList<T> && !Struct<T>) {
    out.beginList();
    for (int i = 0; i < lengthOf(value); ++i) writeValue(out.item(), value[i]);
  } else {
    out.beginStruct();
    visitFields(const_cast<T&>(value), StoreFields(out));
  }
}

/// Whether `value` was read, in whole or in part.
template <class T>
bool readValue(ValueReader in, T& value) {
  static_assert(!std::is_array_v<T> || !std::is_same_v<std::remove_extent_t<T>, char>, "Keep text in a std::string");
  if (in.isAbsent() || (in.isNull() && !Optional<T>)) return false;
  if constexpr (std::is_same_v<T, bool> || std::is_floating_point_v<T> || std::is_same_v<T, std::string>) {
    return in.read(value);
  } else if constexpr (std::is_integral_v<T>) {
    Widest<T> wide = 0;
    if (!in.read(wide, (std::numeric_limits<T>::min)(), (std::numeric_limits<T>::max)())) return false;
    value = static_cast<T>(wide);
  } else if constexpr (std::is_enum_v<T>) {
    std::underlying_type_t<T> number = {};
    if (!readValue(in, number)) return false;
    value = static_cast<T>(number);
  } else if constexpr (std::is_same_v<T, Seconds>) {
    double seconds = 0;
    if (!in.read(seconds)) return false;
    value = seconds;
  } else if constexpr (Optional<T>) {
    if (in.isNull()) {
      value.reset();
    } else if (value) {
      return readValue(in, *value);
    } else if (!readValue(in, value.emplace())) {
      value.reset();
      return false;
    }
  } else if constexpr (Map<T> && !Struct<T>) {
    if (!in.expectObject()) return false;
    value.clear();
    for (const ValueReader& member : in.children()) {
      typename T::key_type key = {};
      if (readValue(member.key(), key)) readValue(member, value[key]);
    }
  } else if constexpr (List<T> && !Struct<T>) {
    if (!in.expectList()) return false;
    value.clear();
    for (const ValueReader& child : in.children()) {
      auto item = typename T::value_type();
      readValue(child, item);
      value.insert(value.end(), std::move(item));
    }
  } else if constexpr (FixedList<T> && !Struct<T>) {
    if (!in.expectList(static_cast<std::size_t>(lengthOf(value)))) return false;
    int index = 0;
    for (const ValueReader& child : in.children()) readValue(child, value[index++]);
  } else {
    if (!in.expectObject()) return false;
    visitFields(value, StoreFields(in));
  }
  return true;
}

}  // namespace saves
}  // namespace butai

#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace butai::saves {

/// A JSON value that can be changed.
struct Value {
  enum class Kind : std::uint8_t { Null, Flag, Number, Text, List, Object };

  Kind kind = Kind::Null;
  /// A text, or how a flag or a number is spelt. A number is converted only when its type is asked for, so none is
  /// rounded by passing through.
  std::string text = {};
  std::vector<Value> items = {};
  std::map<std::string, Value, std::less<>> members = {};
  /// Whether `storeFields` made this object, whose `text` is then the name of its first member.
  bool isStruct = false;

  /// Null if there is no such member.
  [[nodiscard]] const Value* find(std::string_view name) const;
  /// Whether they would be written alike.
  [[nodiscard]] bool sameAs(const Value& other) const;
  /// Such as `hero.bag[2].name`. It is found by searching, so it is for messages only.
  [[nodiscard]] std::string pathTo(const Value& inner) const;
};

/// The digits of a whole number, which another program may have written as 2.0 or 1e3. Empty for any other value.
[[nodiscard]] std::string wholeDigits(const Value& value);

/// The first value that was not of the type asked for.
struct Mismatch {
  const Value* value = nullptr;
  std::string cause = {};
};

/// Copies into the structs of `fresh` the members that only their counterparts in `old` have.
void keepUnknownMembers(const Value& old, Value& fresh);

}  // namespace butai::saves

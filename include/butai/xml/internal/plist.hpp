#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "butai/xml/internal/document.hpp"

namespace butai::xml {

/// A value of a property list, or the absence of one. It points into the tree that `parsePlist` gave. Asking for what
/// it is not throws a Failure with its line and key.
class PlistValue {
 public:
  struct Member;

  explicit PlistValue(const Element& root) : element_(&root), place_(&root) {}

  explicit operator bool() const { return element_ != nullptr; }

  /// A member of a dictionary. `key` must outlive the result. Every member of an absent value is absent.
  [[nodiscard]] PlistValue operator[](std::string_view key) const;
  /// In the file's order; none if it is absent.
  [[nodiscard]] std::vector<Member> members() const;
  [[nodiscard]] std::vector<PlistValue> elements() const;

  /// This value, which must be present.
  [[nodiscard]] PlistValue required() const;
  /// Empty if it is absent.
  [[nodiscard]] std::string_view text() const;
  /// Tools write numbers as integers, reals, strings and flags alike. Its size is at most a thousand million.
  [[nodiscard]] double number(double fallback = 0) const;
  /// The numbers in a string such as "{{2, 2}, {51, 109}}" or "1 2 3".
  [[nodiscard]] std::vector<double> numbers() const;

  [[noreturn]] void fail(std::string_view cause, ErrorCode code = ErrorCode::Malformed, std::string remedy = {}) const;

 private:
  PlistValue(const Element* element, const Element* place, std::string_view key)
      : element_(element), place_(place), key_(key) {}

  [[nodiscard]] double numberIn(std::string_view word) const;

  const Element* element_;
  const Element* place_;  ///< Itself, or where an absent value was looked for.
  std::string_view key_;
};

struct PlistValue::Member {
  std::string_view key;
  PlistValue value;
};

/// The top dictionary of a property list. Throws a Failure.
[[nodiscard]] Element parsePlist(std::string_view content);

/// Whether the content is a property list that has this key at any depth, even if it is damaged or binary.
[[nodiscard]] bool isPlistWithKey(std::string_view content, std::string_view key);

}  // namespace butai::xml

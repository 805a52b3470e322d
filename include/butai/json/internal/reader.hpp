#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

#include <rapidjson/document.h>

#include "butai/core/error.hpp"

namespace butai::json {

class Document;

/// A value in a Document, or the absence of one; null counts as absent. Asking for what the value is not throws a
/// Failure that names its key path. Accessors with a fallback return that for an absent value.
class Value {
 public:
  struct Member;

  template <class Item, class Raw>
  class Range {
   public:
    struct Iterator {
      const Document* document;
      const Raw* at;

      Item operator*() const { return wrap(document, *at); }
      void operator++() { ++at; }
      bool operator!=(const Iterator& other) const { return at != other.at; }
    };

    Range(const Document* document, const Raw* first, std::size_t size) : first_{document, first}, size_(size) {}
    [[nodiscard]] Iterator begin() const { return first_; }
    [[nodiscard]] Iterator end() const { return {first_.document, first_.at + size_}; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    /// Unchecked.
    Item operator[](std::size_t index) const { return wrap(first_.document, first_.at[index]); }

   private:
    Iterator first_;
    std::size_t size_;
  };
  using Elements = Range<Value, rapidjson::Value>;
  using Members = Range<Member, rapidjson::Value::Member>;

  explicit operator bool() const { return value_ != nullptr && !value_->IsNull(); }
  [[nodiscard]] bool isObject() const { return value_ != nullptr && value_->IsObject(); }
  [[nodiscard]] bool isArray() const { return value_ != nullptr && value_->IsArray(); }
  [[nodiscard]] bool isText() const { return value_ != nullptr && value_->IsString(); }
  [[nodiscard]] bool isNumber() const { return value_ != nullptr && value_->IsNumber(); }
  [[nodiscard]] bool isFlag() const { return value_ != nullptr && value_->IsBool(); }

  /// A member of an object. `key` must outlive the result. Every member of an absent value is absent.
  Value operator[](std::string_view key) const {
    if (!isObject()) {
      if (*this) expected("an object");
      return *this;
    }
    for (auto member = value_->MemberBegin(); member != value_->MemberEnd(); ++member) {
      if (textOf(member->name) == key) return {document_, &member->value};
    }
    return {document_, nullptr, value_, key};
  }

  /// The elements of an array; none if it is absent.
  [[nodiscard]] Elements elements() const {
    if (isArray()) return {document_, value_->Begin(), value_->Size()};
    if (*this) expected("an array");
    return {document_, nullptr, 0};
  }

  /// The members of an object in the file's order; none if it is absent.
  [[nodiscard]] Members members() const {
    if (isObject()) return {document_, value_->MemberBegin().operator->(), value_->MemberCount()};
    if (*this) expected("an object");
    return {document_, nullptr, 0};
  }

  /// This value, which must be present.
  [[nodiscard]] Value required() const {
    if (!*this) expected("a value");
    return *this;
  }

  [[nodiscard]] double real() const {
    if (!isNumber()) expected("a number");
    return value_->GetDouble();
  }
  [[nodiscard]] double real(double fallback) const { return *this ? real() : fallback; }

  /// A number that is finite as a float.
  [[nodiscard]] float number() const {
    const double wide = real();
    if (!(std::abs(wide) <= (std::numeric_limits<float>::max)())) fail("the number is too large");
    return static_cast<float>(wide);
  }
  [[nodiscard]] float number(float fallback) const { return *this ? number() : fallback; }

  /// A whole number of 32 bits, written as 2 or 2.0.
  [[nodiscard]] std::int32_t integer() const {
    return value_ != nullptr && value_->IsInt() ? value_->GetInt() : integerFromReal();
  }
  [[nodiscard]] std::int32_t integer(std::int32_t fallback) const { return *this ? integer() : fallback; }

  [[nodiscard]] bool flag(bool fallback) const {
    if (isFlag()) return value_->GetBool();
    if (*this) expected("true or false");
    return fallback;
  }

  /// Lives as long as the document.
  [[nodiscard]] std::string_view text() const {
    if (!isText()) expected("text");
    return textOf(*value_);
  }
  [[nodiscard]] std::string_view text(std::string_view fallback) const { return *this ? text() : fallback; }

  /// Such as `bones[3].parent`. It is found by searching the document, so it is for messages only.
  [[nodiscard]] std::string keyPath() const;

  /// Throws a Failure at this value.
  [[noreturn]] void fail(std::string cause, ErrorCode code = ErrorCode::Malformed, std::string remedy = {}) const;

 private:
  friend class Document;

  Value(const Document* document, const rapidjson::Value* value, const rapidjson::Value* parent = nullptr,
        std::string_view key = {})
      : document_(document), value_(value), parent_(parent), key_(key) {}

  static std::string_view textOf(const rapidjson::Value& raw) { return {raw.GetString(), raw.GetStringLength()}; }
  static Value wrap(const Document* document, const rapidjson::Value& raw) { return {document, &raw}; }
  static Member wrap(const Document* document, const rapidjson::Value::Member& raw);

  [[noreturn]] void expected(std::string_view kind) const;
  [[nodiscard]] std::int32_t integerFromReal() const;

  const Document* document_;
  const rapidjson::Value* value_;
  // Where an absent value was looked for.
  const rapidjson::Value* parent_;
  std::string_view key_;
};

struct Value::Member {
  std::string_view key;
  Value value;
};

inline Value::Member Value::wrap(const Document* document, const rapidjson::Value::Member& raw) {
  return {textOf(raw.name), {document, &raw.value}};
}

/// Parsed JSON. It accepts a byte order mark, UTF-16, comments and trailing commas.
class Document {
 public:
  /// Throws a Failure with the line and column if the text is not UTF-8, is not JSON or nests too deeply.
  Document(std::string_view content, std::string_view file);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  [[nodiscard]] Value root() const { return {this, &tree_}; }
  [[nodiscard]] const std::string& file() const { return file_; }
  /// Where a key or a text of this document begins in the file's text.
  [[nodiscard]] std::size_t offsetOf(std::string_view text) const {
    return static_cast<std::size_t>(text.data() - text_.data());
  }

 private:
  friend class Value;

  std::string file_;
  std::string text_;  // Parsed in place: the tree's strings point into it.
  rapidjson::Document tree_;
};

/// Whether the first character, after any byte order mark, white space and comments, opens a JSON object.
[[nodiscard]] bool looksLikeObject(std::string_view content);

/// Whether UTF-8 text has this key at any depth. Nothing is parsed, so a file that is cut off is still recognized, and
/// gets its reader's error.
[[nodiscard]] bool mentionsKey(std::string_view text, std::string_view key, std::string_view valueStart = {});

}  // namespace butai::json

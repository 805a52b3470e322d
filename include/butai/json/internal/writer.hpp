#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

namespace butai::json {

/// Builds one line of JSON. The result is always valid: bytes that are not UTF-8 become U+FFFD, and numbers that are
/// not finite become null.
class Writer {
 public:
  Writer& beginObject() { return open('{'); }
  Writer& endObject() { return close('}'); }
  Writer& beginArray() { return open('['); }
  Writer& endArray() { return close(']'); }
  Writer& key(std::string_view name);

  Writer& null() { return token("null"); }
  Writer& value(std::string_view text);
  Writer& value(const char* text) { return value(std::string_view(text)); }
  Writer& value(bool flag) { return token(flag ? "true" : "false"); }
  Writer& value(float number);
  Writer& value(double number);
  template <std::integral T>
  Writer& value(T number) {
    return token(std::to_string(number));
  }

  template <class T>
  Writer& member(std::string_view name, const T& content) {
    return key(name).value(content);
  }

  template <class Range>
  Writer& array(std::string_view name, const Range& items) {
    key(name).beginArray();
    for (const auto& item : items) value(item);
    return endArray();
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  Writer& token(std::string_view spelling);
  Writer& open(char bracket);
  Writer& close(char bracket);

  std::string text_;
  bool needsComma_ = false;
};

}  // namespace butai::json

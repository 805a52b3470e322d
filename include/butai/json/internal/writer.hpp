#pragma once

#include <concepts>
#include <string>
#include <string_view>

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

namespace butai::json {

/// Builds one line of JSON. The result is always valid: bytes that are not UTF-8 become U+FFFD, and numbers that are
/// not finite become null.
class Writer {
 public:
  Writer& beginObject() { return after(writer_.StartObject()); }
  Writer& endObject() { return after(writer_.EndObject()); }
  Writer& beginArray() { return after(writer_.StartArray()); }
  Writer& endArray() { return after(writer_.EndArray()); }
  Writer& key(std::string_view name) { return value(name); }

  Writer& null() { return after(writer_.Null()); }
  Writer& value(std::string_view text);
  Writer& value(const char* text) { return value(std::string_view(text)); }
  Writer& value(bool flag) { return after(writer_.Bool(flag)); }
  Writer& value(float number);
  Writer& value(double number);
  template <std::integral T>
  Writer& value(T number) {
    return spelt(std::to_string(number));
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

  [[nodiscard]] std::string text() const { return {buffer_.GetString(), buffer_.GetSize()}; }

 private:
  /// Writing valid text to memory cannot fail.
  Writer& after(bool /*written*/) { return *this; }
  Writer& spelt(const std::string& number) {
    return after(writer_.RawValue(number.data(), number.size(), rapidjson::kNumberType));
  }

  rapidjson::StringBuffer buffer_;
  rapidjson::Writer<rapidjson::StringBuffer> writer_{buffer_};
};

}  // namespace butai::json

#include "butai/json/internal/writer.hpp"

#include <cmath>

#include <fmt/format.h>

#include "butai/core/internal/text.hpp"

namespace butai::json {

Writer& Writer::token(std::string_view spelling) {
  if (needsComma_) text_ += ',';
  text_ += spelling;
  needsComma_ = true;
  return *this;
}

Writer& Writer::open(char bracket) {
  token({&bracket, 1});
  needsComma_ = false;
  return *this;
}

Writer& Writer::close(char bracket) {
  text_ += bracket;
  needsComma_ = true;
  return *this;
}

Writer& Writer::key(std::string_view name) {
  value(name);
  text_ += ':';
  needsComma_ = false;
  return *this;
}

Writer& Writer::value(std::string_view text) {
  token("\"");
  while (!text.empty()) {
    const std::size_t length = characterLength(text);
    const auto first = static_cast<unsigned char>(text.front());
    if (length == 0) {
      text_ += "\\ufffd";
    } else if (first < 0x20) {
      text_ += fmt::format("\\u{:04x}", first);
    } else {
      if (first == '"' || first == '\\') text_ += '\\';
      text_ += text.substr(0, length);
    }
    text.remove_prefix(length == 0 ? 1 : length);
  }
  text_ += '"';
  return *this;
}

Writer& Writer::value(float number) { return std::isfinite(number) ? token(fmt::format("{}", number)) : null(); }

Writer& Writer::value(double number) { return std::isfinite(number) ? token(fmt::format("{}", number)) : null(); }

}  // namespace butai::json

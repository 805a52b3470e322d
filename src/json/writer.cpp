#include "butai/json/internal/writer.hpp"

#include <cmath>

#include <fmt/format.h>

#include "butai/core/internal/text.hpp"

namespace butai::json {

Writer& Writer::value(std::string_view text) {
  const std::string valid = withValidUtf8(text, [](char) { return utf8Of(0xFFFD); });
  return after(writer_.String(valid.data(), static_cast<rapidjson::SizeType>(valid.size())));
}

// RapidJSON would spell the float 0.1 as 0.10000000149011612, and 2 as 2.0.
Writer& Writer::value(float number) { return std::isfinite(number) ? spelt(fmt::to_string(number)) : null(); }
Writer& Writer::value(double number) { return std::isfinite(number) ? spelt(fmt::to_string(number)) : null(); }

}  // namespace butai::json

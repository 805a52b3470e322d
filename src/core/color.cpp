#include "butai/core/color.hpp"

#include <charconv>

namespace butai {

std::optional<Color> Color::parse(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  if (text.size() != 6 && text.size() != 8) return std::nullopt;
  std::uint32_t hex = 0;
  const char* begin = &text.front();
  const char* end = begin + text.size();
  if (std::from_chars(begin, end, hex, 16).ptr != end) return std::nullopt;
  return text.size() == 6 ? rgb(hex) : rgb(hex >> 8, static_cast<float>(hex & 255U) / 255);
}

}  // namespace butai

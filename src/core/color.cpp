#include "butai/core/color.hpp"

#include "butai/core/internal/number.hpp"

namespace butai {

std::optional<Color> Color::parse(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  const std::optional<std::uint32_t> hex = parseNumber<std::uint32_t>(text, 16);
  if (!hex || (text.size() != 6 && text.size() != 8)) return std::nullopt;
  return text.size() == 6 ? rgb(*hex) : rgb(*hex >> 8, static_cast<float>(*hex & 255U) / 255);
}

}  // namespace butai

#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "butai/text/style.hpp"

namespace butai::text {

/// Gives each character of a paragraph its embedding level by UAX #9, where an odd one runs from right to left, and
/// returns the paragraph's own. It needs SheenBidi.
std::uint8_t findLevels(std::u32string_view paragraph, TextDirection direction, std::span<std::uint8_t> levels);

}  // namespace butai::text

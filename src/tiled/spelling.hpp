#pragma once

#include <optional>
#include <string_view>

#include "butai/core/color.hpp"

/// Values as Tiled's files spell them. White space around one is allowed.
namespace butai::tiled {

/// "true", "false", "1" or "0".
[[nodiscard]] std::optional<bool> parseFlag(std::string_view text);
/// "#RRGGBB" or "#AARRGGBB"; the '#' may be missing.
[[nodiscard]] std::optional<Color> parseColor(std::string_view text);

}  // namespace butai::tiled

#pragma once

#include <string>
#include <string_view>

namespace butai::text {

/// Stands for nothing. It keeps what follows from being read as a tag's name.
inline constexpr std::string_view kEmptyEscape = "\\&";

/// The length of the bar that a text begins with, or 0. Japanese keyboards type the full-width one.
[[nodiscard]] std::size_t barAtStart(std::string_view text);

/// The length of the escape that a text begins with, or 0. Any other backslash is itself.
[[nodiscard]] std::size_t escapeAtStart(std::string_view text);

[[nodiscard]] std::string unescaped(std::string_view text);

}  // namespace butai::text

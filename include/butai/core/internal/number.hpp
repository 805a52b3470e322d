#pragma once

#include <charconv>
#include <cmath>
#include <concepts>
#include <optional>
#include <string_view>
#include <version>

#ifndef __cpp_lib_to_chars
#include <locale>
#include <sstream>
#endif

#include "butai/core/internal/text.hpp"

namespace butai {

/// The number that is the whole of `text`, whatever the locale; none if it does not fit. An integer may have a `base`.
template <class T, std::same_as<int>... Base>
[[nodiscard]] std::optional<T> parseNumber(std::string_view text, Base... base) {
  T number = 0;
  const char *const first = text.data(), *const end = first + text.size();
  const auto [stop, problem] = std::from_chars(first, end, number, base...);
  return problem == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

#ifndef __cpp_lib_to_chars
// libc++ has from_chars only for integers.
template <>
inline std::optional<double> parseNumber<double>(std::string_view text) {
  double number = 0;
  std::istringstream stream{std::string(text)};
  stream.imbue(std::locale::classic());
  // The stream takes a denormal for an error of range, though it gives the right value.
  const bool fits = stream >> std::noskipws >> number || std::fpclassify(number) == FP_SUBNORMAL;
  return fits && stream.eof() ? std::optional(number) : std::nullopt;
}
#endif

/// A finite number as people write it, with any white space around it and perhaps a plus sign.
[[nodiscard]] inline std::optional<double> parseFinite(std::string_view text) {
  text = trimmed(text);
  const std::optional<double> number = parseNumber<double>(text.substr(text.starts_with('+') ? 1 : 0));
  return number && std::isfinite(*number) ? number : std::nullopt;
}

}  // namespace butai

#pragma once

#include <charconv>
#include <optional>
#include <string_view>
#include <version>

#ifndef __cpp_lib_to_chars
#include <locale>
#include <sstream>
#endif

namespace butai {

/// The number that is the whole of `text`, whatever the locale.
[[nodiscard]] inline std::optional<double> wholeReal(std::string_view text) {
  double number = 0;
#ifdef __cpp_lib_to_chars
  const char *const first = text.data(), *const end = first + text.size();
  const auto [stop, problem] = std::from_chars(first, end, number);
  if (problem != std::errc() || stop != end) return std::nullopt;
#else
  // Apple's standard library has from_chars only for integers.
  std::istringstream stream{std::string(text)};
  stream.imbue(std::locale::classic());
  if (!(stream >> std::noskipws >> number) || !stream.eof()) return std::nullopt;
#endif
  return number;
}

}  // namespace butai

#pragma once

#include <cstdint>
#include <string>

#include <fmt/format.h>

namespace butai::tool {

enum class Language : std::uint8_t { English, Japanese };

/// That of the viewer's own words. It is English until it is set.
[[nodiscard]] Language language();
void setLanguage(Language wanted);

/// The text in that language. translation.cpp has the Japanese for each.
[[nodiscard]] const char* tr(const char* english);

/// The same for a format. The values stay text.
template <class... Values>
[[nodiscard]] std::string tr(const char* english, const Values&... values) {
  return fmt::format(fmt::runtime(tr(english)), values...);
}

}  // namespace butai::tool

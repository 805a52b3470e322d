#include "butai/saves/internal/file_name.hpp"

#include <cstdint>

#include <fmt/format.h>

#include "butai/core/internal/number.hpp"
#include "butai/core/internal/text.hpp"

namespace butai::saves {
namespace {

/// File systems merge names that differ in case or in Unicode form, each by its own table. No two of these merge.
bool standsForItself(char32_t c) {
  const auto within = [c](char32_t first, char32_t last) { return c >= first && c <= last; };
  return within('a', 'z') || within('0', '9') || c == '-' || c == '_' || within(0x3041, 0x3096) ||  // Hiragana.
         within(0x30A1, 0x30FC) || c == 0x3005 || within(0x4E00, 0x9FFF) ||  // Katakana and kanji.
         within(0xAC00, 0xD7A3);                                             // Hangul.
}

/// Windows takes these for devices, whatever extension follows.
bool isDeviceName(std::string_view name) {
  if (name.size() == 4 && name[3] >= '0' && name[3] <= '9') return name.starts_with("com") || name.starts_with("lpt");
  return name == "con" || name == "prn" || name == "aux" || name == "nul";
}

}  // namespace

std::string fileStemOf(std::string_view name) {
  const std::string lower = lowerAscii(name);
  std::string stem;
  for (std::string_view rest = lower; !rest.empty();) {
    const std::string_view before = rest;
    const char32_t character = takeCharacter(rest).value_or(0);
    const bool isPlain = character == ' ' ? !stem.empty() && !rest.empty()
                                          : standsForItself(character) && !(stem.empty() && isDeviceName(lower));
    for (const char byte : before.substr(0, before.size() - rest.size())) {
      stem += isPlain ? std::string(1, byte) : fmt::format("%{:02x}", static_cast<std::uint8_t>(byte));
    }
  }
  return stem;
}

std::optional<std::string> storeNameOf(std::string_view file) {
  const std::string lower = lowerAscii(file);
  const std::string_view stem = std::string_view(lower).substr(0, lower.find('.'));
  std::string name;
  for (std::size_t i = 0; i < stem.size(); ++i) {
    const auto byte = stem[i] == '%' ? parseNumber<std::uint8_t>(stem.substr(i + 1, 2), 16) : std::nullopt;
    name += byte ? static_cast<char>(*byte) : stem[i];
    if (byte) i += 2;
  }
  return !name.empty() && fileStemOf(name) + ".json" == lower ? std::optional(name) : std::nullopt;
}

bool isGameId(std::string_view id) {
  const std::size_t dot = id.find('.');
  const std::string_view part = id.substr(0, dot);
  return !part.empty() && fileStemOf(part) == lowerAscii(part) &&
         (dot == std::string_view::npos || isGameId(id.substr(dot + 1)));
}

}  // namespace butai::saves

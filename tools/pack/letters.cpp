#include "pack/letters.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>

#include "butai/core/files.hpp"
#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/number.hpp"
#include "butai/core/internal/text.hpp"
#include "common/folders.hpp"

namespace butai::tool {
namespace {

/// Takes a number off `text`, if that begins with `opening`, then so many digits or else any number and `closing`.
std::optional<char32_t> takeEscape(std::string_view& text, std::string_view opening, int base, std::size_t digits,
                                   std::string_view closing = {}) {
  constexpr std::size_t kLongest = 10;
  if (!text.starts_with(opening)) return std::nullopt;
  const std::string_view rest = text.substr(opening.size(), kLongest);
  const std::size_t end = closing.empty() ? digits : rest.find(closing);
  const auto number = end <= rest.size() ? parseNumber<std::uint32_t>(rest.substr(0, end), base) : std::nullopt;
  if (!number || *number > 0x10FFFF) return std::nullopt;
  text.remove_prefix(opening.size() + end + closing.size());
  return *number;
}

std::optional<char32_t> takeEscapedCharacter(std::string_view& text) {
  if (const auto unit = takeEscape(text, "\\u", 16, 4)) {
    const auto low = (*unit & 0xFC00U) == 0xD800 ? takeEscape(text, "\\u", 16, 4) : std::nullopt;
    return low ? 0x10000 + ((*unit & 0x3FFU) << 10U) + (*low & 0x3FFU) : *unit;
  }
  if (const auto whole = takeEscape(text, "\\U", 16, 8)) return whole;
  if (const auto braced = takeEscape(text, "\\u{", 16, 0, "}")) return braced;
  if (const auto hex = takeEscape(text, "&#x", 16, 0, ";")) return hex;
  return takeEscape(text, "&#", 10, 0, ";");
}

std::optional<char32_t> takeEscapedByte(std::string_view& text) {
  const auto hex = takeEscape(text, "\\x", 16, 2);
  return hex ? hex : takeEscape(text, "\\", 8, 3);
}

}  // namespace

void addLettersOf(std::string_view content, Letters& letters) {
  constexpr std::size_t kSample = 1024;
  const auto isBinary = [](char byte) { return static_cast<std::uint8_t>(byte) < '\t'; };
  if (std::ranges::any_of(uncheckedText(content.substr(0, kSample)), isBinary)) return;
  const std::string text = uncheckedText(content);
  std::string beyondAscii;  // Every subset has the rest.
  for (std::string_view rest = text; !rest.empty();) {
    const bool mayEscape = rest.front() == '\\' || rest.front() == '&';
    if (const auto character = mayEscape ? takeEscapedCharacter(rest) : std::nullopt) {
      letters.insert(*character);
    } else if (const auto byte = mayEscape ? takeEscapedByte(rest) : std::nullopt) {
      beyondAscii += static_cast<char>(*byte);
    } else {
      if (static_cast<std::uint8_t>(rest.front()) >= 0x80) beyondAscii += rest.front();
      rest.remove_prefix(1);
    }
  }
  for (std::string_view rest = beyondAscii; !rest.empty();) {
    if (const std::optional<char32_t> character = takeCharacter(rest)) letters.insert(*character);
  }
}

void addLettersAt(const std::string& fileOrFolder, Letters& letters) {
  if (!isFolder(fileOrFolder)) {
    addLettersOf(decodedText(asText(valueOrThrow(diskFiles().read(fileOrFolder))), fileOrFolder), letters);
    return;
  }
  const FolderListing listing = filesBelow(fileOrFolder);
  if (!listing.failures.empty()) throw Failure(listing.failures.front());
  for (const std::string& file : listing.files) {
    if (const Result<Bytes> content = diskFiles().read(file)) addLettersOf(asText(*content), letters);
  }
}

}  // namespace butai::tool

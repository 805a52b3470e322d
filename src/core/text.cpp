#include "core/text.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <numeric>
#include <vector>

#include <fmt/format.h>

namespace butai {
namespace {

void appendUtf8(std::string& text, std::uint32_t code) {
  const int following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  const std::uint32_t lead = following == 0 ? 0 : 0xFF80U >> following;
  text += static_cast<char>(lead | (code >> (6 * following)));
  for (int i = following - 1; i >= 0; --i) text += static_cast<char>(0x80U | ((code >> (6 * i)) & 0x3FU));
}

std::string fromUtf16(std::string_view content, bool bigEndian) {
  const auto unitAt = [&](std::size_t i) {
    const std::uint32_t first = static_cast<unsigned char>(content[i]);
    const std::uint32_t second = static_cast<unsigned char>(content[i + 1]);
    return bigEndian ? (first << 8) | second : (second << 8) | first;
  };
  std::string text;
  for (std::size_t i = 0; i + 1 < content.size(); i += 2) {
    std::uint32_t code = unitAt(i);
    if ((code & 0xFC00U) == 0xD800 && i + 3 < content.size() && (unitAt(i + 2) & 0xFC00U) == 0xDC00) {
      i += 2;
      code = 0x10000 + ((code & 0x3FFU) << 10) + (unitAt(i) & 0x3FFU);
    }
    appendUtf8(text, code);
  }
  return text;
}

std::size_t editDistance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == to[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string lowerAscii(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  const auto isSpace = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  while (!text.empty() && isSpace(text.front())) text.remove_prefix(1);
  while (!text.empty() && isSpace(text.back())) text.remove_suffix(1);
  return text;
}

std::string decodedText(std::string_view content) { return uncheckedText(content); }

std::string uncheckedText(std::string_view content) {
  if (content.starts_with("\xFF\xFE")) return fromUtf16(content.substr(2), false);
  if (content.starts_with("\xFE\xFF")) return fromUtf16(content.substr(2), true);
  if (content.starts_with("\xEF\xBB\xBF")) content.remove_prefix(3);
  return std::string(content);
}

std::size_t characterLength(std::string_view text) {
  if (text.empty()) return 0;
  const auto lead = static_cast<unsigned char>(text.front());
  const std::size_t length = lead < 0x80   ? 1
                             : lead < 0xC2 ? 0
                             : lead < 0xE0 ? 2
                             : lead < 0xF0 ? 3
                             : lead < 0xF5 ? 4
                                           : 0;
  if (length == 0 || length > text.size()) return 0;
  return std::ranges::all_of(text.substr(1, length - 1), [](char c) { return (c & 0xC0) == 0x80; }) ? length : 0;
}

std::string_view nearestName(std::string_view name, std::span<const std::string_view> candidates) {
  // The distance is quadratic in the length, and names come from files.
  constexpr std::size_t kCompared = 64;
  const std::string wanted = lowerAscii(name.substr(0, kCompared));
  std::string_view nearest;
  std::size_t fewest = std::numeric_limits<std::size_t>::max();
  for (const std::string_view candidate : candidates) {
    const std::string whole = lowerAscii(candidate.substr(0, kCompared));
    std::size_t edits = editDistance(wanted, whole);
    // Leaving out an editor folder counts as one slip.
    if (const std::size_t slash = whole.rfind('/'); slash != std::string::npos) {
      edits = std::min(edits, 1 + editDistance(wanted, std::string_view(whole).substr(slash + 1)));
    }
    if (edits < fewest) {
      fewest = edits;
      nearest = candidate;
    }
  }
  return nearest;
}

Error unknownName(std::string_view kind, std::string_view name, std::span<const std::string_view> candidates) {
  return {.code = ErrorCode::UnknownName,
          .cause = fmt::format("no {} named \"{}\"", kind, name),
          .remedy = candidates.empty() ? "there are none"
                                       : fmt::format("did you mean \"{}\"?", nearestName(name, candidates))};
}

}  // namespace butai

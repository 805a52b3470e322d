// Telling a skeleton's format and version from its content.

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "butai/core/internal/failure.hpp"
#include "rig/load/readers.hpp"

namespace butai::rig {
namespace {

/// A string of the binary format at `at`, if it is short, whole and printable. Moves `at` past it.
std::optional<std::string_view> shortText(ByteView content, std::size_t& at) {
  constexpr std::size_t kLongest = 64;
  if (at >= content.size()) return std::nullopt;
  const std::size_t length = std::max<std::size_t>(content[at++], 1) - 1;
  if (length > kLongest || length > content.size() - at) return std::nullopt;
  const std::string_view text = asText(content.subspan(at, length));
  at += length;
  if (!std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '"'; })) return std::nullopt;
  return text;
}

}  // namespace

std::optional<Version> parseVersion(std::string_view text) {
  if (text.empty()) return std::nullopt;
  Version version;
  const char* end = &text.front() + text.size();
  const auto [dot, majorFault] = std::from_chars(&text.front(), end, version.majorNumber);
  if (majorFault != std::errc() || dot == end || *dot != '.') return std::nullopt;
  const auto [rest, minorFault] = std::from_chars(dot + 1, end, version.minorNumber);
  if (minorFault != std::errc() || (rest != end && *rest != '.' && *rest != '-')) return std::nullopt;
  return version;
}

Version supportedVersion(std::string_view text) {
  const std::optional<Version> version = parseVersion(text);
  for (const auto& [first, last] : {std::pair(k10, k19), {k20, k21}, {k30, k38}, {k40, k43}}) {
    if (version >= first && version <= last) return *version;
  }
  throw Failure({.code = ErrorCode::Unsupported,
                 .cause = fmt::format("exported by Spine {}, and Butai reads 1.0 to 4.3", text.substr(0, 32)),
                 .remedy = "export it again with one of those versions"});
}

std::optional<BinaryHeader> findBinaryHeader(ByteView content) {
  constexpr std::size_t kHashBytes = 8;
  std::size_t at = kHashBytes;
  std::optional<std::string_view> text = shortText(content, at);
  if (text && parseVersion(*text) >= k40) return BinaryHeader{*text, at};

  // Before 4.0 the hash is text.
  at = 0;
  if (!shortText(content, at)) return std::nullopt;
  text = shortText(content, at);
  if (text && (parseVersion(*text) || text == kEditorBuild)) return BinaryHeader{*text, at};
  return std::nullopt;
}

}  // namespace butai::rig

#include "audio/container.hpp"

#include <charconv>

#include "core/text.hpp"

namespace butai {
namespace {

std::size_t byteAt(std::string_view text, std::size_t at) { return static_cast<std::uint8_t>(text[at]); }

std::uint64_t littleEndian32(std::string_view text, std::size_t at) {
  return byteAt(text, at) | (byteAt(text, at + 1) << 8U) | (byteAt(text, at + 2) << 16U) |
         (byteAt(text, at + 3) << 24U);
}

bool isWav(std::string_view text) {
  return text.size() >= 12 && text.starts_with("RIFF") && text.substr(8, 4) == "WAVE";
}

bool wavEndsEarly(std::string_view text) {
  // A program that writes to a pipe cannot go back, and leaves a huge size instead.
  constexpr std::uint64_t kUnknownSize = 0x7FFF0000;
  for (std::size_t at = 12; at + 8 <= text.size();) {
    const std::uint64_t size = littleEndian32(text, at + 4);
    const bool fits = size <= text.size() - at - 8;
    if (text.substr(at, 4) == "data") return !fits && size < kUnknownSize;
    if (!fits) break;
    at += static_cast<std::size_t>(8 + size + (size % 2));
  }
  return true;
}

/// Calls `visit(body)` for each Ogg page, and returns false if one is cut off.
template <class Visit>
bool forEachOggPage(std::string_view text, Visit&& visit) {
  constexpr std::size_t kHeader = 27;
  while (text.starts_with("OggS")) {
    if (text.size() < kHeader) return false;
    const std::size_t bodyAt = kHeader + byteAt(text, kHeader - 1);
    if (text.size() < bodyAt) return false;
    std::size_t size = 0;
    for (std::size_t at = kHeader; at < bodyAt; ++at) size += byteAt(text, at);
    if (text.size() < bodyAt + size) return false;
    visit(text.substr(bodyAt, size));
    text.remove_prefix(bodyAt + size);
  }
  return true;
}

/// A comment is its length in four bytes, then NAME=VALUE.
std::optional<std::int64_t> numberTag(std::string_view comments, std::string_view prefix) {
  for (std::size_t at = comments.find(prefix, 4); at != std::string_view::npos; at = comments.find(prefix, at + 1)) {
    const std::uint64_t size = littleEndian32(comments, at - 4);
    if (size <= prefix.size() || size > comments.size() - at) continue;
    const std::string_view digits =
        trimmed(comments.substr(at + prefix.size(), static_cast<std::size_t>(size) - prefix.size()));
    std::uint32_t value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error == std::errc() && end == digits.data() + digits.size()) return value;
  }
  return std::nullopt;
}

}  // namespace

bool Sound::recognizes(ByteView content) {
  const std::string_view text = asText(content);
  // 0xFF 0xFE would be layer I, which is far rarer than the byte order mark that is spelt the same.
  const bool mp3Frame = text.size() >= 4 && byteAt(text, 0) == 0xFF && (byteAt(text, 1) & 0xE6U) == 0xE2;
  return isWav(text) || text.starts_with("OggS") || text.starts_with("fLaC") || text.starts_with("ID3") || mp3Frame;
}

bool audio::endsEarly(ByteView content) {
  const std::string_view text = asText(content);
  return isWav(text) ? wavEndsEarly(text) : !forEachOggPage(text, [](std::string_view) {});
}

bool audio::mp3StatesLength(ByteView content) {
  std::string_view text = asText(content);
  if (text.size() >= 10 && text.starts_with("ID3")) {
    std::size_t size = 0;
    for (std::size_t at = 6; at < 10; ++at) size = (size << 7U) | (byteAt(text, at) & 127U);
    text.remove_prefix(std::min(size + 10, text.size()));
  }
  const std::string_view firstFrame = text.substr(0, 48);
  return firstFrame.find("Xing") != std::string_view::npos || firstFrame.find("Info") != std::string_view::npos;
}

std::optional<LoopPoints> audio::taggedLoop(ByteView content) {
  // Comments come before the audio, though cover art may come before them.
  const std::string_view head = asText(content).substr(0, std::size_t{1} << 20U);
  std::string comments(head.starts_with("fLaC") ? head : std::string_view());
  forEachOggPage(head, [&](std::string_view body) { comments += body; });
  comments = lowerAscii(comments);

  const std::optional<std::int64_t> start = numberTag(comments, "loopstart=");
  if (!start) return std::nullopt;
  const std::int64_t length = numberTag(comments, "looplength=").value_or(0);
  return LoopPoints{*start, length > 0 ? *start + length : numberTag(comments, "loopend=").value_or(0)};
}

}  // namespace butai

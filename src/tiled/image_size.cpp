#include "tiled/image_size.hpp"

#include <cstdlib>

namespace butai::tiled {
namespace {

/// Reads numbers of up to three bytes, which is enough for any image that can be loaded. Past the end they are 0.
struct Header {
  ByteView bytes;

  [[nodiscard]] int byte(std::size_t at) const { return at < bytes.size() ? bytes[at] : 0; }
  [[nodiscard]] int big16(std::size_t at) const { return (byte(at) << 8) | byte(at + 1); }
  [[nodiscard]] int big24(std::size_t at) const { return (byte(at) << 16) | big16(at + 1); }
  [[nodiscard]] int little16(std::size_t at) const { return byte(at) | (byte(at + 1) << 8); }
  [[nodiscard]] int little24(std::size_t at) const { return little16(at) | (byte(at + 2) << 16); }
  [[nodiscard]] bool says(std::size_t at, std::string_view text) const {
    return at <= bytes.size() && asText(bytes).substr(at).starts_with(text);
  }
};

IVec2 jpegSize(const Header& header) {
  for (std::size_t at = 2; header.byte(at) == 0xFF;) {
    const int marker = header.byte(at + 1);
    const bool startsFrame = marker >= 0xC0 && marker <= 0xCF && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
    if (startsFrame) return {header.big16(at + 7), header.big16(at + 5)};
    at += marker == 0xFF ? 1 : 2 + static_cast<std::size_t>(header.big16(at + 2));
  }
  return {0, 0};
}

IVec2 webpSize(const Header& header) {
  constexpr int k14Bits = 0x3FFF;
  if (header.says(12, "VP8X")) return {header.little24(24) + 1, header.little24(27) + 1};
  if (header.says(12, "VP8L")) return {(header.little16(21) & k14Bits) + 1, ((header.little24(22) >> 6) & k14Bits) + 1};
  return {header.little16(26) & k14Bits, header.little16(28) & k14Bits};
}

}  // namespace

std::optional<IVec2> imageSizeOf(ByteView file) {
  const Header header{file};
  IVec2 size(0, 0);
  if (header.says(1, "PNG")) {
    size = {header.big24(17), header.big24(21)};
  } else if (header.says(0, "\xFF\xD8")) {
    size = jpegSize(header);
  } else if (header.says(8, "WEBP")) {
    size = webpSize(header);
  } else if (header.says(0, "GIF8")) {
    size = {header.little16(6), header.little16(8)};
  } else if (header.says(0, "BM") && header.byte(14) >= 40) {
    size = {header.little16(18), std::abs(static_cast<std::int16_t>(header.little16(22)))};
  }
  return size.x > 0 && size.y > 0 ? std::optional(size) : std::nullopt;
}

}  // namespace butai::tiled

#include "butai/core/internal/image_header.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>

#include "butai/core/internal/byte_reader.hpp"

namespace butai {
namespace {

struct StatedSize {
  std::int64_t width = 0, height = 0;
};

/// TGA has no signature, so this judges whether the header's fields make sense together.
bool isTgaHeader(const ByteReader& header) {
  const std::uint32_t hasPalette = header.byteAt(1), type = header.byteAt(2) & ~8U, bits = header.byteAt(16);
  const auto isColor = [](std::uint32_t size) { return size == 15 || size == 16 || size == 24 || size == 32; };
  if (!header.holds(0, 18) || hasPalette > 1 || (hasPalette == 1 && !isColor(header.byteAt(7)))) return false;
  if (header.littleAt(12, 2) == 0 || header.littleAt(14, 2) == 0 || header.byteAt(17) >= 64) return false;
  const bool narrow = bits == 8 || bits == 16;
  return (type == 1 && hasPalette == 1 && narrow) || (type == 2 && isColor(bits)) || (type == 3 && narrow);
}

StatedSize jpegSize(const ByteReader& header) {
  for (std::size_t at = 2; header.holds(at, 2);) {
    const std::uint32_t marker = header.byteAt(at + 1);
    // Decoders pass over stray bytes, padding and the markers that have no length.
    if (header.byteAt(at) != 0xFF || marker == 0xFF || marker <= 1 || (marker >= 0xD0 && marker <= 0xD8)) {
      ++at;
    } else if (marker >= 0xC0 && marker <= 0xCF && marker != 0xC4 && marker != 0xC8 && marker != 0xCC) {
      return {header.bigAt(at + 7, 2), header.bigAt(at + 5, 2)};
    } else {
      at += 2 + header.bigAt(at + 2, 2);
    }
  }
  return {};
}

StatedSize webpSize(const ByteReader& header) {
  constexpr std::uint32_t k14Bits = 0x3FFF;
  if (header.says(12, "VP8X") && header.holds(24, 6)) return {header.littleAt(24, 3) + 1, header.littleAt(27, 3) + 1};
  if (header.says(12, "VP8L") && header.holds(21, 4)) {
    return {(header.littleAt(21, 4) & k14Bits) + 1, ((header.littleAt(21, 4) >> 14U) & k14Bits) + 1};
  }
  if (header.says(12, "VP8 ")) return {header.littleAt(26, 2) & k14Bits, header.littleAt(28, 2) & k14Bits};
  return {};
}

/// The canvas grows to hold the first frame.
StatedSize gifSize(const ByteReader& header) {
  const std::uint32_t flags = header.byteAt(10);
  std::size_t at = 13 + ((flags & 0x80U) != 0 ? 6U << (flags & 7U) : 0);
  for (; header.says(at, "!"); ++at) {
    for (at += 2; header.byteAt(at) != 0;) at += 1 + header.byteAt(at);
  }
  if (!header.says(at, ",") || !header.holds(at, 9)) return {};
  return {std::max(header.littleAt(6, 2), header.littleAt(at + 1, 2) + header.littleAt(at + 5, 2)),
          std::max(header.littleAt(8, 2), header.littleAt(at + 3, 2) + header.littleAt(at + 7, 2))};
}

StatedSize bmpSize(const ByteReader& header) {
  if (header.littleAt(14, 4) == 12) return {header.littleAt(18, 2), header.littleAt(20, 2)};
  const std::int64_t height = static_cast<std::int32_t>(header.littleAt(22, 4));
  return {static_cast<std::int32_t>(header.littleAt(18, 4)), std::abs(height)};
}

StatedSize statedSize(const ByteReader& header, ImageFileFormat format) {
  switch (format) {
    case ImageFileFormat::Png:
      return header.says(12, "IHDR") ? StatedSize{header.bigAt(16, 4), header.bigAt(20, 4)} : StatedSize{};
    case ImageFileFormat::Jpeg:
      return jpegSize(header);
    case ImageFileFormat::Webp:
      return webpSize(header);
    case ImageFileFormat::Gif:
      return gifSize(header);
    case ImageFileFormat::Bmp:
      return bmpSize(header);
    case ImageFileFormat::Tga:
      return {header.littleAt(12, 2), header.littleAt(14, 2)};
  }
  return {};
}

}  // namespace

std::optional<ImageFileFormat> imageFormatOf(ByteView file) {
  const ByteReader header(file);
  if (header.says(0, "\x89PNG")) return ImageFileFormat::Png;
  if (header.says(0, "\xFF\xD8\xFF")) return ImageFileFormat::Jpeg;
  if (header.says(0, "RIFF") && header.says(8, "WEBP")) return ImageFileFormat::Webp;
  if (header.says(0, "GIF87a") || header.says(0, "GIF89a")) return ImageFileFormat::Gif;
  // The high bytes of the header's size tell a bitmap from text that begins with "BM".
  if (header.says(0, "BM") && header.holds(0, 18) && header.littleAt(15, 2) == 0) return ImageFileFormat::Bmp;
  return isTgaHeader(header) ? std::optional(ImageFileFormat::Tga) : std::nullopt;
}

std::optional<IVec2> imageSizeOf(ByteView file) {
  const std::optional<ImageFileFormat> format = imageFormatOf(file);
  if (!format) return std::nullopt;
  const auto [width, height] = statedSize(ByteReader(file), *format);
  if (std::min(width, height) <= 0 || std::max(width, height) > std::numeric_limits<int>::max()) return std::nullopt;
  return IVec2(static_cast<int>(width), static_cast<int>(height));
}

}  // namespace butai

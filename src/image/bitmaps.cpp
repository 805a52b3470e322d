// BMP and TGA. stb_image does not serve: it refuses run-length BMP, and takes a file that is cut off for a whole one.
#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>

#include <fmt/format.h>

#include "butai/core/internal/byte_reader.hpp"
#include "image/formats.hpp"

namespace butai::image {
namespace {

/// Where each channel lies in a packed pixel.
struct ChannelMasks {
  std::uint32_t r, g, b, a;

  static ChannelMasks usualFor(std::uint32_t bits) {
    if (bits <= 16) return {0x7C00, 0x3E0, 0x1F, 0};
    return {0xFF0000, 0xFF00, 0xFF, bits == 32 ? 0xFF000000 : 0};
  }

  [[nodiscard]] Rgba8 unpack(std::uint32_t value) const {
    const auto channel = [value](std::uint64_t mask, std::uint8_t absent) {
      return mask == 0 ? absent : static_cast<std::uint8_t>((((value & mask) * 255) + (mask / 2)) / mask);
    };
    return {channel(r, 0), channel(g, 0), channel(b, 0), channel(a, 255)};
  }
};

/// Many programs leave an unused alpha channel at zero, which no one means as an invisible picture.
void showIfInvisible(Image& image) {
  if (std::ranges::any_of(image.pixels, [](Rgba8 pixel) { return pixel.a != 0; })) return;
  for (Rgba8& pixel : image.pixels) pixel.a = 255;
}

void flipRows(Image& image) {
  for (int y = 0; y < image.height / 2; ++y) {
    std::swap_ranges(&image.at(0, y), &image.at(0, y) + image.width, &image.at(0, image.height - 1 - y));
  }
}

Rgba8 paletteColor(const std::vector<Rgba8>& palette, std::size_t index, std::string_view format) {
  if (index >= palette.size()) damaged(format, "a pixel names a colour that is not in the palette");
  return palette[index];
}

/// The index at `position` in a row of indices of 1, 2, 4 or 8 bits.
std::size_t packedIndex(ByteView row, std::size_t position, std::size_t bits) {
  const std::size_t offset = position * bits;
  return (std::size_t{row[offset / 8]} >> (8 - bits - (offset % 8))) & ((std::size_t{1} << bits) - 1);
}

void readBmpRuns(ByteReader& in, std::size_t bits, const std::vector<Rgba8>& palette, Image& image) {
  std::int64_t x = 0;
  std::int64_t y = 0;
  const auto put = [&](std::size_t index) {
    if (x < image.width) image.at(static_cast<int>(x), static_cast<int>(y)) = paletteColor(palette, index, "BMP");
    ++x;
  };
  while (y < image.height) {
    const ByteView pair = in.take(2);
    const std::size_t code = pair[1];
    if (pair[0] != 0) {
      for (std::size_t i = 0; i < pair[0]; ++i) put(packedIndex(pair.last(1), i % (8 / bits), bits));
    } else if (code == 0) {
      x = 0;
      ++y;
    } else if (code == 1) {
      return;
    } else if (code == 2) {
      x += in.little(1);
      y += in.little(1);
    } else {
      const ByteView run = in.take(((code * bits) + 15) / 16 * 2);
      for (std::size_t i = 0; i < code; ++i) put(packedIndex(run, i, bits));
    }
  }
}

struct TgaHeader {
  explicit TgaHeader(ByteReader& in)
      : idLength(in.little(1)),
        hasPalette(in.little(1)),
        type(in.little(1)),
        firstColor(in.little(2)),
        colorCount(in.little(2)),
        colorBits(in.little(1)),
        origin(in.little(4)),
        width(in.little(2)),
        height(in.little(2)),
        bits(in.little(1)),
        flags(in.little(1)) {}

  [[nodiscard]] bool runs() const { return (type & 8U) != 0; }
  [[nodiscard]] bool indexed() const { return (type & ~8U) == 1; }
  [[nodiscard]] bool trueColor() const { return (type & ~8U) == 2; }

  std::uint32_t idLength, hasPalette, type, firstColor, colorCount, colorBits, origin, width, height, bits, flags;
};

}  // namespace

Image decodeBmp(ByteView content) {
  constexpr std::uint32_t kPlain = 0, kRuns8 = 1, kRuns4 = 2, kMasks = 3, kAlphaMasks = 6;
  ByteReader in(content, "BMP image");
  in.take(10);
  const std::uint32_t pixelsAt = in.little(4);
  const std::uint32_t headerSize = in.little(4);
  const bool old = headerSize == 12;
  if (!old && headerSize < 40) unsupported("the BMP image has a header of an unknown kind");
  const std::int64_t width = static_cast<std::int32_t>(in.little(old ? 2 : 4));
  const std::int64_t height = static_cast<std::int32_t>(in.little(old ? 2 : 4));
  in.take(2);
  const std::uint32_t bits = in.little(2);
  std::uint32_t packing = kPlain;
  std::uint32_t colorCount = 0;
  ChannelMasks masks = ChannelMasks::usualFor(bits);
  if (!old) {
    packing = in.little(4);
    in.take(12);
    colorCount = in.little(4);
    in.take(4);
  }
  const bool masked = (packing == kMasks || packing == kAlphaMasks) && (bits == 16 || bits == 32);
  const bool runs = (packing == kRuns8 && bits == 8) || (packing == kRuns4 && bits == 4);
  if (!(bits == 24 || (std::has_single_bit(bits) && bits <= 32)) || !(packing == kPlain || masked || runs)) {
    unsupported(fmt::format("a BMP image of {} bits with compression {} cannot be read", bits, packing));
  }
  if (masked) {
    masks = {in.little(4), in.little(4), in.little(4), 0};
    if (headerSize >= 56 || packing == kAlphaMasks) masks.a = in.little(4);
  }

  std::vector<Rgba8> palette;
  if (bits <= 8) {
    in.seek(std::uint64_t{14} + headerSize);
    palette.resize(colorCount == 0 ? 1U << bits : std::min(colorCount, 1U << bits));
    for (Rgba8& color : palette) color = ChannelMasks::usualFor(24).unpack(in.little(old ? 3 : 4));
  }

  in.seek(pixelsAt);
  const std::uint64_t bytes = in.remaining();
  Image result = allocate(width, std::abs(height), runs ? bytes * 255 * 255 : bytes * 8 / bits);
  if (runs) readBmpRuns(in, bits, palette, result);
  const std::size_t rowSize = ((static_cast<std::size_t>(width) * bits) + 7) / 8;
  for (int y = 0; !runs && y < result.height; ++y) {
    if (y > 0) in.take((4 - (rowSize % 4)) % 4);
    const ByteView row = in.take(rowSize);
    ByteReader packed(row);
    for (int x = 0; x < result.width; ++x) {
      result.at(x, y) = bits <= 8 ? paletteColor(palette, packedIndex(row, static_cast<std::size_t>(x), bits), "BMP")
                                  : masks.unpack(packed.little(bits / 8));
    }
  }
  if (height > 0) flipRows(result);
  showIfInvisible(result);
  return result;
}

Image decodeTga(ByteView content) {
  ByteReader in(content, "TGA image");
  const TgaHeader header(in);
  in.take(header.idLength);
  const auto readColor = [&](std::uint32_t bits) {
    ChannelMasks masks = ChannelMasks::usualFor(bits);
    if (bits == 16 && (header.flags & 15U) == 1) masks.a = 0x8000;
    return masks.unpack(in.little((bits + 7) / 8));
  };
  std::vector<Rgba8> palette(header.hasPalette == 1 ? header.colorCount : 0);
  for (Rgba8& color : palette) color = readColor(header.colorBits);
  const auto readPixel = [&] {
    if (header.indexed()) return paletteColor(palette, in.little(header.bits / 8) - header.firstColor, "TGA");
    if (header.trueColor()) return readColor(header.bits);
    return ChannelMasks{0xFF, 0xFF, 0xFF, header.bits == 16 ? 0xFF00U : 0}.unpack(in.little(header.bits / 8));
  };

  Image result = allocate(header.width, header.height, std::uint64_t{in.remaining()} * (header.runs() ? 64 : 1));
  for (std::span<Rgba8> rest = result.pixels; !rest.empty();) {
    const std::uint32_t packet = header.runs() ? in.little(1) : 127;
    const std::span<Rgba8> run = rest.first(std::min<std::size_t>((packet & 127U) + 1, rest.size()));
    if (packet >= 128) {
      std::ranges::fill(run, readPixel());
    } else {
      std::ranges::generate(run, readPixel);
    }
    rest = rest.subspan(run.size());
  }
  const bool fromRight = (header.flags & 16U) != 0;
  const bool fromTop = (header.flags & 32U) != 0;
  if (fromRight) std::ranges::reverse(result.pixels);  // Which also flips the rows.
  if (fromTop == fromRight) flipRows(result);
  showIfInvisible(result);
  return result;
}

}  // namespace butai::image

#include <algorithm>
#include <map>

#include "butai/compression/internal/inflate.hpp"
#include "butai/core/internal/base64.hpp"
#include "butai/core/internal/byte_reader.hpp"
#include "butai/core/internal/failure.hpp"
#include "butai/core/limits.hpp"
#include "butai/core/pixels.hpp"
#include "particles/cocos_reader.hpp"

namespace butai::particles {
namespace {

/// Particle Designer embeds what macOS makes of a picture: a TIFF of plain RGB or RGBA bytes. No other kind is read.
class PlainTiff {
 public:
  explicit PlainTiff(ByteView content) : content_(content) {
    const std::uint64_t directory = number(4, 4);
    for (std::uint64_t i = 0, count = number(directory, 2); i < count; ++i) {
      entries_[number(directory + 2 + (12 * i), 2)] = directory + 2 + (12 * i);
    }
  }

  [[nodiscard]] Image decode() const {
    const std::uint64_t width = value(Width, 0);
    const std::uint64_t height = value(Height, 0);
    const std::uint64_t samples = value(Samples, 1);
    if (value(Compression, 1) != 1 || value(Bits, 1) != 8 || value(Colors, 0) != 2 || value(Planes, 1) != 1 ||
        (samples != 3 && samples != 4)) {
      throw Failure({.code = ErrorCode::Unsupported, .cause = "a TIFF that is not plain RGB or RGBA"});
    }
    if (std::max(width, height) > limits::kImageSide || width * height == 0 ||
        width * height * samples > content_.size()) {
      damaged();
    }
    const std::uint64_t rowsInStrip = std::max<std::uint64_t>(value(RowsInStrip, height), 1);
    Image image = Image::filled(IVec2(width, height));
    for (std::uint64_t y = 0; y < height; ++y) {
      const std::uint64_t row = value(Strips, content_.size(), y / rowsInStrip) + (y % rowsInStrip * width * samples);
      for (std::uint64_t x = 0; x < width; ++x) {
        const auto byte = [&](std::uint64_t i) {
          return static_cast<std::uint8_t>(number(row + (x * samples) + i, 1));
        };
        image.at(static_cast<int>(x), static_cast<int>(y)) = {byte(0), byte(1), byte(2),
                                                              samples == 4 ? byte(3) : std::uint8_t{255}};
      }
    }
    if (value(AlphaKind, 0) == 1) unpremultiply(image.pixels);
    return image;
  }

 private:
  enum Tag : std::uint16_t {
    Width = 256,
    Height = 257,
    Bits = 258,
    Compression = 259,
    Colors = 262,
    Strips = 273,
    Samples = 277,
    RowsInStrip = 278,
    Planes = 284,
    AlphaKind = 338,
  };

  [[noreturn]] static void damaged() { throw Failure({.cause = "a damaged TIFF"}); }

  [[nodiscard]] std::uint64_t number(std::uint64_t at, std::size_t bytes) const {
    const ByteReader in(content_);
    if (!in.holds(at, bytes)) damaged();
    return content_[0] == 'M' ? in.bigAt(at, bytes) : in.littleAt(at, bytes);
  }

  /// An entry has a tag, a type, a count, and then its values if they fit in four bytes, or else where they are.
  [[nodiscard]] std::uint64_t value(Tag tag, std::uint64_t fallback, std::uint64_t index = 0) const {
    const auto found = entries_.find(tag);
    if (found == entries_.end()) return fallback;
    const std::uint64_t entry = found->second;
    const std::size_t bytes = number(entry + 2, 2) == 3 ? 2 : 4;
    const std::uint64_t count = number(entry + 4, 4);
    if (index >= count) damaged();
    return number((count * bytes <= 4 ? entry + 8 : number(entry + 8, 4)) + (index * bytes), bytes);
  }

  ByteView content_;
  std::map<std::uint64_t, std::uint64_t> entries_;
};

}  // namespace

Image decodeEmbeddedImage(std::string_view base64) {
  std::optional<Bytes> bytes = fromBase64(base64);
  if (!bytes) throw Failure({.cause = "it is not base64"});
  if (asText(*bytes).starts_with("\x1F\x8B") || asText(*bytes).starts_with('\x78')) {
    bytes = valueOrThrow(inflated(*bytes, limits::kFileBytes));
  }
  const bool isTiff = asText(*bytes).starts_with("MM") || asText(*bytes).starts_with("II");
  return isTiff ? PlainTiff(*bytes).decode() : valueOrThrow(Image::fromMemory(*bytes));
}

}  // namespace butai::particles

#include <algorithm>
#include <array>
#include <memory>

#include "butai/core/path.hpp"
#include "common/commands.hpp"
#include "common/export/pixels.hpp"

namespace butai::tool {
namespace {

/// The sizes that Windows shows.
constexpr std::array kIconSides = {16, 24, 32, 48, 256};

/// The image in the middle of a clear square. Sampling a whole multiple of the square lets `shrunk` do the filtering.
Image iconOfSide(const Image& image, int side) {
  const int longest = std::max(image.width, image.height);
  const int factor = (longest + side - 1) / side;
  Image large = Image::filled(IVec2(side * factor));
  const IVec2 margin = (IVec2(longest) - image.size()) / 2;
  for (int y = 0; y < large.height; ++y) {
    for (int x = 0; x < large.width; ++x) {
      const IVec2 from = (((IVec2(x, y) * 2) + 1) * longest / (2 * large.width)) - margin;
      if (from.x >= 0 && from.y >= 0 && from.x < image.width && from.y < image.height)
        large.at(x, y) = image.at(from.x, from.y);
    }
  }
  return factor > 1 ? shrunk(large, factor) : large;
}

/// A directory, and then a PNG for each size.
Result<Bytes> encodeIco(const Image& image) {
  constexpr std::size_t kDirectoryBytes = 6 + (16 * kIconSides.size());
  Bytes file;
  Bytes pictures;
  const auto addWords = [&](std::initializer_list<std::size_t> words) {
    for (const std::size_t word : words)
      file.insert(file.end(), {static_cast<std::uint8_t>(word), static_cast<std::uint8_t>(word >> 8)});
  };
  addWords({0, 1, kIconSides.size()});
  for (const int side : kIconSides) {
    const Result<Bytes> png = encodePng(iconOfSide(image, side));
    if (!png) return failure(png.error());
    const std::size_t start = kDirectoryBytes + pictures.size();
    const auto stated = static_cast<std::size_t>(side % 256);
    // The width and height; no palette; one plane of 32 bits; the picture's length and place.
    addWords({stated | (stated << 8), 0, 1, 32, png->size(), png->size() >> 16, start, start >> 16});
    pictures.insert(pictures.end(), png->begin(), png->end());
  }
  file.insert(file.end(), pictures.begin(), pictures.end());
  return file;
}

}  // namespace

Command iconCommand() {
  const auto files = std::make_shared<std::array<std::string, 2>>();
  return {"icon",
          "Make a Windows icon from an image",
          {{"IMAGE", "Best square, and 256 pixels or more", &files->front(), true},
           {"-o,--output", "The .ico file to write", &files->back(), true}},
          [files]() -> Result<> {
            if (path::extension(files->back()) != ".ico") return usageError("the output's name must end in .ico");
            return Image::load(files->front()).and_then(encodeIco).and_then([&](const Bytes& icon) {
              return writeFile(files->back(), icon);
            });
          }};
}

}  // namespace butai::tool

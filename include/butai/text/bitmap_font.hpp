#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "butai/image/image.hpp"

namespace butai {

/// What an AngelCode BMFont file holds. Lengths are in the pages' pixels. `Font::load` reads one for a Text.
struct BitmapFont {
  /// The picture of a character.
  struct Glyph {
    std::size_t page = 0;
    IVec2 position{0, 0};
    IVec2 size{0, 0};
    IVec2 offset{0, 0};  ///< From the pen, at the top of the line, to the picture's top left corner.
    int advance = 0;
    /// Where four glyphs share each pixel: 1 is blue, 2 green, 4 red and 8 alpha. Otherwise 0.
    std::uint8_t channel = 0;
  };

  /// One image of glyphs.
  struct Page {
    std::string path = {};
    Image image = {};  ///< With straight alpha.
  };

  int size = 1;  ///< The `TextOptions::size` that shows it pixel for pixel.
  int lineHeight = 1;
  int base = 0;                   ///< From the top of a line to its baseline.
  bool smooth = true;             ///< False for a pixel font, which is magnified without blurring.
  bool channelsOutlined = false;  ///< A shared channel has the outline in its lower half, and the letter in its upper.
  std::vector<Page> pages = {};
  std::map<char32_t, Glyph> glyphs = {};
  std::map<std::pair<char32_t, char32_t>, int> kerning = {};
  std::vector<Error> warnings = {};  ///< What was odd, and was left out.

  /// Reads the text, XML or binary form, and decodes its pages, which are looked for from the folder of `path`.
  [[nodiscard]] static Result<BitmapFont> load(std::string_view path, const FileSource& files = diskFiles());
  /// The same with the file's content at hand.
  [[nodiscard]] static Result<BitmapFont> fromMemory(ByteView content, std::string_view path,
                                                     const FileSource& files = diskFiles());
  /// Whether a file's content is meant to be one, in any condition.
  [[nodiscard]] static bool recognizes(ByteView content);
};

}  // namespace butai

#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "butai/core/error.hpp"
#include "butai/core/files.hpp"

namespace butai {

struct BitmapFont;

namespace text {
class Face;
class FaceChooser;
}  // namespace text

/// How a font is read.
struct FontOptions {
  int face = 0;  ///< Which font of a collection (.ttc).
  /// Where the file comes from; the disk by default. Assets ignores it, and uses its own.
  const FileSource* files = nullptr;
};

/// A typeface, at every size. Copies share it, and any thread may use it. A character that it lacks is taken from its
/// fallbacks, and then from the system's fonts.
class Font {
 public:
  /// The system's fonts alone, a Japanese sans-serif first.
  Font() = default;

  /// Reads a TrueType or OpenType font or collection, or a BMFont with its pages.
  [[nodiscard]] static Result<Font> load(std::string_view path, const FontOptions& options = {});
  /// The same from memory. `file` is the name that errors give.
  [[nodiscard]] static Result<Font> fromMemory(Bytes content, const FontOptions& options = {},
                                               std::string_view file = {});
  /// A bitmap font that was read or made in code.
  [[nodiscard]] static Font fromBitmap(BitmapFont bitmap);
  /// The regular face of an installed family, by its name in any language, such as "Meiryo".
  [[nodiscard]] static Result<Font> installed(std::string_view family);
  /// The file of the system font that a character is taken from, for a library that draws its own text, such as
  /// Dear ImGui. Empty if no font has it.
  [[nodiscard]] static std::string installedFileFor(char32_t character);

  /// This font, with another to try before the system's.
  [[nodiscard]] Font withFallback(const Font& fallback) const;

  /// Null unless it is a bitmap font.
  [[nodiscard]] const BitmapFont* bitmap() const;

  friend bool operator==(const Font&, const Font&) = default;

 private:
  friend class text::FaceChooser;

  std::vector<std::shared_ptr<const text::Face>> faces_;
  /// Each with the number of `faces_` that are tried before it.
  std::vector<std::pair<std::size_t, std::shared_ptr<const BitmapFont>>> bitmaps_;
};

}  // namespace butai

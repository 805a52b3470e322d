#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "butai/core/error.hpp"
#include "butai/core/files.hpp"

namespace butai {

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

  /// Reads a TrueType or OpenType font or collection.
  [[nodiscard]] static Result<Font> load(std::string_view path, const FontOptions& options = {});
  /// The same from memory. `file` is the name that errors give.
  [[nodiscard]] static Result<Font> fromMemory(Bytes content, const FontOptions& options = {},
                                               std::string_view file = {});
  /// The regular face of an installed family, by its name in any language: "Meiryo" or "メイリオ".
  [[nodiscard]] static Result<Font> installed(std::string_view family);
  /// The file of the system font that a character is taken from, for a library that draws its own text, such as
  /// Dear ImGui. Empty if no font has it.
  [[nodiscard]] static std::string installedFileFor(char32_t character);

  /// This font, with another to try before the system's.
  [[nodiscard]] Font withFallback(const Font& fallback) const;

  friend bool operator==(const Font&, const Font&) = default;

 private:
  friend class text::FaceChooser;

  std::vector<std::shared_ptr<const text::Face>> faces_;
};

}  // namespace butai

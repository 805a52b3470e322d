#pragma once

#include <optional>
#include <vector>

#include "butai/scene/sheet.hpp"
#include "butai/scene/text.hpp"
#include "text/shaper.hpp"
#include "text/styled_text.hpp"

namespace butai::text {

/// The fonts and icons that a Text draws with, following their files.
class TextAssets {
 public:
  explicit TextAssets(Scene& scene);

  void setFont(const AssetArg<Font>& font);
  /// Loads what the markup names.
  void takeNames(const StyledText& text);
  /// Brings `fonts` and `boxes` up to date. True if they may have changed.
  bool refresh();

  /// None while its file is missing.
  [[nodiscard]] std::optional<TextureRegion> icon(std::size_t index) const;

  std::vector<Font> fonts;       ///< The text's own, and then those of the markup, each with its fallbacks.
  std::vector<InlineBox> boxes;  ///< One for each icon.

 private:
  struct Icon {
    Asset<Texture> picture;
    std::optional<RegionHandle> region;
  };

  Assets* assets_;
  Asset<Font> font_, gameFont_;
  std::vector<Asset<Font>> named_;
  std::vector<Icon> icons_;
  std::optional<std::uint32_t> version_;  ///< None when all must be made again.
};

}  // namespace butai::text

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "butai/core/color.hpp"
#include "butai/core/error.hpp"
#include "butai/core/files.hpp"
#include "butai/core/math.hpp"
#include "butai/core/pixels.hpp"

namespace butai {

/// One image of an atlas.
struct AtlasPage {
  std::string name = {};  ///< As the atlas spells it.
  std::string path = {};  ///< The image's path in the atlas's file source.
  /// The pixel space of the regions: the atlas's stated size, or else the image's. It is 0 if neither is known.
  IVec2 size = {0, 0};
  Sampling sampling = {.minify = Filter::Nearest, .magnify = Filter::Nearest};
  /// Whether the colour is already multiplied by alpha. None: the atlas does not say; see `resolvePageAlpha`.
  std::optional<bool> premultiplied = {};
};

/// How to read a page's alpha.
struct PageAlpha {
  bool premultiplied = true;
  std::optional<Error> warning = {};  ///< Set if that is only a guess, and a wrong one would show.
};

/// Goes by what a page states, then by its `evidence` from `examineAlpha`, then by that of the other pages.
[[nodiscard]] std::vector<PageAlpha> resolvePageAlpha(std::span<const AtlasPage> pages,
                                                      std::span<const AlphaEvidence> evidence);

/// A named rectangle on a page. Sizes are in pixels, before any rotation.
struct AtlasRegion {
  std::string name = {};
  std::uint32_t page = 0;
  IVec2 position = {0, 0};      ///< The top left corner on the page.
  IVec2 size = {0, 0};          ///< Of the stored pixels.
  IVec2 trim = {0, 0};          ///< Blank pixels that were cut from the left and from the bottom.
  IVec2 originalSize = {0, 0};  ///< Before trimming.
  int rotation = 0;             ///< The stored pixels are turned counter-clockwise by 0, 90, 180 or 270 degrees.
  int index = -1;               ///< The frame number, where several regions share a name.
  std::optional<std::array<int, 4>> split = {};  ///< Nine-slice margins: left, right, top, bottom.

  /// Where the stored pixels lie in the untrimmed image, from 0 to 1 with y down.
  [[nodiscard]] Rect storedPart() const;
  /// Where a point of the untrimmed image (0 to 1, y down) lies on the page, in pixels.
  [[nodiscard]] Vec2 toPage(Vec2 point) const;
};

/// A Spine or libGDX texture atlas, in the old or the new layout.
struct Atlas {
  std::vector<AtlasPage> pages = {};
  std::vector<AtlasRegion> regions = {};

  /// Reads an atlas, and the image's header for each page whose size it does not state.
  [[nodiscard]] static Result<Atlas> load(std::string_view path, const FileSource& files = diskFiles());

  /// Parses an atlas's text and opens no file. `path` is for messages and for the pages' paths.
  [[nodiscard]] static Result<Atlas> parse(std::string_view text, std::string_view path = "atlas");

  /// The first region of that name, or null.
  [[nodiscard]] const AtlasRegion* find(std::string_view name) const;
};

}  // namespace butai

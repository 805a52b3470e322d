#pragma once

#include "butai/json/internal/reader.hpp"
#include "butai/sheets/sprite_sheet.hpp"

/// The readers throw Failure. They give each page its name, and leave its path to `SpriteSheet::load`.
namespace butai::sheets {

/// The largest coordinate or size, which keeps sums of them within an int.
inline constexpr double kLargestPixels = 1 << 24;
/// Packers turn a picture clockwise, and AtlasRegion counts the other way.
inline constexpr int kTurnedClockwise = 270;

/// TexturePacker's and Aseprite's JSON.
[[nodiscard]] SpriteSheet readJson(std::string_view content, std::string_view path, const FileSource& files);
[[nodiscard]] SpriteSheet readPlist(std::string_view content);

/// Adds the tags and slices of Aseprite's "meta" to the frames that have been read.
void addAsepriteMeta(SpriteSheet& sheet, const json::Value& meta, std::string_view path);

struct PixelBox {
  IVec2 corner{0, 0};
  IVec2 size{0, 0};
};

/// An object with "x", "y", "w" and "h".
[[nodiscard]] PixelBox boxOf(const json::Value& object);
/// The margins around the middle of a nine-slice picture, as `AtlasRegion::split` has them.
[[nodiscard]] std::array<int, 4> splitAround(const PixelBox& middle, IVec2 whole);

/// These refuse what is past the limits.
void addRegion(SpriteSheet& sheet, SheetFrame region);
void checkClipFrames(std::size_t framesInAllClips);

/// Fills `SpriteSheet::names`. Aliases that are there already give way to the regions' own names.
void indexNames(SpriteSheet& sheet);

}  // namespace butai::sheets

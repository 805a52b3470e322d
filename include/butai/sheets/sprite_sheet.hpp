#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "butai/core/time.hpp"
#include "butai/rig/atlas.hpp"

namespace butai {

/// `Once` stays on the last frame. `PingPong` goes there and back for ever, and shows neither end twice in a row.
enum class FlipbookMode : std::uint8_t { Loop, Once, PingPong };

/// A region of a sheet, with what sheets say beyond what atlases do.
struct SheetFrame : AtlasRegion {
  std::optional<Vec2> pivot = {};        ///< In the untrimmed picture: (0, 0) is its top left, (1, 1) its bottom right.
  std::optional<Seconds> duration = {};  ///< How long an animation shows it.
  /// If it was packed as a polygon, three corners for each triangle, in the page's pixels.
  std::vector<Vec2> triangles = {};
  bool isSlice = false;  ///< A named part of another region, and no frame of an animation.
};

/// An animation of a sheet.
struct SheetClip {
  std::string name = {};
  std::vector<std::size_t> frames = {};  ///< Indices into `SpriteSheet::regions`, in playback order.
  FlipbookMode mode = FlipbookMode::Loop;
};

/// Named pictures on one or more pages: JSON from TexturePacker or Aseprite, a cocos plist, or a Spine or libGDX atlas.
struct SpriteSheet {
  /// What wrote it.
  enum class Format : std::uint8_t { Atlas, TexturePacker, Aseprite, Cocos };

  Format format = Format::Atlas;
  std::vector<AtlasPage> pages = {};  ///< A size is 0 where the file gives none.
  std::vector<SheetFrame> regions = {};
  std::vector<SheetClip> clips = {};                           ///< Those that the file names, such as Aseprite's tags.
  std::map<std::string, std::size_t, std::less<>> names = {};  ///< Each name that `find` takes, and its region.
  std::vector<Error> warnings = {};                            ///< What was odd, and was left out.

  /// Reads a sheet of any format, told from its content, with the other files of a multipack. It decodes no picture.
  [[nodiscard]] static Result<SpriteSheet> load(std::string_view path, const FileSource& files = diskFiles());
  [[nodiscard]] static SpriteSheet fromAtlas(const Atlas& atlas);
  /// Whether a file's content is meant to be a JSON or plist sheet, in any condition. An atlas has no signature.
  [[nodiscard]] static bool recognizes(ByteView content);
  /// Whether a path ends as those of sheets and atlases do, and those of pictures do not.
  [[nodiscard]] static bool isSheetPath(std::string_view path);

  /// The region with this name or alias, or null. "coin" also finds "coin.png", and "walk_2" the "walk" of index 2.
  [[nodiscard]] const SheetFrame* find(std::string_view name) const;
  /// The same as an index into `regions`, or an error that suggests the nearest name.
  [[nodiscard]] Result<std::size_t> findRegion(std::string_view name) const;

  /// One of `clips`; or else the regions with this name and an index, or this name and a number, as "walk_2" and
  /// "walk/10.png" are, in the order of their numbers; or else the one region. An empty name is every frame.
  [[nodiscard]] std::optional<SheetClip> clip(std::string_view name) const;
  /// The names that `clip` takes, once each: those of `clips` first, and then in the order of the regions.
  [[nodiscard]] std::vector<std::string> clipNames() const;
};

}  // namespace butai

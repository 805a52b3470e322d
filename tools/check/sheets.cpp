// The problems of sprite sheets and bitmap fonts, and of the pictures that they name.

#include <fmt/format.h>

#include "butai/sheets/sprite_sheet.hpp"
#include "butai/text/bitmap_font.hpp"
#include "check/checker.hpp"

namespace butai::tool {
namespace {

/// The room that the page's regions have; 0 if that is not known.
IVec2 checkSheetPage(Checker& checker, const std::string& path, const AtlasPage& page) {
  const std::string place = fmt::format("page \"{}\"", page.name);
  const IVec2 actual = checker.picture(page.path, path, place).size();
  if (actual.x > 0 && page.size.x > 0 && page.size != actual) {
    checker.warning({.file = path,
                     .place = place,
                     .cause = fmt::format("its size is given as {} x {}, and the image is {} x {}", page.size.x,
                                          page.size.y, actual.x, actual.y),
                     .remedy = "export the sheet and its image together"},
                    "page-size");
  }
  return {std::max(actual.x, page.size.x), std::max(actual.y, page.size.y)};
}

}  // namespace

void checkSheet(Checker& checker, const std::string& path) {
  const Result<SpriteSheet> sheet = SpriteSheet::load(path, checker.files);
  if (checker.passes(sheet)) {
    for (const Error& warning : sheet->warnings) checker.warning(warning);
    if (sheet->regions.empty()) checker.warning({.file = path, .cause = "the sheet has no regions"});
    std::vector<IVec2> rooms;
    for (const AtlasPage& page : sheet->pages) rooms.push_back(checkSheetPage(checker, path, page));
    for (const SheetFrame& region : sheet->regions) {
      Error where{.file = path, .place = fmt::format("region \"{}\"", region.name)};
      // Aseprite's frames are played by their places, whatever they are called.
      if (sheet->find(region.name) != &region && !region.duration) {
        where.cause = "an earlier region has this name, and is the one used";
        checker.warning(where, "region");
      }
      const IVec2 room = rooms[region.page];
      const IVec2 end = region.position + (region.rotation != 0 ? IVec2(region.size.y, region.size.x) : region.size);
      if (room.x > 0 && (region.position.x < 0 || region.position.y < 0 || end.x > room.x || end.y > room.y)) {
        where.cause = fmt::format("it reaches outside its page of {} x {}", room.x, room.y);
        checker.error(where, "region");
      }
    }
  }
  checker.reportLetterCase(path);
}

void checkBitmapFont(Checker& checker, const std::string& path) {
  const Result<BitmapFont> font = BitmapFont::load(path, checker.files);
  if (checker.passes(font)) {
    for (const Error& warning : font->warnings) checker.warning(warning);
    for (const BitmapFont::Page& page : font->pages) {
      if (!page.path.empty()) checker.firstVisit(page.path);
    }
  }
  checker.reportLetterCase(path);
}

}  // namespace butai::tool

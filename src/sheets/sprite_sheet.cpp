#include "butai/sheets/sprite_sheet.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/letter_case.hpp"
#include "butai/core/internal/named_image.hpp"
#include "butai/core/internal/signature.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/limits.hpp"
#include "butai/xml/internal/plist.hpp"
#include "sheets/readers.hpp"

namespace butai {

void sheets::addRegion(SpriteSheet& sheet, SheetFrame region) {
  if (sheet.regions.size() == limits::kSheetRegions) {
    throw Failure({.code = ErrorCode::LimitExceeded,
                   .cause = fmt::format("the sheet is past the limit of {} regions", limits::kSheetRegions)});
  }
  sheet.regions.push_back(std::move(region));
}

void sheets::checkClipFrames(std::size_t framesInAllClips) {
  if (framesInAllClips <= limits::kSheetClipFrames) return;
  throw Failure(
      {.code = ErrorCode::LimitExceeded,
       .cause = fmt::format("the tags with their repeats are past the limit of {} frames", limits::kSheetClipFrames)});
}

SpriteSheet SpriteSheet::fromAtlas(const Atlas& atlas) {
  SpriteSheet sheet{.pages = atlas.pages};
  for (const AtlasRegion& region : atlas.regions) {
    if (region.page < atlas.pages.size()) sheet.regions.push_back({region});
  }
  sheets::indexNames(sheet);
  return sheet;
}

Result<SpriteSheet> SpriteSheet::load(std::string_view path, const FileSource& files) {
  return guarded(path, [&] {
    const Bytes bytes = valueOrThrow(readInAnyCase(files, path));
    const std::string_view content = asText(bytes);
    const std::string start = asciiStart(content);
    if (start.empty()) throw Failure({.cause = "the file is empty"});
    const bool isPlist = start.starts_with("<?") || start.starts_with("<!") || start.starts_with("<plist") ||
                         content.starts_with("bplist");
    if (!isPlist && !json::looksLikeObject(content)) return fromAtlas(valueOrThrow(Atlas::load(path, files)));

    SpriteSheet sheet = isPlist ? sheets::readPlist(content) : sheets::readJson(content, path, files);
    for (AtlasPage& page : sheet.pages) {
      page.path = locateImage(page.name, path, files, sheet.pages.size() == 1 ? &sheet.warnings : nullptr);
      if (page.name.empty()) page.name = path::fileName(page.path);
    }
    return sheet;
  });
}

bool SpriteSheet::recognizes(ByteView content) {
  const std::string_view text = asText(content);
  const auto hasKey = [text](std::string_view key) { return xml::isPlistWithKey(text, key); };
  // cocos's lists of animations have "frames" too.
  if (hasKey("frames")) return !hasKey("animations");
  if (!json::looksLikeObject(text)) return false;
  const std::string start = asciiStart(text);
  const auto has = [&](std::string_view part) { return start.find(part) != std::string::npos; };
  return has("\"frames\":") && has("\"frame\":{") && has("\"w\":");
}

bool SpriteSheet::isSheetPath(std::string_view path) {
  const std::string name = lowerAscii(path);
  constexpr std::array<std::string_view, 5> kEndings = {".json", ".plist", ".atlas", ".txt", ".atlas.bytes"};
  return std::ranges::any_of(kEndings, [&](std::string_view ending) { return name.ends_with(ending); });
}

}  // namespace butai

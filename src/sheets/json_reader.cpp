// TexturePacker's JSON, as a hash or an array, and the forms that Phaser, PixiJS and Aseprite have made of it.

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/letter_case.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/path.hpp"
#include "sheets/readers.hpp"

namespace butai::sheets {
namespace {

constexpr std::size_t kMostSheetPages = 256;

int pixelsOf(const json::Value& value) {
  if (std::abs(value.real()) > kLargestPixels) value.fail("the number is too large");
  return static_cast<int>(std::lround(value.real()));
}

int lengthOf(const json::Value& value) {
  if (value.real() < 0) value.fail("a size is negative");
  return pixelsOf(value);
}

/// 0 if it is absent.
IVec2 sizeIn(const json::Value& object) {
  return object ? IVec2{lengthOf(object["w"]), lengthOf(object["h"])} : IVec2(0);
}

std::vector<Vec2> trianglesOf(const json::Value& frame) {
  const json::Value::Elements points = frame["verticesUV"].elements();
  std::vector<Vec2> corners;
  if (points.empty()) return corners;
  for (const json::Value triangle : frame["triangles"].elements()) {
    if (triangle.elements().size() != 3) triangle.fail("expected three indices");
    for (const json::Value index : triangle.elements()) {
      const auto place = static_cast<std::size_t>(index.integer());
      if (place >= points.size()) index.fail("there is no such vertex");
      const json::Value::Elements point = points[place].elements();
      if (point.size() != 2) points[place].fail("expected [x, y]");
      corners.emplace_back(pixelsOf(point[0]), pixelsOf(point[1]));
    }
  }
  return corners;
}

SheetFrame frameOf(const json::Value& frame, bool isAseprite) {
  PixelBox stored = boxOf(frame["frame"]);
  const PixelBox kept = frame["spriteSourceSize"] ? boxOf(frame["spriteSourceSize"]) : PixelBox{.size = stored.size};
  if (isAseprite && stored.size.x > kept.size.x && stored.size.x - kept.size.x == stored.size.y - kept.size.y) {
    stored = {stored.corner + ((stored.size - kept.size) / 2), kept.size};  // Its inner padding.
  }
  SheetFrame region;
  region.position = stored.corner;
  region.size = stored.size;
  region.rotation = frame["rotated"].flag(false) ? kTurnedClockwise : 0;
  region.originalSize = sizeIn(frame["sourceSize"]);
  if (region.originalSize.x == 0 || region.originalSize.y == 0) {
    region.originalSize = stored.size;
  } else if (region.originalSize != stored.size) {
    region.trim = {kept.corner.x, region.originalSize.y - kept.corner.y - stored.size.y};
  }

  if (const json::Value pivot = frame["pivot"] ? frame["pivot"] : frame["anchor"]) {
    region.pivot = Vec2(pivot["x"].number(), pivot["y"].number());
  }
  if (const json::Value borders = frame["borders"]) {
    region.split = {lengthOf(borders["left"]), lengthOf(borders["right"]), lengthOf(borders["top"]),
                    lengthOf(borders["bottom"])};
  } else if (frame["scale9Borders"] && frame["scale9Enabled"].flag(true)) {
    region.split = splitAround(boxOf(frame["scale9Borders"]), region.originalSize);
  }
  if (const json::Value milliseconds = frame["duration"]) {
    if (milliseconds.number() < 0) milliseconds.fail("a duration is negative");
    region.duration = milliseconds.real() / 1000;
  }
  region.triangles = trianglesOf(frame);
  return region;
}

/// `about` has the page's image and size. `folder` leads from the first file of a multipack to this one.
void addPage(SpriteSheet& sheet, const json::Value& about, const json::Value& frames, std::string_view folder) {
  if (sheet.pages.size() == kMostSheetPages) {
    frames.fail(fmt::format("the sheet is past the limit of {} pages", kMostSheetPages), ErrorCode::LimitExceeded);
  }
  const std::string_view image = about["image"].text("");
  const bool isAseprite = sheet.format == SpriteSheet::Format::Aseprite;
  const Filter filter = isAseprite ? Filter::Nearest : Filter::Linear;
  sheet.pages.push_back({.name = folder.empty() ? std::string(image) : path::join(folder, image),
                         .size = sizeIn(about["size"]),
                         .sampling = {.minify = filter, .magnify = filter},
                         .premultiplied = false});
  const auto add = [&](std::string name, const json::Value& frame) {
    SheetFrame region = frameOf(frame, isAseprite);
    region.name = std::move(name);
    region.page = static_cast<std::uint32_t>(sheet.pages.size() - 1);
    addRegion(sheet, std::move(region));
  };
  if (frames.required().isArray()) {
    for (const json::Value frame : frames.elements()) {
      add(std::string(frame["filename"].text(std::to_string(sheet.regions.size()))), frame);
    }
  } else {
    for (const auto& [name, frame] : frames.members()) add(std::string(name), frame);
  }
}

void addPages(SpriteSheet& sheet, const json::Value& root, std::string_view folder) {
  if (root["textures"]) {
    for (const json::Value page : root["textures"].elements()) addPage(sheet, page, page["frames"], folder);
  } else if (root["frames"]) {
    addPage(sheet, root["meta"], root["frames"], folder);
  } else {
    root.fail("not a sprite sheet: it has no \"frames\"");
  }
}

/// PixiJS's lists of frame names, which may lie in any file of a multipack.
void addAnimations(SpriteSheet& sheet, const json::Value& animations, std::string_view path) {
  if (!animations.isObject()) return;
  for (const auto& [name, frames] : animations.members()) {
    if (!frames.isArray()) continue;
    SheetClip clip{.name = std::string(name)};
    for (const json::Value frame : frames.elements()) {
      if (const auto found = sheet.names.find(frame.text()); found != sheet.names.end()) {
        clip.frames.push_back(found->second);
      }
    }
    if (const std::size_t lost = frames.elements().size() - clip.frames.size(); lost > 0) {
      sheet.warnings.push_back({.code = ErrorCode::UnknownName,
                                .file = std::string(path),
                                .place = fmt::format("animation \"{}\"", name),
                                .cause = fmt::format("the sheet lacks {} of its frames", lost)});
    }
    if (!clip.frames.empty()) sheet.clips.push_back(std::move(clip));
  }
}

bool isFromAseprite(const json::Value& meta) {
  const std::string app = lowerAscii(meta["app"].text(""));
  return meta["frameTags"] || meta["slices"] || app.find("aseprite") != std::string::npos ||
         app.find("libresprite") != std::string::npos;
}

}  // namespace

PixelBox boxOf(const json::Value& object) {
  return {{pixelsOf(object.required()["x"]), pixelsOf(object["y"])}, sizeIn(object)};
}

std::array<int, 4> splitAround(const PixelBox& middle, IVec2 whole) {
  const IVec2 beyond = whole - middle.corner - middle.size;
  return {std::max(middle.corner.x, 0), std::max(beyond.x, 0), std::max(middle.corner.y, 0), std::max(beyond.y, 0)};
}

SpriteSheet readJson(std::string_view content, std::string_view path, const FileSource& files) {
  const json::Document document(content, path);
  const json::Value meta = document.root()["meta"];
  SpriteSheet sheet{.format =
                        isFromAseprite(meta) ? SpriteSheet::Format::Aseprite : SpriteSheet::Format::TexturePacker};
  addPages(sheet, document.root(), {});
  if (sheet.format == SpriteSheet::Format::Aseprite) addAsepriteMeta(sheet, meta, path);

  // Each file of a multipack lists all the others, so their own lists need not be followed.
  std::set<std::string> seen = {path::normalized(path)};
  std::map<std::string, json::Document> packs;
  for (const json::Value related : meta["related_multi_packs"].elements()) {
    const std::string file = path::join(path::folder(path), related.text());
    if (!seen.insert(file).second) continue;
    const Result<Bytes> other = readInAnyCase(files, file);
    if (!other) related.fail(other.error().message(), other.error().code, "it is a part of this multipack");
    valueOrThrow(guarded(file, [&] {
      addPages(sheet, packs.try_emplace(file, asText(*other), file).first->second.root(), path::folder(related.text()));
    }));
  }
  indexNames(sheet);
  addAnimations(sheet, document.root()["animations"], path);
  for (const auto& [file, pack] : packs) addAnimations(sheet, pack.root()["animations"], file);
  return sheet;
}

}  // namespace butai::sheets

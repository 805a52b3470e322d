// The sprite frames of cocos2d, formats 0 to 3, as Zwoptex and TexturePacker write them.

#include <cmath>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "butai/xml/internal/plist.hpp"
#include "sheets/readers.hpp"

namespace butai::sheets {
namespace {

using xml::PlistValue;

IVec2 wholePixels(const PlistValue& at, Vec2 pair) {
  if (std::max(std::abs(pair.x), std::abs(pair.y)) > kLargestPixels) at.fail("a number is too large");
  return {glm::floor(pair + 0.5F)};
}

/// "{1, 2}", or zero if it is absent.
Vec2 pairOf(const PlistValue& value) {
  const std::vector<double> numbers = value.numbers();
  if (numbers.empty()) return {0, 0};
  if (numbers.size() != 2) value.fail("expected {x, y}");
  return {numbers[0], numbers[1]};
}

PixelBox rectangleOf(const PlistValue& value) {
  const std::vector<double> numbers = value.required().numbers();
  if (numbers.size() != 4) value.fail("expected {{x, y}, {width, height}}");
  return {wholePixels(value, {numbers[0], numbers[1]}), wholePixels(value, {numbers[2], numbers[3]})};
}

std::vector<Vec2> polygonOf(const PlistValue& frame) {
  const std::vector<double> points = frame["verticesUV"].numbers();
  std::vector<Vec2> corners;
  if (points.empty()) return corners;
  const PlistValue indices = frame["triangles"];
  for (const double index : indices.numbers()) {
    if (index < 0 || static_cast<std::size_t>(index) >= points.size() / 2) indices.fail("there is no such vertex");
    const std::size_t at = 2 * static_cast<std::size_t>(index);
    corners.emplace_back(points[at], points[at + 1]);
  }
  if (corners.size() % 3 != 0) indices.fail("expected three indices for each triangle");
  return corners;
}

SheetFrame spriteFrameOf(const PlistValue& frame) {
  PixelBox stored;
  Vec2 offset;
  Vec2 whole;
  bool rotated = false;
  // The keys tell the formats apart, also where "format" is missing or wrong.
  if (frame["textureRect"]) {
    stored = rectangleOf(frame["textureRect"]);
    if (frame["spriteSize"]) stored.size = wholePixels(frame, pairOf(frame["spriteSize"]));
    offset = pairOf(frame["spriteOffset"]);
    whole = pairOf(frame["spriteSourceSize"]);
    rotated = frame["textureRotated"].number() != 0;
  } else if (frame["x"]) {
    stored = {wholePixels(frame, {frame["x"].number(), frame["y"].required().number()}),
              wholePixels(frame, {frame["width"].required().number(), frame["height"].required().number()})};
    offset = Vec2(frame["offsetX"].number(), frame["offsetY"].number());
    whole = glm::abs(Vec2(frame["originalWidth"].number(), frame["originalHeight"].number()));
  } else {
    stored = rectangleOf(frame["frame"]);
    offset = pairOf(frame["offset"]);
    whole = pairOf(frame["sourceSize"]);
    rotated = frame["rotated"].number() != 0;
  }
  if (stored.size.x < 0 || stored.size.y < 0 || whole.x < 0 || whole.y < 0) frame.fail("a size is negative");

  SheetFrame region;
  region.position = stored.corner;
  region.size = stored.size;
  region.rotation = rotated ? kTurnedClockwise : 0;
  region.originalSize = whole.x >= 1 && whole.y >= 1 ? wholePixels(frame, whole) : stored.size;
  // The offset leads from the middle of the whole picture to that of the stored part, with y up.
  region.trim = wholePixels(frame, (Vec2(region.originalSize - stored.size) / 2.0F) + offset);
  if (const PlistValue anchor = frame["anchor"]) region.pivot = Vec2(pairOf(anchor).x, 1 - pairOf(anchor).y);
  region.triangles = polygonOf(frame);
  return region;
}

}  // namespace

SpriteSheet readPlist(std::string_view content) {
  const xml::Element tree = xml::parsePlist(content);
  const PlistValue root(tree);
  if (!root["frames"]) root.fail("not a sprite sheet: it has no \"frames\"");
  const PlistValue about = root["metadata"];
  if (const double format = about["format"].number(); format < 0 || format > 3) {
    about["format"].fail(fmt::format("{} is not known", format), ErrorCode::Unsupported, "Butai reads 0 to 3");
  }
  const std::string_view image = about["textureFileName"].text();
  const Vec2 size = about["size"] ? pairOf(about["size"])
                                  : Vec2(root["texture"]["width"].number(), root["texture"]["height"].number());
  SpriteSheet sheet{.format = SpriteSheet::Format::Cocos};
  // The "real" name has the suffix of a variant, such as -hd, which cocos adds by itself.
  const std::string_view real = about["realTextureFileName"].text();
  sheet.pages.push_back({.name = std::string(real.empty() ? image : real),
                         .size = glm::max(wholePixels(about, size), 0),
                         .sampling = {},
                         .premultiplied = about["premultiplyAlpha"].number() != 0});
  for (const auto& [name, frame] : root["frames"].members()) {
    SheetFrame region = spriteFrameOf(frame);
    region.name = name;
    for (const PlistValue& alias : frame["aliases"].elements()) sheet.names.emplace(alias.text(), sheet.regions.size());
    addRegion(sheet, std::move(region));
  }
  indexNames(sheet);
  return sheet;
}

}  // namespace butai::sheets

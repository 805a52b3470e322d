// What Aseprite adds to TexturePacker's JSON: tags, which are animations, and slices, which are named parts.

#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "butai/core/internal/number.hpp"
#include "butai/core/internal/text.hpp"
#include "sheets/readers.hpp"

namespace butai::sheets {
namespace {

/// 0 is for ever. Aseprite writes it as text.
std::size_t repeatsOf(const json::Value& repeat) {
  const double count = repeat.isText() ? parseFinite(repeat.text()).value_or(-1) : repeat.real(0);
  if (!(count >= 0 && count <= 65'535)) repeat.fail("expected a number from 0 to 65535");
  return static_cast<std::size_t>(count);
}

SheetClip clipOf(const json::Value& tag, std::size_t first, std::size_t count, std::size_t& framesInAllClips) {
  constexpr std::array<std::string_view, 4> kDirections = {"forward", "reverse", "pingpong", "pingpong_reverse"};
  const std::string direction = lowerAscii(trimmed(tag["direction"].text("forward")));
  if (std::ranges::count(kDirections, direction) == 0) {
    const Error unknown = unknownName("direction", direction, kDirections);
    tag["direction"].fail(unknown.cause, ErrorCode::Unsupported, unknown.remedy);
  }
  const bool turns = direction.starts_with("pingpong");
  const std::size_t repeats = repeatsOf(tag["repeat"]);
  checkClipFrames(framesInAllClips += count * std::max<std::size_t>(repeats, 1));

  std::vector<std::size_t> pass(count);
  std::iota(pass.begin(), pass.end(), first);
  if (direction.ends_with("reverse")) std::ranges::reverse(pass);
  const FlipbookMode endless = turns ? FlipbookMode::PingPong : FlipbookMode::Loop;
  SheetClip clip{std::string(tag["name"].text()), pass, repeats > 0 ? FlipbookMode::Once : endless};
  // Each way of a ping-pong counts as one repeat, and the frame at which it turns is shown once.
  for (std::size_t done = 1; done < repeats; ++done) {
    if (turns) std::ranges::reverse(pass);
    clip.frames.insert(clip.frames.end(), pass.begin() + (turns && count > 1 ? 1 : 0), pass.end());
  }
  return clip;
}

/// The part of a frame within `bounds`, which are in its untrimmed pixels.
SheetFrame sliceOf(const SheetFrame& frame, const PixelBox& bounds) {
  const IVec2 stored(frame.trim.x, frame.originalSize.y - frame.trim.y - frame.size.y);
  const IVec2 low = glm::clamp(bounds.corner, stored, stored + frame.size);
  const IVec2 high = glm::clamp(bounds.corner + bounds.size, stored, stored + frame.size);
  SheetFrame slice;
  slice.page = frame.page;
  slice.position = frame.position + low - stored;
  slice.size = high - low;
  slice.trim = {low.x - bounds.corner.x, bounds.corner.y + bounds.size.y - high.y};
  slice.originalSize = bounds.size;
  slice.isSlice = true;
  return slice;
}

Vec2 pivotOf(const json::Value& key) { return {key["pivot"]["x"].number(), key["pivot"]["y"].number()}; }

/// A key lasts from its frame to the next key. The first also serves the frames before it.
void pivotFrames(std::span<SheetFrame> frames, const json::Value::Elements& keys) {
  std::size_t key = 0;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    while (key + 1 < keys.size() && std::cmp_less_equal(keys[key + 1]["frame"].integer(0), i)) ++key;
    if (!keys[key]["pivot"]) continue;
    const Vec2 point = Vec2(boxOf(keys[key]["bounds"]).corner) + pivotOf(keys[key]);
    frames[i].pivot = point / Vec2(glm::max(frames[i].originalSize, 1));
  }
}

}  // namespace

void addAsepriteMeta(SpriteSheet& sheet, const json::Value& meta, std::string_view path) {
  const auto frames = static_cast<int>(sheet.regions.size());
  const auto warn = [&](std::string_view kind, const json::Value& named, std::string cause) {
    sheet.warnings.push_back({.file = std::string(path),
                              .place = fmt::format("{} \"{}\"", kind, named["name"].text()),
                              .cause = std::move(cause),
                              .remedy = "export all frames, the empty ones too"});
  };

  std::size_t framesInAllClips = 0;
  for (const json::Value tag : meta["frameTags"].elements()) {
    const int from = tag["from"].integer();
    const int to = tag["to"].integer();
    if (from < 0 || to < from) tag.fail(fmt::format("a tag cannot run from frame {} to {}", from, to));
    if (to >= frames) warn("tag", tag, fmt::format("it runs to frame {}, and the last is {}", to, frames - 1));
    if (from >= frames) continue;
    const int count = std::min(to, frames - 1) - from + 1;
    sheet.clips.push_back(
        clipOf(tag, static_cast<std::size_t>(from), static_cast<std::size_t>(count), framesInAllClips));
  }

  std::vector<json::Value::Elements> pivots;
  for (const json::Value named : meta["slices"].elements()) {
    const json::Value::Elements keys = named["keys"].elements();
    if (keys.empty()) continue;
    const json::Value key = keys[0];
    const int frame = key["frame"].integer(0);
    if (frame < 0 || frame >= frames) {
      warn("slice", named, fmt::format("it is on frame {}, and the last is {}", frame, frames - 1));
      continue;
    }
    SheetFrame slice = sliceOf(sheet.regions[static_cast<std::size_t>(frame)], boxOf(key["bounds"]));
    slice.name = named["name"].text();
    if (key["center"]) slice.split = splitAround(boxOf(key["center"]), slice.originalSize);
    if (key["pivot"]) {
      slice.pivot = pivotOf(key) / Vec2(glm::max(slice.originalSize, 1));
      pivots.push_back(keys);
    }
    addRegion(sheet, std::move(slice));
  }
  // Frames have no pivot of their own in Aseprite: artists mark it with one slice.
  if (pivots.size() == 1) pivotFrames(std::span(sheet.regions).first(static_cast<std::size_t>(frames)), pivots[0]);
}

}  // namespace butai::sheets

#include <fmt/format.h>

#include "butai/json/internal/writer.hpp"
#include "butai/sheets/sprite_sheet.hpp"
#include "inspect/inspect.hpp"

namespace butai::tool {
namespace {

constexpr std::array kSheetFormats = {"atlas", "TexturePacker", "Aseprite", "cocos"};
constexpr std::array kClipModes = {"loop", "once", "ping-pong"};

/// Without those that are just one region.
std::vector<SheetClip> animationsOf(const SpriteSheet& sheet) {
  std::vector<SheetClip> clips;
  for (const std::string& name : sheet.clipNames()) {
    std::optional<SheetClip> clip = sheet.clip(name);
    if (clip && (clips.size() < sheet.clips.size() || clip->frames.size() > 1)) clips.push_back(std::move(*clip));
  }
  return clips;
}

std::string sheetAsJson(const SpriteSheet& sheet) {
  json::Writer out;
  out.beginObject().member("kind", "sheet").member("format", kSheetFormats.at(static_cast<std::size_t>(sheet.format)));
  out.key("pages").beginArray();
  for (const AtlasPage& page : sheet.pages) out.value(page.name);
  out.endArray().key("regions").beginArray();
  for (const SheetFrame& region : sheet.regions) {
    out.beginObject().member("name", region.name).member("page", region.page);
    if (region.index >= 0) out.member("index", region.index);
    out.member("width", region.originalSize.x).member("height", region.originalSize.y);
    out.array("stored", std::array{region.position.x, region.position.y, region.size.x, region.size.y});
    out.member("rotated", region.rotation != 0).member("trimmed", region.size != region.originalSize);
    if (region.pivot) out.array("pivot", std::array{region.pivot->x, region.pivot->y});
    if (const auto& split = region.split) {
      out.array("border", std::array{(*split)[0], (*split)[2], (*split)[1], (*split)[3]});
    }
    if (region.duration) out.member("duration", double{*region.duration});
    out.endObject();
  }
  out.endArray().key("animations").beginArray();
  for (const SheetClip& clip : animationsOf(sheet)) {
    out.beginObject().member("name", clip.name).member("mode", kClipModes.at(static_cast<std::size_t>(clip.mode)));
    out.array("frames", clip.frames).endObject();
  }
  return out.endArray().endObject().text() + '\n';
}

std::string sheetAsText(const SpriteSheet& sheet, std::string_view file) {
  const auto ofPage = [](const AtlasPage& page) {
    return page.size.x > 0 ? fmt::format("{} x {}", page.size.x, page.size.y) : std::string();
  };
  const auto ofClip = [&](const SheetClip& clip) {
    double seconds = 0;
    for (const std::size_t frame : clip.frames) seconds += sheet.regions[frame].duration.value_or(0);
    return fmt::format("{} frames, {}{}", clip.frames.size(), seconds > 0 ? fmt::format("{:.3g} s, ", seconds) : "",
                       kClipModes.at(static_cast<std::size_t>(clip.mode)));
  };
  const auto ofRegion = [](const SheetFrame& region) {
    std::string text = fmt::format("{} x {}", region.originalSize.x, region.originalSize.y);
    if (region.index >= 0) text += fmt::format(", index {}", region.index);
    if (region.rotation != 0) text += ", rotated";
    if (region.size != region.originalSize) text += ", trimmed";
    if (region.pivot) text += fmt::format(", pivot {:.3g} {:.3g}", region.pivot->x, region.pivot->y);
    if (region.split) text += ", nine-slice";
    return text;
  };
  const std::vector<SheetClip> clips = animationsOf(sheet);
  return fmt::format("{}: a sprite sheet ({})\n", file, kSheetFormats.at(static_cast<std::size_t>(sheet.format))) +
         listInfos("pages", std::span(sheet.pages), ofPage) + listInfos("animations", std::span(clips), ofClip) +
         listInfos("regions", std::span(sheet.regions), ofRegion);
}

Result<std::string> describeSheet(const InspectOptions& options) {
  return SpriteSheet::load(options.file).map([&](const SpriteSheet& sheet) {
    return options.json ? sheetAsJson(sheet) : sheetAsText(sheet, options.file);
  });
}

bool isSheetOrAtlas(ByteView content, std::string_view /*path*/) {
  if (SpriteSheet::recognizes(content)) return true;
  const Result<Atlas> atlas = Atlas::parse(asText(content));
  return atlas && !atlas->regions.empty();
}

}  // namespace

InspectKind inspectSheetKind() { return {"a sprite sheet", isSheetOrAtlas, describeSheet}; }

}  // namespace butai::tool

#include <algorithm>
#include <cmath>

#include "butai/core/internal/text.hpp"
#include "butai/core/path.hpp"
#include "butai/scene/flipbook.hpp"
#include "common/folders.hpp"
#include "common/preview/preview.hpp"
#include "common/translation.hpp"

namespace butai::tool {
namespace {

/// For a sheet that holds no durations. It is the rate that `render` exports at by default.
constexpr double kSheetFps = 30;

FlipbookOptions flipbookOptions(const SpriteSheet& sheet) {
  const bool timed =
      std::ranges::any_of(sheet.regions, [](const SheetFrame& frame) { return frame.duration.has_value(); });
  return {.clip = {.fps = timed ? std::nullopt : std::optional(kSheetFps)}};
}

class SheetPreview final : public Preview {
 public:
  SheetPreview(Scene& scene, const Asset<TexturedAtlas>& sheet, bool repeats)
      : Preview(scene), sheet_(sheet), flipbook_(scene.root().add<Flipbook>(sheet, flipbookOptions(sheet->atlas))) {
    watchReloads(sheet);
    flipbook_->onUpdate([this, repeats](Seconds elapsed) {
      time_ += elapsed;
      if (repeats && flipbook_->finished()) play(animation(), false);
    });
  }

  [[nodiscard]] Rect bounds() const override {
    Rect all;
    for (const std::size_t frame : sheet_->atlas.clip(animation()).value_or(SheetClip{}).frames) {
      const TextureRegion& region = sheet_->regions[frame];
      const Vec2 corner = -PictureAnchor::pivot().on(region.pivot) * region.size;
      all = all.united(Rect::between(corner, corner + region.size));
    }
    return all;
  }

  [[nodiscard]] std::vector<std::string> animations() const override { return sheet_->atlas.clipNames(); }
  [[nodiscard]] std::string animation() const override { return flipbook_->current(); }
  void play(const std::string& animation, bool /*fades*/) override {
    flipbook_->play(animation);
    time_ = 0;
  }

  [[nodiscard]] Seconds duration() const override { return flipbook_->duration(); }
  [[nodiscard]] Seconds time() const override { return duration() > 0 ? std::fmod(time_, duration()) : 0; }
  void seek(Seconds time) override {
    constexpr double kBeforeTheEnd = 1e-4;  // The end itself is the first frame again.
    play(animation(), false);
    scene().update(std::max(std::min<double>(time, duration() - kBeforeTheEnd), 0.0));
  }
  [[nodiscard]] std::string caption() const override {
    return tr("{}, {} frames", animation(), flipbook_->frameCount());
  }

 private:
  Asset<TexturedAtlas> sheet_;
  Ref<Flipbook> flipbook_;
  double time_ = 0;
};

OpenedPreview openSheet(Scene& scene, const PreviewOptions& options) {
  const Result<Asset<TexturedAtlas>> sheet = scene.assets().load<TexturedAtlas>(options.file);
  if (!sheet) return failure(sheet.error());
  const SpriteSheet& atlas = (*sheet)->atlas;
  if (atlas.regions.empty()) return failure({.file = options.file, .cause = "the sheet has no regions"});
  const std::vector<std::string> names = atlas.clipNames();
  if (!atlas.clip(options.animation)) {
    const std::vector<std::string_view> candidates(names.begin(), names.end());
    Error unknown = unknownName("animation", options.animation, candidates);
    unknown.file = options.file;
    return failure(std::move(unknown));
  }
  auto preview = std::make_unique<SheetPreview>(scene, *sheet, options.interactive);
  preview->play(options.animation.empty() && !names.empty() ? names.front() : options.animation, false);
  return preview;
}

bool hasRigBeside(std::string_view file) {
  const std::string folder = path::folder(file);
  const auto isRig = [&](const std::string& name) {
    if (!hasExtensionAmong(name, ".json .skel .bytes .txt ")) return false;
    const Result<Bytes> content = diskFiles().read(path::join(folder, name));
    return content && Rig::recognizes(*content);
  };
  // The usual names spare a folder of many rigs a listing for each.
  const std::string stem(path::stem(file));
  return isRig(stem + ".json") || isRig(stem + ".skel") || std::ranges::any_of(diskFiles().list(folder), isRig);
}

/// An atlas beside a rig is a part of that, unless it has numbered frames alone.
bool isSheet(ByteView content, std::string_view file) {
  if (SpriteSheet::recognizes(content)) return true;
  const Result<Atlas> atlas = Atlas::parse(asText(content));
  const auto isFrame = [](const AtlasRegion& region) {
    return region.index >= 0 || (!region.name.empty() && region.name.back() >= '0' && region.name.back() <= '9');
  };
  return atlas && !atlas->regions.empty() && (std::ranges::all_of(atlas->regions, isFrame) || !hasRigBeside(file));
}

}  // namespace

PreviewKind sheetKind() { return {"a sprite sheet", isSheet, openSheet}; }

}  // namespace butai::tool

#include <algorithm>

#include <fmt/format.h>

#include "butai/scene/flipbook.hpp"
#include "core/text.hpp"
#include "preview.hpp"

namespace butai::tool {
namespace {

/// An atlas does not hold a rate. This is the one that `render` exports at by default.
constexpr double kSheetFps = 30;

class SheetPreview final : public Preview {
 public:
  SheetPreview(Scene& scene, const Asset<TexturedAtlas>& sheet)
      : Preview(scene), sheet_(sheet), book_(scene.root().add<Flipbook>(sheet, {.clip = {.fps = kSheetFps}})) {
    follow(sheet);
  }

  [[nodiscard]] Rect bounds() const override {
    Rect all;
    for (const AtlasRegion& region : sheet_->atlas.regions) {
      const Vec2 half = Vec2(region.originalSize) / 2.0F;
      if (region.name == animation()) all = all.united(Rect::between(-half, half));
    }
    return all.empty() ? book_->localBounds() : all;
  }

  [[nodiscard]] std::vector<std::string> animations() const override {
    std::vector<std::string> names;
    for (const AtlasRegion& region : sheet_->atlas.regions) names.push_back(region.name);
    std::ranges::sort(names);
    names.erase(std::ranges::unique(names).begin(), names.end());
    return names;
  }
  [[nodiscard]] std::string animation() const override { return book_->current(); }
  void play(const std::string& animation, bool /*fades*/) override { book_->play(animation); }

  [[nodiscard]] Seconds duration() const override { return book_->duration(); }
  [[nodiscard]] Seconds time() const override { return book_->frame() / kSheetFps; }
  void seek(Seconds time) override {
    constexpr double kRounding = 1e-6;  // A frame's own time must not fall into the one before.
    book_->setFrame(static_cast<int>((std::min(time, duration()) * kSheetFps) + kRounding));
  }
  [[nodiscard]] std::string caption() const override {
    return fmt::format("{}, {} frames", animation(), book_->frameCount());
  }

 private:
  Asset<TexturedAtlas> sheet_;
  Ref<Flipbook> book_;
};

OpenedPreview openSheet(Scene& scene, const PreviewOptions& options) {
  const Result<Asset<TexturedAtlas>> sheet = scene.assets().load<TexturedAtlas>(options.file);
  if (!sheet) return failure(sheet.error());
  auto preview = std::make_unique<SheetPreview>(scene, *sheet);
  const std::vector<std::string> names = preview->animations();
  if (!options.animation.empty() && std::ranges::count(names, options.animation) == 0) {
    const std::vector<std::string_view> candidates(names.begin(), names.end());
    Error unknown = unknownName("animation", options.animation, candidates);
    unknown.file = options.file;
    return failure(std::move(unknown));
  }
  if (!names.empty()) {
    preview->play(options.animation.empty() ? (*sheet)->atlas.regions.front().name : options.animation, false);
  }
  return preview;
}

/// An atlas of numbered frames alone. A rig's has other regions too.
bool isSheet(ByteView content, std::string_view /*path*/) {
  const Result<Atlas> atlas = Atlas::parse(asText(content));
  const auto isFrame = [](const AtlasRegion& region) { return region.index >= 0; };
  return atlas && !atlas->regions.empty() && std::ranges::all_of(atlas->regions, isFrame);
}

}  // namespace

PreviewKind sheetKind() { return {"a sprite sheet", isSheet, openSheet}; }

}  // namespace butai::tool

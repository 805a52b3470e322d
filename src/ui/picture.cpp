#include "butai/ui/picture.hpp"

#include <fmt/format.h>

#include "butai/scene/canvas.hpp"
#include "butai/scene/scene.hpp"

namespace butai::ui {
namespace {

Asset<Texture> textureOf(Assets& assets, const tiled::Picture& picture) {
  if (picture.path.empty()) return {};
  if (!picture.colorKey) return assets.get<Texture>(picture.path);
  const Rgba8 key = *picture.colorKey;
  const std::string name = fmt::format("{}#{:02x}{:02x}{:02x}", picture.path, key.r, key.g, key.b);
  // Defining a name again would load it again.
  if (assets.resolve(name) != assets.resolve(picture.path))
    assets.define<Texture>(name, picture.path, {.colorKey = key});
  return assets.get<Texture>(name);
}

Rect flipped(const Rect& area, bool inX, bool inY) {
  return {inX ? area.high().x : area.x, inY ? area.high().y : area.y, inX ? -area.width : area.width,
          inY ? -area.height : area.height};
}

}  // namespace

Picture::Picture(Assets& assets, const tiled::Picture& picture)
    : texture_(textureOf(assets, picture)), source_(picture.source), flipX_(picture.flipX), flipY_(picture.flipY) {}

Picture::Picture(Asset<Texture> texture, const Rect& source) : texture_(std::move(texture)), source_(source) {}

Picture::Picture(Assets& assets, const SheetRegion& region) : region_(std::in_place, assets, region) {}

Picture Picture::named(Assets& assets, std::string_view file, std::string_view region) {
  if (SpriteSheet::isSheetPath(file)) return {assets, SheetRegion{file, std::string(region)}};
  return {assets, tiled::Picture{.path = std::string(file)}};
}

Rect Picture::source() const {
  if (const TextureRegion* shown = shownRegion()) return Rect::between({0, 0}, shown->size);
  return source_.empty() && texture_ ? Rect::between({0, 0}, texture_->size()) : source_;
}

std::optional<Insets> Picture::border() const {
  return shownRegion() != nullptr ? shownRegion()->border : std::nullopt;
}

float Picture::alphaAt(Vec2 point, const Rect& area, const Insets& border) const {
  if (const TextureRegion* shown = shownRegion()) return shown->alphaAt(point, area, border);
  return texture_ ? TextureRegion::of(*texture_, source()).alphaAt(point, flipped(area, flipX_, flipY_), border) : 0;
}

void Picture::draw(Canvas& canvas, const Rect& area, const PictureStyle& style) const {
  if (area.empty()) return;
  if (region_) {
    if (const TextureRegion* shown = region_->get(canvas.layer().scene().assets())) shown->draw(canvas, area, style);
  } else if (texture_ && !source().empty()) {
    TextureRegion::of(*texture_, source()).draw(canvas, flipped(area, flipX_, flipY_), style);
  }
}

}  // namespace butai::ui

#include "butai/scene/sprite.hpp"

#include "butai/scene/canvas.hpp"
#include "butai/scene/scene.hpp"

namespace butai {
namespace {

SpriteOptions spriteOptionsOf(const NineSliceOptions& options) {
  return {.region = options.region, .size = options.size, .anchor = options.anchor, .blend = options.blend};
}

}  // namespace

Sprite::Sprite(Scene& scene, const AssetArg<Texture>& texture, const Options& options)
    : Node(scene), texture_(texture.get(scene.assets())), options_(options) {}

Sprite::Sprite(Scene& scene, const SheetRegion& region, const Options& options)
    : Node(scene), sheetRegion_(std::make_unique<RegionHandle>(scene.assets(), region)), options_(options) {}

void Sprite::setTexture(const AssetArg<Texture>& texture) {
  texture_ = texture.get(scene().assets());
  sheetRegion_.reset();
}

void Sprite::setSheetRegion(const AssetArg<TexturedAtlas>& sheet, std::string_view name) {
  const Asset<TexturedAtlas> loaded = sheet.get(scene().assets());
  // A game may ask in every frame, and should hear of a wrong name once.
  if (loaded && sheetRegion_ && sheetRegion_->sheet().get() == loaded.get() && sheetRegion_->name() == name) return;
  sheetRegion_ = std::make_unique<RegionHandle>(scene().assets(), SheetRegion{loaded, std::string(name)});
  texture_ = {};
}

void Sprite::setSheetRegion(std::string_view name) {
  if (sheetRegion_) return setSheetRegion(sheetRegion_->sheet(), name);
  scene().warn({.code = ErrorCode::InvalidArgument,
                .cause = "the sprite has no sheet to find \"" + std::string(name) + "\" in",
                .remedy = "give setSheetRegion the sheet too"});
}

Vec2 Sprite::anchor() const {
  const TextureRegion* shown = sheetRegion_ ? sheetRegion_->get() : nullptr;
  return shown != nullptr ? options_.anchor.on(shown->pivot) : Vec2(options_.anchor.x, options_.anchor.y);
}

Rect Sprite::region() const {
  if (sheetRegion_) return sheetRegion_->get() != nullptr ? Rect::between({0, 0}, sheetRegion_->get()->size) : Rect{};
  if (options_.region) return *options_.region;
  return texture_ ? Rect::between({0, 0}, texture_->size()) : Rect{};
}

Rect Sprite::localBounds() const {
  const Vec2 extent = size();
  const Vec2 point = anchor();
  return {-point.x * extent.x, -point.y * extent.y, extent.x, extent.y};
}

void Sprite::draw(Canvas& canvas) {
  if (sheetRegion_) {
    const TextureRegion* shown = sheetRegion_->get(scene().assets());
    if (shown != nullptr) shown->draw(canvas, Sprite::localBounds(), {.blend = options_.blend});
    return;
  }
  const Texture* texture = texture_.get();
  if (texture == nullptr) return;
  Rect uv{0, 0, 1, 1};
  if (options_.region && *texture) {
    const Vec2 whole(texture->size());
    uv = Rect::between(options_.region->low() / whole, options_.region->high() / whole);
  }
  canvas.drawRect({.texture = texture, .blend = options_.blend}, Sprite::localBounds(), uv);
}

NineSlice::NineSlice(Scene& scene, const AssetArg<Texture>& texture, const Options& options)
    : Sprite(scene, texture, spriteOptionsOf(options)), border_(options.border) {}

NineSlice::NineSlice(Scene& scene, const SheetRegion& region, const Options& options)
    : Sprite(scene, region, spriteOptionsOf(options)), border_(options.border) {}

Insets NineSlice::border() const {
  if (border_) return *border_;
  const TextureRegion* shown = sheetRegion() != nullptr ? sheetRegion()->get() : nullptr;
  return shown != nullptr ? shown->borderOrThirds() : TextureRegion::of({}, region()).borderOrThirds();
}

void NineSlice::draw(Canvas& canvas) {
  const PictureStyle style{.blend = blend(), .border = border()};
  if (texture()) {
    TextureRegion::of(*texture(), region()).draw(canvas, localBounds(), style);
  } else if (const TextureRegion* shown = sheetRegion() != nullptr ? sheetRegion()->get(scene().assets()) : nullptr) {
    shown->draw(canvas, localBounds(), style);
  }
}

}  // namespace butai

#include "text/text_assets.hpp"

#include <utility>

#include "butai/scene/scene.hpp"

namespace butai {

Result<Font> AssetLoader<Font>::load(Loading& loading, const Options& options) {
  Options watched = options;
  watched.files = &loading.files();
  Result<Font> font = Font::load(loading.path(), watched);
  if (font && font->bitmap() != nullptr) {
    for (const Error& warning : font->bitmap()->warnings) loading.warn(warning);
  }
  return font;
}

namespace text {

TextAssets::TextAssets(Scene& scene)
    : assets_(&scene.assets()), gameFont_(AssetArg<Font>(scene.services().font).get(scene.assets())) {}

void TextAssets::setFont(const AssetArg<Font>& font) {
  font_ = font.get(*assets_);
  version_.reset();
}

void TextAssets::takeNames(const StyledText& text) {
  if (named_.empty() && icons_.empty() && text.fonts.empty() && text.icons.empty()) return;
  version_.reset();
  named_.clear();
  icons_.clear();
  boxes.clear();
  for (const std::string& name : text.fonts) named_.push_back(assets_->get<Font>(name));
  for (const auto& [at, name] : text.icons) {
    boxes.push_back({at, 1});
    Icon& added = icons_.emplace_back();
    // A file's own name may hold the sign too.
    std::size_t sign = name.find('#');
    while (sign != std::string::npos && !SpriteSheet::isSheetPath(assets_->resolve(name.substr(0, sign)))) {
      sign = name.find('#', sign + 1);
    }
    if (sign == std::string::npos) {
      added.picture = assets_->get<Texture>(name);
    } else {
      added.region.emplace(*assets_, SheetRegion{name.substr(0, sign), name.substr(sign + 1)});
    }
  }
}

bool TextAssets::refresh() {
  std::uint32_t version = font_.version() + gameFont_.version();
  for (const Asset<Font>& font : named_) version += font.version();
  for (const Icon& each : icons_) version += each.region ? each.region->sheet().version() : each.picture.version();
  if (std::exchange(version_, version) == version) return false;

  fonts.assign(1, font_ ? *font_ : Font());
  if (gameFont_ && fonts[0] != *gameFont_) fonts[0] = fonts[0].withFallback(*gameFont_);
  for (const Asset<Font>& font : named_) fonts.push_back(font ? font->withFallback(fonts[0]) : Font(fonts[0]));
  for (std::size_t i = 0; i < icons_.size(); ++i) {
    const std::optional<TextureRegion> picture = icon(i);
    boxes[i].aspect = picture && picture->size.x > 0 && picture->size.y > 0 ? picture->size.x / picture->size.y : 1;
  }
  return true;
}

std::optional<TextureRegion> TextAssets::icon(std::size_t index) const {
  const auto& [picture, region] = icons_[index];
  if (picture) return TextureRegion::of(*picture, Rect::between({0, 0}, picture->size()));
  const TextureRegion* found = region ? region->get(*assets_) : nullptr;
  return found != nullptr ? std::optional(*found) : std::nullopt;
}

}  // namespace text
}  // namespace butai

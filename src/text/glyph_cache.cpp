#include "text/glyph_cache.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "text/bitmap_glyph.hpp"

namespace butai {

const GlyphCache::Glyph& GlyphCache::glyph(const Font& font, const text::Glyph& placed, const text::GlyphStyle& style) {
  constexpr std::size_t kMostTexels = std::size_t{8} << 20U;
  constexpr std::size_t kMostGlyphs = 50'000;

  const void* source = placed.bitmap != nullptr ? static_cast<const void*>(placed.bitmap) : placed.face;
  const std::tuple key(reinterpret_cast<std::uintptr_t>(source), placed.id, style);
  if (const auto found = glyphs_.find(key); found != glyphs_.end()) return found->second;
  if (texels_ > kMostTexels || glyphs_.size() > kMostGlyphs) {
    glyphs_.clear();
    fonts_.clear();
    texels_ = 0;
  }
  if (std::ranges::find(fonts_, font) == fonts_.end()) fonts_.push_back(font);
  return glyphs_[key] = pack(placed.bitmap != nullptr ? text::drawBitmapGlyph(*placed.bitmap, placed.id, style)
                                                      : placed.face->draw(placed.id, style));
}

GlyphCache::Glyph GlyphCache::pack(text::GlyphPicture picture) {
  if (picture.image.empty()) return {};
  const IVec2 pixels = picture.image.size();
  std::optional<IVec2> place;
  while (!(place = packer_.place(pixels, (pixels.y / 4) + 4))) startPage(pixels);
  const Vec2 corner(*place), size(pixels);
  page_.write(corner, std::move(picture.image));
  const Vec2 whole(page_.size());
  return {page_, Rect::between(corner / whole, (corner + size) / whole),
          Rect::between(picture.corner, picture.corner + pixels), picture.colored};
}

void GlyphCache::startPage(IVec2 leastSize) {
  const int side = page_ ? 1024 : 512;  // Most stages never fill the small one.
  Image blank = Image::filled({std::max(side, leastSize.x), std::max(side, leastSize.y)});
  texels_ += blank.pixels.size();
  packer_ = ShelfPacker(blank.size());
  page_ = Texture(std::move(blank), {.premultiplied = true});
}

void GlyphCache::reportMissing(char32_t character) {
  if (!missing_.insert(character).second) return;
  if (character == 0xFFFD) {
    scene_->warn({.code = ErrorCode::InvalidArgument,
                  .cause = "a text is not UTF-8",
                  .remedy = "save the source as UTF-8, and give MSVC /utf-8"});
    return;
  }
  scene_->warn({.code = ErrorCode::NotFound,
                .cause = fmt::format("no font has the character U+{:04X}", static_cast<unsigned>(character)),
                .remedy = "ship a font that has it, and name it in TextOptions::font"});
}

}  // namespace butai

#pragma once

#include <map>
#include <set>
#include <tuple>

#include "butai/core/internal/shelf_packer.hpp"
#include "butai/scene/scene.hpp"
#include "butai/text/font.hpp"
#include "text/shaper.hpp"

namespace butai {

/// The glyphs that a scene has drawn, packed into textures. When it is full it starts afresh; a text keeps the
/// textures that it uses, so nothing on the screen is disturbed.
class GlyphCache final : public System {
 public:
  struct Glyph {
    Texture page;  ///< None for a blank glyph.
    Rect uv;
    Rect area;  ///< In pixels from the pen.
    bool colored = false;
  };

  explicit GlyphCache(Scene& scene) : scene_(&scene) {}

  /// The result lasts until the next call. `font` is what keeps the face alive.
  const Glyph& glyph(const Font& font, const text::Glyph& placed, const text::GlyphStyle& style);

  /// Warns, once for each character.
  void reportMissing(char32_t character);

 private:
  Glyph pack(text::GlyphPicture picture);
  void startPage(IVec2 leastSize);

  Scene* scene_;
  std::map<std::tuple<std::uintptr_t, std::uint32_t, text::GlyphStyle>, Glyph> glyphs_;
  std::vector<Font> fonts_;  ///< So that no new face takes the address of one in `glyphs_`.
  std::set<char32_t> missing_;

  Texture page_;
  ShelfPacker packer_;
  std::size_t texels_ = 0;
};

}  // namespace butai

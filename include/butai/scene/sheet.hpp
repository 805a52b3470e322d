#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "butai/assets/assets.hpp"
#include "butai/gfx/renderer.hpp"
#include "butai/sheets/sprite_sheet.hpp"

namespace butai {

class Canvas;

/// Widths at the four sides of a rectangle.
struct Insets {
  float left = 0, top = 0, right = 0, bottom = 0;
};

/// How a picture fills an area.
struct PictureStyle {
  Color tint = {};
  Blend blend = Blend::Normal;
  Insets border = {};     ///< What keeps its size at each side, as in a nine-slice frame.
  Rect part{0, 0, 1, 1};  ///< The share of the picture, and of the area, that is drawn.
};

/// A picture that lies on a texture, perhaps turned and with its blank edges trimmed. It is drawn as it was before.
struct TextureRegion {
  Texture texture = {};
  Vec2 size{0, 0};   ///< Before trimming, in pixels.
  Rect stored = {};  ///< The part of `size` that is on the texture.
  Affine toUv = {};  ///< From the picture's pixels to texture coordinates.
  std::optional<Vec2> pivot = {};
  std::optional<Insets> border = {};
  /// Triangles in the picture's pixels, if it was packed as a polygon. Each frame of a clip that shows it shares them.
  std::shared_ptr<const std::vector<gfx::Vertex>> polygon = {};
  bool touchesOthers = false;  ///< Whether the filter must be kept from the pixels around it.

  /// An upright rectangle of a texture, in its pixels.
  [[nodiscard]] static TextureRegion of(const Texture& texture, const Rect& source);

  /// Stretches it over an area. A negative side of the area flips it.
  void draw(Canvas& canvas, const Rect& area, const PictureStyle& style = {}) const;
  /// How opaque that would make a point, with these borders and no tint.
  [[nodiscard]] float alphaAt(Vec2 point, const Rect& area, const Insets& borders = {}) const;
  /// `border`, or else a third on each side.
  [[nodiscard]] Insets borderOrThirds() const;
};

/// A sprite sheet or an atlas, with its pictures.
struct TexturedAtlas {
  SpriteSheet atlas = {};
  std::vector<Texture> pages = {};          ///< One for each of `SpriteSheet::pages`.
  std::vector<TextureRegion> regions = {};  ///< One for each of `SpriteSheet::regions`.

  /// From an image for each page. A region whose page is not among them is blank.
  [[nodiscard]] static TexturedAtlas from(SpriteSheet sheet, std::vector<Image> images);
};

/// Loads any file that `SpriteSheet::load` reads, and its pages.
template <>
struct AssetLoader<TexturedAtlas> {
  static Result<TexturedAtlas> load(Loading& loading);
};

/// A region of a sheet or an atlas, by name: `SheetRegion{"ui.json", "coin"}`.
struct SheetRegion {
  AssetArg<TexturedAtlas> sheet;
  std::string name;
};

/// Finds a named region again after each reload of its sheet.
class RegionHandle {
 public:
  /// An unknown name is a warning.
  RegionHandle(Assets& assets, const SheetRegion& region);

  /// Null while the sheet or the name is missing. It lasts until the sheet is reloaded.
  [[nodiscard]] const TextureRegion* get() const;
  /// The same. It warns if a reload has taken the name away.
  [[nodiscard]] const TextureRegion* get(const Assets& assets) const;

  [[nodiscard]] const Asset<TexturedAtlas>& sheet() const { return sheet_; }
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  Asset<TexturedAtlas> sheet_;
  std::string name_;
  mutable const TextureRegion* found_ = nullptr;
  mutable std::uint32_t foundVersion_ = 0;
  mutable std::uint32_t warnedVersion_ = 0;
};

/// The point of a picture that lies at its node's position: (0, 0) is the top left, and (1, 1) the bottom right.
class PictureAnchor : public Vec2 {
 public:
  PictureAnchor(Vec2 point = {0, 0}) : Vec2(point) {}
  template <class X, class Y>
  PictureAnchor(X across, Y down) : Vec2(across, down) {}

  /// The pivot that a sheet gives the picture, or else its middle.
  [[nodiscard]] static PictureAnchor pivot() {
    PictureAnchor middle(0.5F, 0.5F);
    middle.givesWay_ = true;
    return middle;
  }

  /// The point for a picture with this pivot.
  [[nodiscard]] Vec2 on(const std::optional<Vec2>& pivot) const {
    return givesWay_ && pivot && x == 0.5F && y == 0.5F ? *pivot : Vec2(x, y);
  }

 private:
  bool givesWay_ = false;
};

}  // namespace butai

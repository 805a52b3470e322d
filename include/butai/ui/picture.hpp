#pragma once

#include <optional>

#include "butai/scene/sprite.hpp"
#include "butai/tiled/layout.hpp"

namespace butai::ui {

using butai::PictureStyle;

/// An image, a part of one or a region of a sheet, as a widget shows it. Nothing from around it leaks in at any scale.
class Picture {
 public:
  /// No picture, which draws nothing.
  Picture() = default;
  /// An empty `source` is the whole image.
  Picture(Assets& assets, const tiled::Picture& picture);
  explicit Picture(Asset<Texture> texture, const Rect& source = {});
  /// An unknown name is a warning.
  Picture(Assets& assets, const SheetRegion& region);

  /// What a layout's properties name: the picture `file`, or if that is a sheet, its region.
  [[nodiscard]] static Picture named(Assets& assets, std::string_view file, std::string_view region);

  /// Whether there is something to draw.
  explicit operator bool() const { return texture_ || shownRegion() != nullptr; }
  /// In the image's pixels. A region of a sheet begins at (0, 0), and has its untrimmed size.
  [[nodiscard]] Rect source() const;
  /// The nine-slice border that a sheet gives it.
  [[nodiscard]] std::optional<Insets> border() const;

  /// Stretches it over an area of the canvas.
  void draw(Canvas& canvas, const Rect& area, const PictureStyle& style = {}) const;
  /// How opaque that would make a point of the area, with these borders and no tint.
  [[nodiscard]] float alphaAt(Vec2 point, const Rect& area, const Insets& border = {}) const;

 private:
  [[nodiscard]] const TextureRegion* shownRegion() const { return region_ ? region_->get() : nullptr; }

  std::optional<RegionHandle> region_;
  Asset<Texture> texture_;
  Rect source_;
  bool flipX_ = false;
  bool flipY_ = false;
};

}  // namespace butai::ui

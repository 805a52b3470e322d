#pragma once

#include <optional>

#include "butai/scene/sprite.hpp"
#include "butai/tiled/layout.hpp"

namespace butai::ui {

/// How a Picture fills its area.
struct PictureStyle {
  Color tint = {};
  Blend blend = Blend::Normal;
  Insets border = {};     ///< What keeps its size at each side, as in a nine-slice frame.
  Rect part{0, 0, 1, 1};  ///< The share of the picture, and of the area, that is drawn.
};

/// An image or a part of one, as a widget shows it. Nothing from around the part leaks in at any scale.
class Picture {
 public:
  /// No picture, which draws nothing.
  Picture() = default;
  /// An empty `source` is the whole image.
  Picture(Assets& assets, const tiled::Picture& picture);
  explicit Picture(Asset<Texture> texture, const Rect& source = {});

  /// Whether there is something to draw.
  explicit operator bool() const { return static_cast<bool>(texture_); }
  /// In the image's pixels.
  [[nodiscard]] Rect source() const;

  /// Stretches it over an area of the canvas.
  void draw(Canvas& canvas, const Rect& area, const PictureStyle& style = {}) const;
  /// How opaque that would make a point of the area, with these borders and no tint.
  [[nodiscard]] float alphaAt(Vec2 point, const Rect& area, const Insets& border = {}) const;

 private:
  Asset<Texture> texture_;
  Rect source_;
  bool flipX_ = false;
  bool flipY_ = false;
};

}  // namespace butai::ui

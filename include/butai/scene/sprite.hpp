#pragma once

#include <optional>

#include "butai/scene/node.hpp"

namespace butai {

/// What a Sprite shows of its picture, and how.
struct SpriteOptions {
  std::optional<Rect> region = {};  ///< The part of the picture to show, in its pixels. None is all of it.
  std::optional<Vec2> size = {};    ///< None is the region's size.
  Vec2 anchor{0.5F, 0.5F};  ///< The point at the node's position: (0, 0) is the top left, (1, 1) the bottom right.
  Blend blend = Blend::Normal;
};

/// A picture, or a part of one. It draws nothing while its file is missing.
class Sprite : public Node {
 public:
  using Options = SpriteOptions;

  /// A picture from a file, or one made in code.
  Sprite(Scene& scene, const AssetArg<Texture>& texture, const Options& options = {});

  /// The picture, and each of the options.
  [[nodiscard]] const Asset<Texture>& texture() const { return texture_; }
  void setTexture(const AssetArg<Texture>& texture);
  [[nodiscard]] Rect region() const;
  void setRegion(std::optional<Rect> region) { options_.region = region; }
  [[nodiscard]] Vec2 size() const { return options_.size ? *options_.size : region().size(); }
  void setSize(std::optional<Vec2> size) { options_.size = size; }
  [[nodiscard]] Vec2 anchor() const { return options_.anchor; }
  void setAnchor(Vec2 anchor) { options_.anchor = anchor; }
  [[nodiscard]] Blend blend() const { return options_.blend; }
  void setBlend(Blend blend) { options_.blend = blend; }

  [[nodiscard]] Rect localBounds() const override;

 protected:
  void draw(Canvas& canvas) override;

 private:
  Asset<Texture> texture_;
  Options options_;
};

/// Widths at the four sides of a rectangle.
struct Insets {
  float left = 0, top = 0, right = 0, bottom = 0;
};

/// As SpriteOptions, with a border.
struct NineSliceOptions {
  std::optional<Vec2> size = {};      ///< None is the region's size.
  std::optional<Insets> border = {};  ///< What keeps its size, in the picture's pixels. None is a third on each side.
  std::optional<Rect> region = {};
  Vec2 anchor{0.5F, 0.5F};
  Blend blend = Blend::Normal;
};

/// A frame: a sprite whose corners keep their size while its edges and middle stretch.
class NineSlice : public Sprite {
 public:
  using Options = NineSliceOptions;

  /// A frame from a picture, or from a region of one.
  NineSlice(Scene& scene, const AssetArg<Texture>& texture, const Options& options = {});

  /// What keeps its size, in the picture's pixels.
  [[nodiscard]] Insets border() const;
  void setBorder(std::optional<Insets> border) { border_ = border; }

 protected:
  void draw(Canvas& canvas) override;

 private:
  std::optional<Insets> border_;
};

}  // namespace butai

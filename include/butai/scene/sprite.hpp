#pragma once

#include <memory>
#include <optional>

#include "butai/core/option_values.hpp"
#include "butai/scene/node.hpp"
#include "butai/scene/sheet.hpp"

namespace butai {

/// What a Sprite shows of its picture, and how.
struct SpriteOptions {
  OptionalNumbers<Rect> region = {};  ///< The part of the picture to show, in its pixels. None is all of it.
  OptionalNumbers<Vec2> size = {};    ///< None is the region's size.
  /// The point at the node's position: (0, 0) is the top left. By default, a sheet's pivot or else the middle.
  PictureAnchor anchor = PictureAnchor::pivot();
  Blend blend = Blend::Normal;
};

/// A picture, a part of one, or a region of a sheet. It draws nothing while its file is missing.
class Sprite : public Node {
 public:
  using Options = SpriteOptions;

  /// A picture from a file, or one made in code.
  Sprite(Scene& scene, const AssetArg<Texture>& texture, const Options& options = {});
  /// A region of a sheet or an atlas, as it was before it was turned and trimmed. `Options::region` is ignored.
  Sprite(Scene& scene, const SheetRegion& region, const Options& options = {});

  /// Shows a region in place of the picture. A name alone is of the present sheet. An unknown one is a warning, and
  /// nothing is drawn until a reload brings it.
  void setSheetRegion(const AssetArg<TexturedAtlas>& sheet, std::string_view name);
  void setSheetRegion(std::string_view name);
  /// Null while it shows a picture.
  [[nodiscard]] const RegionHandle* sheetRegion() const { return sheetRegion_.get(); }

  /// The picture, which is empty while a sheet is shown, and each of the options.
  [[nodiscard]] const Asset<Texture>& texture() const { return texture_; }
  void setTexture(const AssetArg<Texture>& texture);
  [[nodiscard]] Rect region() const;
  void setRegion(OptionalNumbers<Rect> region) { options_.region = region; }
  [[nodiscard]] Vec2 size() const { return options_.size ? *options_.size : region().size(); }
  void setSize(OptionalNumbers<Vec2> size) { options_.size = size; }
  [[nodiscard]] Vec2 anchor() const;
  void setAnchor(Vec2 anchor) { options_.anchor = anchor; }
  [[nodiscard]] Blend blend() const { return options_.blend; }
  void setBlend(Blend blend) { options_.blend = blend; }

  [[nodiscard]] Rect localBounds() const override;

 protected:
  void draw(Canvas& canvas) override;

 private:
  Asset<Texture> texture_;
  std::unique_ptr<RegionHandle> sheetRegion_;
  Options options_;
};

/// As SpriteOptions, with a border.
struct NineSliceOptions {
  OptionalNumbers<Vec2> size = {};  ///< None is the region's size.
  /// What keeps its size, in the picture's pixels. None is what a sheet says, or else a third on each side.
  OptionalNumbers<Insets> border = {};
  OptionalNumbers<Rect> region = {};
  PictureAnchor anchor = PictureAnchor::pivot();
  Blend blend = Blend::Normal;
};

/// A frame: a sprite whose corners keep their size while its edges and middle stretch.
class NineSlice : public Sprite {
 public:
  using Options = NineSliceOptions;

  /// A frame from a picture, or from a region of one.
  NineSlice(Scene& scene, const AssetArg<Texture>& texture, const Options& options = {});
  NineSlice(Scene& scene, const SheetRegion& region, const Options& options = {});

  /// What keeps its size, in the picture's pixels.
  [[nodiscard]] Insets border() const;
  void setBorder(OptionalNumbers<Insets> border) { border_ = border; }

 protected:
  void draw(Canvas& canvas) override;

 private:
  std::optional<Insets> border_;
};

}  // namespace butai

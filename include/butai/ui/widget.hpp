#pragma once

#include "butai/scene/node.hpp"
#include "butai/tiled/layout.hpp"
#include "butai/ui/picture.hpp"

/// Screens that are laid out in Tiled, and their widgets.
namespace butai::ui {

class Screen;

/// An object of a layout. Its position is the top left corner of its box. By itself it draws nothing, and marks an area
/// that can be clicked, measured or filled with nodes.
///
/// For a kind of your own, derive from it with the same constructor, and add it to `WidgetKinds`.
class Widget : public Node {
 public:
  /// Placed and sized as the data says.
  Widget(Scene& scene, tiled::WidgetData data);

  /// What the layout says of it, whatever the game has changed since.
  [[nodiscard]] const tiled::WidgetData& data() const { return data_; }
  [[nodiscard]] const tiled::Properties& properties() const { return data_.properties; }
  /// The screen that it is in, or null.
  [[nodiscard]] Screen* screen() const;

  /// Of its box.
  [[nodiscard]] Vec2 size() const { return size_; }
  void setSize(Vec2 size);
  /// The object's tile, or the file in its property "image", or the "region" of that sheet.
  [[nodiscard]] const Picture& picture() const { return picture_; }
  void setPicture(Picture picture) { picture_ = std::move(picture); }
  void setPicture(const AssetArg<Texture>& texture);
  void setPicture(const SheetRegion& region);

  /// Whether the keyboard and gamepad can move the focus to it.
  [[nodiscard]] virtual bool focusable() const { return false; }
  [[nodiscard]] bool focused() const { return focused_; }

  [[nodiscard]] Rect localBounds() const override { return Rect::between({0, 0}, size_); }
  /// Follows the object's shape.
  [[nodiscard]] bool contains(Vec2 point) const override;

 protected:
  /// Called when a live reload has changed `data`. Apply only what differs, so that the game's own changes stay.
  virtual void changed(const tiled::WidgetData& /*before*/) {}
  /// Called when `size` has changed.
  virtual void resized() {}
  /// Called for an arrow while it has the focus, with a step such as (-1, 0). True keeps the focus here.
  virtual bool navigate(IVec2 /*direction*/) { return false; }
  /// Called when the confirming key or button is released while it has the focus.
  virtual void activate() {}
  /// Whether that key or button is down.
  [[nodiscard]] bool confirming() const { return confirming_; }

 private:
  friend class Focus;
  friend class Screen;

  void takePicture();
  void takeData(const tiled::WidgetData& data);
  void takePlace(const Rect& box);

  tiled::WidgetData data_;
  Rect place_;  ///< Where the layout and the anchors last put it.
  Vec2 size_;
  Picture picture_;
  bool focused_ = false;
  bool confirming_ = false;
};

/// The kind for objects that only mark a place.
using Area = Widget;

}  // namespace butai::ui

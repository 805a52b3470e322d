#pragma once

#include "butai/scene/node.hpp"
#include "butai/tiled/layout.hpp"
#include "butai/ui/picture.hpp"

/// For what a generated class does once for each widget. Inlined hundreds of times, it would take long to compile.
#ifdef _MSC_VER
#define BUTAI_NOT_INLINED __declspec(noinline)
#else
#define BUTAI_NOT_INLINED __attribute__((noinline))
#endif

namespace butai {
enum class MenuSound : std::uint8_t;
}

/// Screens that are laid out in Tiled, and their widgets.
namespace butai::ui {

class Screen;

/// What the keyboard and gamepad do on a screen. `FocusControls` has the controls of each.
enum class MenuControl : std::uint8_t {
  Up,
  Down,
  Left,
  Right,
  Next,
  Confirm,
  Cancel,
  PageUp,
  PageDown,
  PreviousTab,
  NextTab,
};

/// An object of a layout. Its position is the top left corner of its box. By itself it draws nothing, and marks an area
/// that can be clicked, measured or filled with nodes.
///
/// For a kind of your own, derive from it with the same constructor, and add it to `WidgetKinds`.
class Widget : public Node {
 public:
  /// Placed and sized as the data says.
  Widget(Scene& scene, tiled::WidgetData data);
  ~Widget() override;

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
  void setPicture(Picture picture);
  void setPicture(const AssetArg<Texture>& texture);
  void setPicture(const SheetRegion& region);

  /// A disabled widget takes no click and no focus. A kind that takes neither ignores it.
  [[nodiscard]] bool enabled() const { return enabled_; }
  void setEnabled(bool enabled);

  /// Whether the keyboard and gamepad can move the focus to it.
  [[nodiscard]] virtual bool focusable() const { return false; }
  [[nodiscard]] bool focused() const { return focused_; }
  /// Adds a handler that is called with true when it gains the focus, and with false when it loses it.
  void onFocus(std::function<void(bool focused)> handler);

  [[nodiscard]] Rect localBounds() const override { return Rect::between({0, 0}, size_); }
  /// Follows the object's shape.
  [[nodiscard]] bool contains(Vec2 point) const override;

 protected:
  /// Called when a live reload has changed `data`. Apply only what differs, so that the game's own changes stay.
  virtual void changed(const tiled::WidgetData& /*before*/) {}
  /// Called when `size` has changed.
  virtual void resized() {}
  /// Called when `enabled` has changed, and when `focused` has.
  virtual void enabledChanged() {}
  virtual void focusChanged() {}
  void removed() override;

  /// Called for an arrow while it has the focus, with a step such as (-1, 0). True keeps the focus here.
  virtual bool navigate(IVec2 /*direction*/) { return false; }
  /// Called when the confirming key or button is released while it has the focus.
  virtual void activate() {}
  /// Whether that key or button is down.
  [[nodiscard]] bool confirming() const { return confirming_; }
  /// Called for the cancelling key or button while it or a descendant has the focus. True keeps the press from the
  /// screen.
  virtual bool takeCancel() { return false; }
  /// While this is true of the widget with the focus or of an ancestor, the player cannot move the focus out of it,
  /// and the screen takes its controls before the game sees them.
  [[nodiscard]] virtual bool holdsFocus() const { return false; }

  /// Whether the keyboard and gamepad act on its screen in this frame.
  [[nodiscard]] bool screenListens() const;
  /// Whether one of its screen's controls went down in this frame, or is down. Both are false unless that listens.
  [[nodiscard]] bool menuPressed(MenuControl control) const;
  [[nodiscard]] bool menuHeld(MenuControl control) const;
  /// Hides that press from the game and from other screens.
  void consumeMenuPress(MenuControl control) const;
  /// Plays one of `Audio::setMenuSounds`.
  void playMenuSound(MenuSound sound) const;

  /// For a constructor. The widget then follows its property "enabled", consumes the presses on it, takes the focus
  /// from a moving mouse, and knows the two states below.
  void makeInteractive();
  /// Whether a pointer is over it, and whether one that went down on it is still down.
  [[nodiscard]] bool pointerOver() const { return pointersOver_ > 0; }
  [[nodiscard]] bool pointerDown() const { return pointersDown_ > 0; }
  /// Whether to light it for the pointer. With a focus on the screen, only the widget that has it is lit.
  [[nodiscard]] bool lit() const;

 private:
  friend class Focus;
  friend class Row;
  friend class Screen;
  struct FocusHandlers;

  void takePicture();
  void takeData(const tiled::WidgetData& data);
  void takePlace(const Rect& box);
  void follow(const PointerEvent& event);
  void offerFocus(bool byHovering);
  void markFocus(bool focused);

  tiled::WidgetData data_;
  Rect place_;  ///< Where the layout and the anchors last put it.
  Vec2 size_;
  Picture picture_;
  std::unique_ptr<FocusHandlers> focusHandlers_;
  int pointersOver_ = 0;
  int pointersDown_ = 0;
  bool interactive_ = false;
  bool enabled_ = true;
  bool focused_ = false;
  bool confirming_ = false;
};

/// The kind for objects that only mark a place.
using Area = Widget;

}  // namespace butai::ui

#pragma once

#include "butai/ui/scroll_area.hpp"
#include "ui/scroll_axis.hpp"

namespace butai::ui {

/// A ScrollArea's bar for one axis. It is there only while that can scroll.
class ScrollBar : public Node {
 public:
  /// The area is its parent, and owns the axis. `along` is 0 for x and 1 for y.
  ScrollBar(Scene& scene, const ScrollArea& area, ScrollAxis& axis, int along);

  /// Reads the area's properties.
  void takeLook();
  /// Wider than it is drawn, for a finger.
  [[nodiscard]] Rect localBounds() const override;

 protected:
  [[nodiscard]] Node* claimDrag(Vec2 /*from*/, const PointerEvent& /*drag*/) override { return this; }
  void draw(Canvas& canvas) override;

 private:
  [[nodiscard]] Rect track() const;
  [[nodiscard]] Rect thumb() const;
  void follow(const PointerEvent& event);

  const ScrollArea* area_;
  ScrollAxis* axis_;
  int along_;
  float width_ = 0;
  Picture trackPicture_, thumbPicture_;
  float grip_ = 0;  ///< How far into the thumb it is held.
  bool hovered_ = false, held_ = false;
};

}  // namespace butai::ui

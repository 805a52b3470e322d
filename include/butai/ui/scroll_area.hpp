#pragma once

#include "butai/ui/widget.hpp"

namespace butai::ui {

class ScrollAxis;

/// A window on something larger. It scrolls by the wheel, by dragging, by its bars, and after the focus.
class ScrollArea : public Widget {
 public:
  /// A Screen fills it with the object in its property "content", and what lies on that.
  ScrollArea(Scene& scene, tiled::WidgetData data);
  ~ScrollArea() override;

  /// The node that scrolls, to add to.
  [[nodiscard]] const Ref<Node>& content() const;
  [[nodiscard]] Vec2 contentSize() const;
  void setContentSize(Vec2 size);
  /// Its box, less the padding.
  [[nodiscard]] Rect viewport() const;

  /// The point of the content at the viewport's top left corner, from (0, 0) to `scrollLimit`.
  [[nodiscard]] Vec2 scroll() const;
  [[nodiscard]] Vec2 scrollLimit() const;
  void setScroll(Vec2 scroll);
  /// The same in a short animation.
  void scrollTo(Vec2 scroll);
  /// Scrolls no further than it takes to show an area of the content.
  void reveal(const Rect& area);

  /// It takes the focus if it can scroll and holds nothing that would.
  [[nodiscard]] bool focusable() const override;

 protected:
  /// Called when `scroll` has changed. The default moves the content.
  virtual void scrolled();
  /// Called for the page controls while it or a descendant has the focus, with -1 or 1.
  virtual void turnPage(int pages);
  /// 0 is x and 1 is y.
  [[nodiscard]] ScrollAxis& axis(int index) const;
  /// Whether its frame has the mark of the focus.
  [[nodiscard]] virtual bool marksFocus() const { return focused(); }

  void changed(const tiled::WidgetData& before) override;
  void resized() override;
  bool navigate(IVec2 direction) override;
  [[nodiscard]] bool takesPointer() const override { return opacity() > 0 && enabled(); }
  [[nodiscard]] Node* claimDrag(Vec2 from, const PointerEvent& drag) override;
  void drawTree(Canvas& canvas) override;

 private:
  friend class Focus;

  void followDrag(const PointerEvent& event);
  bool followWheel(const WheelEvent& event);
  void followTime();
  void showScroll();

  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace butai::ui

#include "butai/ui/scroll_area.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "butai/scene/scene.hpp"
#include "ui/ancestors.hpp"
#include "ui/focus_search.hpp"
#include "ui/look.hpp"
#include "ui/scroll_axis.hpp"
#include "ui/scroll_bar.hpp"

namespace butai::ui {
namespace {

/// How far a notch of the wheel or an arrow scrolls. A small view goes by less, so that nothing is passed unseen.
double strideOf(const ScrollAxis& axis) { return std::min(64.0, axis.view() / 2); }

}  // namespace

struct ScrollArea::Impl {
  std::array<ScrollAxis, 2> axes;
  /// Takes the pointer behind the content. Were the area to take it, a caption would hide the button under it.
  Ref<Widget> backdrop;
  Ref<Node> window, content;
  std::array<Ref<ScrollBar>, 2> bars;
  std::array<double, 2> shown{};
  std::optional<int> draggingPointer;
  Vec2 draggedTo{0, 0};
};

ScrollArea::ScrollArea(Scene& scene, tiled::WidgetData data)
    : Widget(scene, std::move(data)), impl_(std::make_unique<Impl>()) {
  Impl& self = *impl_;
  self.backdrop = add<Widget>(tiled::WidgetData{});
  self.window = add();
  self.content = self.window->add();
  for (int i = 0; i < 2; ++i) self.bars[i] = add<ScrollBar>(*this, axis(i), i);
  for (const Ref<ScrollBar>& bar : self.bars) bar->takeLook();
  setEnabled(properties()["enabled"].flag(true));
  self.backdrop->onPointer([this](const PointerEvent& event) { followDrag(event); });
  onWheel([this](const WheelEvent& event) { return followWheel(event); });
  onUpdate([this](Seconds /*elapsed*/) { followTime(); });
  ScrollArea::resized();
}

ScrollArea::~ScrollArea() = default;

ScrollAxis& ScrollArea::axis(int index) const { return impl_->axes.at(static_cast<std::size_t>(index)); }
const Ref<Node>& ScrollArea::content() const { return impl_->content; }
Vec2 ScrollArea::contentSize() const { return {axis(0).content(), axis(1).content()}; }
Vec2 ScrollArea::scroll() const { return {axis(0).offset(), axis(1).offset()}; }
Vec2 ScrollArea::scrollLimit() const { return {axis(0).limit(), axis(1).limit()}; }
bool ScrollArea::focusable() const { return enabled() && scrollLimit() != Vec2(0) && !holdsFocusable(*content()); }

Rect ScrollArea::viewport() const {
  constexpr float kUsualPadding = 12;
  return inset(localBounds(), std::max(properties()["padding"].number(kUsualPadding), 0.0F));
}

void ScrollArea::setContentSize(Vec2 size) {
  for (int i = 0; i < 2; ++i) axis(i).setLengths(axis(i).view(), size[i]);
  showScroll();
}

void ScrollArea::setScroll(Vec2 scroll) {
  for (int i = 0; i < 2; ++i) axis(i).jumpTo(scroll[i]);
  showScroll();
}

void ScrollArea::scrollTo(Vec2 scroll) {
  for (int i = 0; i < 2; ++i) axis(i).animateTo(scroll[i]);
}

void ScrollArea::reveal(const Rect& area) {
  for (int i = 0; i < 2; ++i) axis(i).reveal(area.low()[i], area.size()[i]);
}

void ScrollArea::changed(const tiled::WidgetData& before) {
  if (properties()["enabled"] != before.properties["enabled"]) setEnabled(properties()["enabled"].flag(true));
  for (const Ref<ScrollBar>& bar : impl_->bars) bar->takeLook();
  ScrollArea::resized();
}

void ScrollArea::resized() {
  const Rect view = viewport();
  impl_->backdrop->setSize(size());
  impl_->window->setPosition(view.low());
  // The mark of the focus reaches into the padding.
  impl_->window->setClipRect(inset({0, 0, view.width, view.height}, -std::min(view.x, kFocusWidth)));
  for (int i = 0; i < 2; ++i) axis(i).setLengths(view.size()[i], axis(i).content());
}

void ScrollArea::showScroll() {
  const std::array now = {axis(0).offset(), axis(1).offset()};
  if (std::exchange(impl_->shown, now) != now) scrolled();
}

// On whole units, where text is sharp.
void ScrollArea::scrolled() { content()->setPosition(-glm::round(scroll())); }

bool ScrollArea::navigate(IVec2 direction) {
  const int along = direction.x != 0 ? 0 : 1;
  if (!axis(along).canMove(direction[along])) return false;
  axis(along).animateTo(axis(along).target() + (direction[along] * strideOf(axis(along))));
  return true;
}

void ScrollArea::turnPage(int pages) {
  constexpr double kShareOfView = 0.9;
  ScrollAxis& moved = axis(axis(1).limit() > 0 ? 1 : 0);
  moved.animateTo(moved.target() + (pages * kShareOfView * moved.view()));
}

bool ScrollArea::followWheel(const WheelEvent& event) {
  Vec2 notches(event.amount.x, -event.amount.y);
  if (!(axis(1).limit() > 0) || scene().input().modifiers().shift) notches = {notches.x + notches.y, 0};
  bool moves = false;
  for (int i = 0; i < 2; ++i) {
    if (!axis(i).canMove(notches[i])) continue;
    axis(i).animateTo(axis(i).target() + (notches[i] * strideOf(axis(i))));
    moves = true;
  }
  // At its end, an area around it goes on. With none, the turn is still not the game's.
  return moves || ancestorOf<ScrollArea>(*this) == nullptr;
}

Node* ScrollArea::claimDrag(Vec2 from, const PointerEvent& drag) {
  Impl& self = *impl_;
  if (self.draggingPointer || !isDrag(from, drag.position)) return nullptr;
  const Vec2 moved = glm::abs(screenToLocal(drag.position) - screenToLocal(from));
  if (!(axis(moved.x > moved.y ? 0 : 1).limit() > 0)) return nullptr;
  self.draggingPointer = drag.pointer;
  self.draggedTo = screenToLocal(from);
  for (ScrollAxis& each : self.axes) each.beginDrag();
  return self.backdrop.get();
}

void ScrollArea::followDrag(const PointerEvent& event) {
  Impl& self = *impl_;
  if (event.type == PointerEvent::Type::Down) scene().input().consumePointer(event.pointer);
  if (event.pointer != self.draggingPointer) return;
  if (event.type == PointerEvent::Type::Drag) {
    const Vec2 before = std::exchange(self.draggedTo, screenToLocal(event.position));
    for (int i = 0; i < 2; ++i) axis(i).jumpTo(axis(i).offset() + before[i] - self.draggedTo[i]);
    showScroll();
  } else if (event.type == PointerEvent::Type::Up) {
    self.draggingPointer.reset();
    for (ScrollAxis& each : self.axes) each.endDrag();
  }
}

void ScrollArea::followTime() {
  const bool isTouched = std::ranges::any_of(scene().input().pointerChanges(), [this](const PointerChange& change) {
    return change.type == PointerChange::Type::Down && contains(screenToLocal(change.position));
  });
  for (ScrollAxis& each : impl_->axes) {
    if (isTouched) each.stopCoasting();
    each.advance(scene().unscaledElapsed());
  }
  showScroll();
}

void ScrollArea::drawTree(Canvas& canvas) {
  if (!enabled()) canvas.tint = canvas.tint * kDisabledShade;
  drawPanel(canvas, *this, picture(), kPanelColor, {.border = frameBorder(*this)});
  if (marksFocus()) drawFocus(canvas, localBounds());
  Widget::drawTree(canvas);
}

}  // namespace butai::ui

#include "ui/scroll_bar.hpp"

#include <algorithm>

#include "butai/scene/scene.hpp"
#include "ui/look.hpp"

namespace butai::ui {

ScrollBar::ScrollBar(Scene& scene, const ScrollArea& area, ScrollAxis& axis, int along)
    : Node(scene), area_(&area), axis_(&axis), along_(along) {
  onPointer([this](const PointerEvent& event) { follow(event); });
}

void ScrollBar::takeLook() {
  constexpr float kUsualWidth = 6;
  width_ = area_->properties()["barWidth"].number(kUsualWidth);
  trackPicture_ = pictureOfPart(*area_, "bar");
  thumbPicture_ = pictureOfPart(*area_, "thumb");
}

Rect ScrollBar::track() const {
  constexpr float kGap = 3;
  if (!alive() || !(axis_->limit() > 0) || !(width_ > 0)) return {};
  // Beside the viewport, or with too little padding over it. It stops short of the corner, where the other bar may be.
  const float margin = std::max(area_->viewport().x, width_ + (2 * kGap));
  Vec2 low(margin);
  Vec2 high = area_->size() - margin;
  low[1 - along_] = high[1 - along_] + kGap;
  high[1 - along_] += kGap + width_;
  return Rect::between(low, high);
}

Rect ScrollBar::thumb() const {
  constexpr float kShortest = 24;
  const Rect whole = track();
  const float room = whole.size()[along_];
  const float length =
      std::max(room * static_cast<float>(axis_->view() / axis_->content()), std::min(kShortest, room / 2));
  Vec2 low = whole.low();
  Vec2 high = whole.high();
  low[along_] += (room - length) * static_cast<float>(axis_->offset() / axis_->limit());
  high[along_] = low[along_] + length;
  return Rect::between(low, high);
}

Rect ScrollBar::localBounds() const { return track().empty() ? Rect{} : inset(track(), -3); }

void ScrollBar::follow(const PointerEvent& event) {
  using Type = PointerEvent::Type;
  if (event.type == Type::Enter || event.type == Type::Leave) hovered_ = event.type == Type::Enter;
  if (event.type == Type::Down || event.type == Type::Up) held_ = event.type == Type::Down;
  if ((event.type != Type::Down && event.type != Type::Drag) || track().empty()) return;
  const float at = screenToLocal(event.position)[along_];
  const float length = thumb().size()[along_];
  if (event.type == Type::Down) {
    scene().input().consumePointer(event.pointer);
    grip_ = at - thumb().low()[along_];
    if (grip_ >= 0 && grip_ <= length) return axis_->jumpTo(axis_->offset());
    grip_ = length / 2;  // A press beside the thumb brings it there.
  }
  axis_->jumpTo(axis_->limit() * (at - grip_ - track().low()[along_]) / (track().size()[along_] - length));
}

void ScrollBar::draw(Canvas& canvas) {
  if (track().empty()) return;
  const auto drawPart = [&](const Picture& picture, const Rect& box, Color plain) {
    picture ? drawSliced(canvas, picture, box) : drawRounded(canvas, box, width_, plain);
  };
  if (trackPicture_ || !thumbPicture_) drawPart(trackPicture_, track(), kHoverWash);
  const Color color = area_->properties()["barColor"].color();
  drawPart(thumbPicture_, thumb(), color.withAlpha(color.a * (held_ || hovered_ ? 0.9F : 0.5F)));
}

}  // namespace butai::ui

#include "ui/scroll_axis.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

namespace butai::ui {
namespace {

// In each of these times, what is left of a distance or of an old speed falls to 1/e.
constexpr double kAnimationTime = 0.04;
constexpr double kCoastingTime = 0.3;
constexpr double kSpeedMemory = 0.04;
/// In units a second. A slower drag ends where it is let go.
constexpr double kLeastFling = 80;

}  // namespace

bool isDrag(Vec2 from, Vec2 to) {
  constexpr float kClickSlack = 8;
  return glm::distance(from, to) > kClickSlack;
}

double ScrollAxis::clamped(double offset) const { return offset > 0 ? std::min(offset, limit()) : 0; }

void ScrollAxis::setLengths(double view, double content) {
  view_ = view > 0 ? view : 0;
  content_ = content > 0 && std::isfinite(content) ? content : 0;
  offset_ = clamped(offset_);
  target_ = clamped(target_);
}

void ScrollAxis::jumpTo(double offset) {
  animateTo(offset);
  offset_ = target_;
}

void ScrollAxis::animateTo(double offset) {
  target_ = clamped(offset);
  coasting_ = false;
}

void ScrollAxis::reveal(double start, double length) {
  animateTo(std::min(start, std::max(target_, start + length - view_)));
}

void ScrollAxis::beginDrag() {
  jumpTo(offset_);
  dragged_ = true;
  speed_ = 0;
  offsetAtLastFrame_ = offset_;
}

void ScrollAxis::endDrag() {
  if (dragged_ && std::abs(speed_) > kLeastFling) {
    animateTo(offset_ + (speed_ * kCoastingTime));
    coasting_ = true;
  }
  dragged_ = false;
}

void ScrollAxis::stopCoasting() {
  if (coasting_) jumpTo(offset_);
}

void ScrollAxis::advance(double seconds) {
  if (!(seconds > 0)) return;
  if (dragged_) {
    speed_ = std::lerp((offset_ - offsetAtLastFrame_) / seconds, speed_, std::exp(-seconds / kSpeedMemory));
    offsetAtLastFrame_ = offset_;
  }
  offset_ = target_ + ((offset_ - target_) * std::exp(-seconds / (coasting_ ? kCoastingTime : kAnimationTime)));
  if (std::abs(offset_ - target_) < 0.25) jumpTo(target_);
}

}  // namespace butai::ui

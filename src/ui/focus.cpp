#include "ui/focus.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include <glm/geometric.hpp>

namespace butai::ui {
namespace {

constexpr double kFirstRepeat = 0.4;
constexpr double kNextRepeat = 0.1;

bool anyPressed(const Input& input, const std::vector<Control>& controls) {
  return std::ranges::any_of(controls, [&](Control control) { return input.pressed(control); });
}

bool anyHeld(const Input& input, const std::vector<Control>& controls) {
  return std::ranges::any_of(controls, [&](Control control) { return input.held(control); });
}

bool isShown(const Node* node) {
  while (node != nullptr && node->visible()) node = node->parent();
  return node == nullptr;
}

void gatherFocusable(const Node& parent, std::vector<Ref<Widget>>& found) {
  parent.forEachChild([&](Node& child) {
    if (!child.visible() || !(child.opacity() > 0) || dynamic_cast<Screen*>(&child) != nullptr) return;
    if (auto* widget = dynamic_cast<Widget*>(&child); widget != nullptr && widget->focusable()) {
      found.emplace_back(*widget);
    }
    gatherFocusable(child, found);
  });
}

Vec2 middleIn(const Screen& screen, const Widget& widget) {
  return screen.worldTransform().flat().inverse() * widget.worldBounds().center();
}

/// How far a box is in a direction, where a step aside counts much more than one ahead. Infinite if it is not that way.
float distanceToward(const Rect& from, const Rect& to, IVec2 direction) {
  constexpr float kCostOfAside = 4;
  const int aside = direction.x != 0 ? 1 : 0;
  const Vec2 offset = to.center() - from.center();
  const float ahead = glm::dot(offset, Vec2(direction));
  if (ahead < std::max(1.0F, std::min(from.size()[1 - aside], to.size()[1 - aside]) / 2)) {
    return std::numeric_limits<float>::infinity();
  }
  const float gap = std::max({to.low()[aside] - from.high()[aside], from.low()[aside] - to.high()[aside], 0.0F});
  return ahead + (kCostOfAside * gap) + (std::abs(offset[aside]) / 100);
}

}  // namespace

void FocusSystem::beginFrame() {
  std::erase_if(all_, [](const std::weak_ptr<Focus>& focus) { return focus.expired(); });
  for (const std::weak_ptr<Focus>& focus : all_) focus.lock()->beginFrame();
}

void Focus::set(const Ref<Widget>& widget) {
  if (widget && !widget->focusable()) return;
  place_ = widget ? std::optional(middleIn(*screen_, *widget)) : std::nullopt;
  if (widget == widget_) return;
  if (widget_) widget_->focused_ = widget_->confirming_ = false;
  widget_ = widget;
  if (widget_) widget_->focused_ = true;
  movedSinceStart_ = true;
}

void Focus::setNear(const Ref<Widget>& widget) {
  set({});
  set(widget);
  if (widget) place_ = middleIn(*screen_, *widget);
}

bool Focus::listens() const { return screen_->navigation() && screen_->shownOpacity() > 0; }

void Focus::forgetPresses() {
  if (widget_) widget_->confirming_ = false;
  heldDirection_ = {0, 0};
}

void Focus::beginFrame() {
  // A press does not outlast an overlay, which may have closed at another press.
  if (screen_->scene().missedFrames()) forgetPresses();
  listenedAtStart_ = listens();
  moveToNearestIfLost();
  movedSinceStart_ = false;
}

bool Focus::canKeep() const { return widget_ && widget_->focusable() && isShown(widget_.get()); }

void Focus::moveToNearestIfLost() {
  if (!place_ || !screen_->alive() || !isShown(screen_)) return;
  if (widget_) place_ = middleIn(*screen_, *widget_);
  if (canKeep()) return;
  const Vec2 place = *place_;
  set({});
  place_ = place;
  const std::vector<Ref<Widget>> all = candidates();
  // Of two that are as near, the later in reading order: a menu goes on downward.
  const auto nearest = std::min_element(all.rbegin(), all.rend(), [&](const Ref<Widget>& a, const Ref<Widget>& b) {
    return glm::distance(middleIn(*screen_, *a), place) < glm::distance(middleIn(*screen_, *b), place);
  });
  if (nearest != all.rend()) set(*nearest);
}

void Focus::update() {
  if (widget_ != Ref<Widget>() && !canKeep()) moveToNearestIfLost();  // It was lost since the frame began.
  if (!listenedAtStart_ || !listens()) return forgetPresses();
  const Input& input = screen_->scene().input();
  // The game may have moved the focus because of this very press.
  const bool takesPress = !movedSinceStart_;
  followArrows(input, screen_->scene().unscaledElapsed());
  if (anyPressed(input, controls_.next)) cycle(input.held(Key::LeftShift) || input.held(Key::RightShift));
  followConfirm(input, takesPress);
}

void Focus::followArrows(const Input& input, Seconds elapsed) {
  const std::array<std::pair<const std::vector<Control>*, IVec2>, 4> arrows = {
      {{&controls_.up, {0, -1}}, {&controls_.down, {0, 1}}, {&controls_.left, {-1, 0}}, {&controls_.right, {1, 0}}}};
  untilRepeat_ -= elapsed;
  for (const auto& [controls, direction] : arrows) {
    const bool pressed = anyPressed(input, *controls);
    if (!pressed && heldDirection_ != direction) continue;
    if (!pressed && !anyHeld(input, *controls)) {
      heldDirection_ = {0, 0};
    } else if (pressed || untilRepeat_ <= 0) {
      heldDirection_ = direction;
      untilRepeat_ = pressed ? kFirstRepeat : kNextRepeat;
      move(direction);
    }
  }
}

void Focus::followConfirm(const Input& input, bool takesPress) {
  if (!widget_) return;
  if (takesPress && widget_->opacity() > 0 && anyPressed(input, controls_.confirm)) widget_->confirming_ = true;
  if (!widget_->confirming_ || anyHeld(input, controls_.confirm)) return;
  widget_->confirming_ = false;
  widget()->activate();
  moveToNearestIfLost();
}

/// In reading order.
std::vector<Ref<Widget>> Focus::candidates() const {
  std::vector<Ref<Widget>> found;
  gatherFocusable(*screen_, found);
  std::ranges::stable_sort(found, {}, [](const Ref<Widget>& each) {
    const Rect box = each->worldBounds();
    return std::pair(box.y, box.x);
  });
  return found;
}

void Focus::cycle(bool backward) {
  std::vector<Ref<Widget>> all = candidates();
  if (all.empty()) return;
  if (backward) std::ranges::reverse(all);
  const auto present = std::find(all.begin(), all.end(), widget_);
  set(present == all.end() || present + 1 == all.end() ? all.front() : present[1]);
}

void Focus::move(IVec2 direction) {
  const Ref<Widget> from = widget();
  if (!from) {
    cycle(false);
    return;
  }
  if (from->navigate(direction)) return;
  const char* property = direction.x < 0   ? "focusLeft"
                         : direction.x > 0 ? "focusRight"
                         : direction.y < 0 ? "focusUp"
                                           : "focusDown";
  const Ref<Widget> named = screen_->widget(from->properties()[property].integer());
  Ref<Widget> best = from;
  float least = std::numeric_limits<float>::infinity();
  for (const Ref<Widget>& each : candidates()) {
    const float distance = each == named ? -1 : distanceToward(from->worldBounds(), each->worldBounds(), direction);
    if (distance >= least) continue;
    least = distance;
    best = each;
  }
  set(best);
}

}  // namespace butai::ui

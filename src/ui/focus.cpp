#include "ui/focus.hpp"

#include <algorithm>
#include <limits>

#include <glm/geometric.hpp>

#include "butai/scene/audio.hpp"
#include "butai/ui/list.hpp"
#include "ui/ancestors.hpp"
#include "ui/focus_search.hpp"

namespace butai::ui {
namespace {

bool isShown(const Node* node) {
  while (node != nullptr && node->visible()) node = node->parent();
  return node == nullptr;
}

Vec2 middleIn(const Screen& screen, const Widget& widget) {
  return screen.worldTransform().flat().inverse() * widget.worldBounds().center();
}

void scrollIntoView(const Widget& widget) {
  const Widget* inner = &widget;
  for (auto* area = ancestorOf<ScrollArea>(widget); area != nullptr; area = ancestorOf<ScrollArea>(*area)) {
    area->reveal((area->content()->worldTransform().inverse() * inner->worldTransform()).flat() * inner->localBounds());
    inner = area;
  }
}

}  // namespace

// By index, since a handler may open a screen.
template <class Visit>
void FocusSystem::visitNewestFirst(const Visit& visit) const {
  for (std::size_t left = all_.size(); left > 0;) {
    const std::shared_ptr<Focus> focus = all_[--left].lock();
    if (focus && focus->screen_->alive()) visit(*focus);
  }
}

void FocusSystem::beginFrame() {
  std::erase_if(all_, [](const std::weak_ptr<Focus>& focus) { return focus.expired(); });
  for (const std::weak_ptr<Focus>& each : all_) {
    Focus& focus = *each.lock();
    focus.modalRank_ = !focus.isShownModal() ? 0 : focus.modalRank_ > 0 ? focus.modalRank_ : ++modalsShown_;
  }
  hasRead_ = false;
  visitNewestFirst([](Focus& focus) { focus.beginFrame(); });
  visitNewestFirst([](Focus& focus) {
    if (focus.modal || focus.holder() != nullptr) focus.readControls();
  });
}

void FocusSystem::readControls() {
  if (!std::exchange(hasRead_, true)) visitNewestFirst([](Focus& focus) { focus.readControls(); });
}

const Screen* FocusSystem::topModal() const {
  const Screen* top = nullptr;
  std::uint64_t highest = 0;
  visitNewestFirst([&](const Focus& focus) {
    const std::uint64_t rank = focus.modalRank_ > 0 ? focus.modalRank_ : modalsShown_ + 1;
    if (!focus.isShownModal() || rank <= highest) return;
    highest = rank;
    top = focus.screen_;
  });
  return top;
}

Focus::Focus(Screen& screen, const FocusControls& controls)
    : screen_(&screen), system_(&screen.scene().system<FocusSystem>()), controls_(screen.scene().input(), controls) {}

void Focus::give(const Ref<Widget>& widget) {
  place_ = widget ? std::optional(middleIn(*screen_, *widget)) : std::nullopt;
  if (widget == widget_) return;
  const Ref<Widget> before = std::exchange(widget_, widget);
  const Ref<Widget> after = widget_;
  movedSinceStart_ = true;
  // A handler may move the focus on, and has then told of that.
  if (before != Ref<Widget>()) before->markFocus(false);
  if (after && after == widget_) after->markFocus(true);
  if (after == widget_) changeHandlers.call(*screen_, after);
}

void Focus::set(const Ref<Widget>& widget) {
  if (!widget) return give({});
  if (!widget->focusable() || ancestorOf<Row>(*widget) != nullptr) return;
  scrollIntoView(*widget);
  give(widget);
}

void Focus::setNear(const Ref<Widget>& widget) {
  set(widget && widget->focusable() ? widget : Ref<Widget>());
  if (widget) place_ = middleIn(*screen_, *widget);
}

void Focus::setByPointer(Widget& widget, bool aloud) {
  if (!widget.focusable() || &widget == widget_.get() || (holder() != nullptr && !isWithin(widget, *holder()))) return;
  if (aloud && screen_->scene().input().textCaret()) return;  // A nudge of the mouse must not end typing.
  if (aloud) widget.playMenuSound(MenuSound::Move);
  give(widget);
}

bool Focus::isShownModal() const { return modal && screen_->alive() && screen_->shownOpacity() > 0; }

bool Focus::mayListen() const {
  if (!navigation || !screen_->alive() || !(screen_->shownOpacity() > 0)) return false;
  const Screen* top = system_->topModal();
  return top == nullptr || isWithin(*screen_, *top);
}

Widget* Focus::holder() const {
  Widget* each = widget_.get();
  while (each != nullptr && !each->holdsFocus()) each = ancestorOf<Widget>(*each);
  return each;
}

std::vector<Ref<Widget>> Focus::candidates() const {
  const Node* scope = holder();
  return focusableUnder(scope != nullptr ? *scope : *screen_);
}

void Focus::beginFrame() {
  // A press does not outlast an overlay, which may have closed at another press.
  if (screen_->scene().missedFrames()) forgetPresses();
  listenedAtStart_ = mayListen();
  moveToNearestIfLost();
  movedSinceStart_ = hasRead_ = false;
}

bool Focus::canKeep() const { return widget_ && widget_->focusable() && isShown(widget_.get()); }

void Focus::moveToNearestIfLost() {
  if (!place_ || !screen_->alive() || !isShown(screen_)) return;
  if (widget_) place_ = middleIn(*screen_, *widget_);
  if (canKeep()) return;
  const Vec2 place = *place_;
  const std::vector<Ref<Widget>> all = focusableUnder(*screen_);
  // Of two that are as near, the later in reading order: a menu goes on downward.
  const auto nearest = std::min_element(all.rbegin(), all.rend(), [&](const Ref<Widget>& a, const Ref<Widget>& b) {
    return glm::distance(middleIn(*screen_, *a), place) < glm::distance(middleIn(*screen_, *b), place);
  });
  set(nearest != all.rend() ? *nearest : Ref<Widget>());
  if (!place_) place_ = place;
}

}  // namespace butai::ui

#include <algorithm>

#include "butai/scene/audio.hpp"
#include "butai/ui/widgets.hpp"
#include "ui/ancestors.hpp"
#include "ui/focus.hpp"
#include "ui/focus_search.hpp"

namespace butai::ui {

void Focus::forgetPresses() {
  if (widget_) widget_->confirming_ = false;
  repeating_.reset();
}

void Focus::readControls() {
  if (widget_ != Ref<Widget>() && !canKeep()) moveToNearestIfLost();  // It was lost since the frame began.
  if (std::exchange(hasRead_, true)) return;
  if (!listens()) return forgetPresses();
  const bool takesAll = modal || holder() != nullptr;
  // The game may have moved the focus because of this very press.
  const bool takesPress = !movedSinceStart_;
  followRepeating(takesAll);
  if (listens()) followConfirm(takesPress);
  if (takesAll) controls_.consume(MenuControl::Confirm);
  if (listens() && controls_.pressed(MenuControl::Cancel)) followCancel();
}

void Focus::followRepeating(bool takesAll) {
  using enum MenuControl;
  if (repeating_ && !controls_.held(*repeating_)) repeating_.reset();
  for (const MenuControl control : {Up, Down, Left, Right, Next, PageUp, PageDown}) {
    if (controls_.pressed(control)) {
      repeating_ = control;
    } else if (repeating_ != control || !controls_.repeated(control)) {
      continue;
    }
    // The first arrow only shows the focus, and may well be meant for the game.
    const bool hadFocus = static_cast<bool>(widget_);
    if ((listens() && act(control) && hadFocus) || takesAll) controls_.consume(control);
  }
}

bool Focus::act(MenuControl control) {
  using enum MenuControl;
  if (control == Next) return cycle(screen_->scene().input().modifiers().shift);
  if (control == PageUp || control == PageDown) {
    auto* area = dynamic_cast<ScrollArea*>(widget_.get());
    if (area == nullptr && widget_) area = ancestorOf<ScrollArea>(*widget_);
    if (area != nullptr) area->turnPage(control == PageUp ? -1 : 1);
    return area != nullptr;
  }
  const int step = control == Up || control == Left ? -1 : 1;
  // A held arrow stops at the edge.
  return move(control == Up || control == Down ? IVec2(0, step) : IVec2(step, 0),
              wrapsAround && controls_.pressed(control));
}

void Focus::followConfirm(bool takesPress) {
  const Ref<Widget> confirmed = widget();
  if (!confirmed) return;
  if (takesPress && confirmed->opacity() > 0 && controls_.pressed(MenuControl::Confirm)) {
    confirmed->confirming_ = true;
    controls_.consume(MenuControl::Confirm);
  }
  if (!confirmed->confirming_ || controls_.held(MenuControl::Confirm)) return;
  confirmed->confirming_ = false;
  confirmed->activate();
  moveToNearestIfLost();
}

void Focus::followCancel() {
  for (Widget* each = widget_.get(); each != nullptr; each = ancestorOf<Widget>(*each)) {
    if (each->takeCancel()) return controls_.consume(MenuControl::Cancel);
  }
  const Ref<Button> button = screen_->widget(screen_->layout().properties["cancelButton"].integer()).as<Button>();
  const bool clicks = button && button->enabled() && button->shownOpacity() > 0;
  if (!clicks && cancelHandlers.empty()) return;
  controls_.consume(MenuControl::Cancel);
  if (Audio* audio = screen_->scene().services().audio) audio->playMenuSound(MenuSound::Cancel);
  cancelHandlers.call(*screen_);
  if (clicks && button) button->click();
}

bool Focus::moveTo(const Ref<Widget>& widget) {
  if (widget == widget_) return false;
  widget->playMenuSound(MenuSound::Move);
  set(widget);
  return true;
}

bool Focus::cycle(bool backward) {
  std::vector<Ref<Widget>> all = candidates();
  if (all.empty()) return false;
  if (backward) std::ranges::reverse(all);
  const auto present = std::find(all.begin(), all.end(), widget_);
  return moveTo(present == all.end() || present + 1 == all.end() ? all.front() : present[1]);
}

bool Focus::move(IVec2 direction, bool wraps) {
  const Ref<Widget> from = widget();
  if (!from) return cycle(false);
  if (from->navigate(direction)) return true;
  const char* property = direction.x < 0   ? "focusLeft"
                         : direction.x > 0 ? "focusRight"
                         : direction.y < 0 ? "focusUp"
                                           : "focusDown";
  const std::vector<Ref<Widget>> all = candidates();
  const Ref<Widget> named = screen_->widget(from->properties()[property].integer());
  if (std::find(all.begin(), all.end(), named) != all.end()) return moveTo(named);

  // An area is left only once it has been scrolled to its end.
  const Widget* limit = holder();
  for (auto* area = ancestorOf<ScrollArea>(*from); area != nullptr && (limit == nullptr || isWithin(*area, *limit));
       area = ancestorOf<ScrollArea>(*area)) {
    if (Widget* inside = nearestToward(focusableUnder(*area), *from, direction)) return moveTo(*inside);
    if (area->navigate(direction)) return true;
  }
  Widget* next = nearestToward(all, *from, direction);
  if (next == nullptr && wraps) next = nearestToward(all, *from, direction, true);
  return next != nullptr && moveTo(*next);
}

}  // namespace butai::ui

// Buttons on the screen, through which fingers hold bindings.

#include <algorithm>

#include "input/input_state.hpp"

namespace butai {

bool TouchBinding::covers(const Touch& finger) const {
  return std::ranges::any_of(boxes, [&finger](const Rect& box) { return box.contains(finger.position); });
}

std::span<ControlSlot> Input::Impl::touchSlotOf(std::string_view binding) {
  const auto found = std::ranges::find(touchBindings, binding, &TouchBinding::name);
  if (found == touchBindings.end()) return {};
  return std::span(slots).subspan(kControls + static_cast<std::size_t>(found - touchBindings.begin()), 1);
}

void Input::Impl::followFingers() {
  for (std::size_t i = 0; i < touchBindings.size(); ++i) {
    ControlSlot& slot = slots[kControls + i];
    const bool down =
        std::ranges::any_of(touches, [&](const Touch& finger) { return touchBindings[i].covers(finger); });
    if (down == slot.real.held) continue;
    if (down) slot.age = -1;
    slot.set(down ? 1 : 0, down);
    slot.hidden = false;
  }
}

void Input::bindTouchArea(std::string_view binding, const Rect& box) {
  Impl& self = *impl_;
  if (self.muted) return;
  auto found = std::ranges::find(self.touchBindings, binding, &TouchBinding::name);
  if (found == self.touchBindings.end()) {
    static_cast<void>(self.bound(binding));  // Warns of a name that is not bound.
    if (self.touchBindings.size() == Impl::kTouchBindings) return;
    found = self.touchBindings.insert(found, {std::string(binding)});
  }
  found->nextBoxes.push_back(box);
}

}  // namespace butai

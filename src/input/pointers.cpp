// The mouse, its wheel and cursor, and fingers.

#include <algorithm>
#include <cmath>
#include <utility>

#include "input/input_state.hpp"

namespace butai {

Vec2 Input::mousePosition() const { return impl_->mouse; }
Vec2 Input::mouseMotion() const { return impl_->motion; }
bool Input::hasMouse() const { return impl_->hasMouse; }
std::span<const Touch> Input::touches() const { return impl_->touches; }
std::span<const PointerChange> Input::pointerChanges() const { return impl_->changes; }
void Input::loseMouse() { impl_->hasMouse = false; }

void Input::moveMouse(Vec2 position) {
  Impl& self = *impl_;
  if (std::exchange(self.hasMouse, true) || pointerDown(0)) self.motion += position - self.mouse;
  if (std::exchange(self.mouse, position) == position) return;
  self.changes.push_back({PointerChange::Type::Move, 0, position, self.slotsOf(Mouse::Left).front().hidden});
}

void Input::click(Vec2 position, Mouse button) {
  moveMouse(position);
  tap(button);
}

void Input::touch(int id, Vec2 position) {
  if (id <= 0) return;
  Impl& self = *impl_;
  for (std::vector<Touch>* fingers : {&self.touches, &self.consumedTouches}) {
    const auto found = std::ranges::find(*fingers, id, &Touch::id);
    if (found == fingers->end()) continue;
    found->position = position;
    self.changes.push_back({PointerChange::Type::Move, id, position, fingers == &self.consumedTouches});
    return self.followFingers();
  }
  self.touches.push_back({id, position});
  self.changes.push_back({PointerChange::Type::Down, id, position});
  self.lastDevice = InputDevice::Touch;
  self.followFingers();
}

void Input::lift(int id) {
  Impl& self = *impl_;
  for (std::vector<Touch>* fingers : {&self.touches, &self.consumedTouches}) {
    const auto found = std::ranges::find(*fingers, id, &Touch::id);
    if (found == fingers->end()) continue;
    self.changes.push_back({PointerChange::Type::Up, id, found->position, fingers == &self.consumedTouches});
    fingers->erase(found);
  }
  self.followFingers();
}

bool Input::pointerDown(int pointer) const {
  if (pointer == 0) return state(Mouse::Left).held;
  return std::ranges::count(impl_->touches, pointer, &Touch::id) > 0 ||
         std::ranges::count(impl_->consumedTouches, pointer, &Touch::id) > 0;
}

void Input::consumePointer(int pointer) {
  Impl& self = *impl_;
  for (PointerChange& change : self.changes) change.consumed |= change.pointer == pointer;
  if (pointer == 0) self.hide(Mouse::Left);
  const auto found = std::ranges::find(self.touches, pointer, &Touch::id);
  if (found == self.touches.end()) return;
  for (const TouchBinding& binding : self.touchBindings) {
    if (binding.covers(*found)) self.touchSlotOf(binding.name).front().hide();
  }
  self.consumedTouches.push_back(*found);
  self.touches.erase(found);
  self.followFingers();
}

std::span<const WheelTurn> Input::wheelTurns() const { return impl_->wheelTurns; }

Vec2 Input::wheel() const {
  Vec2 sum{0, 0};
  for (const WheelTurn& turn : impl_->wheelTurns) sum += turn.consumed ? Vec2(0) : turn.amount;
  return sum;
}

void Input::turnWheel(Vec2 amount) {
  if (!std::isfinite(amount.x) || !std::isfinite(amount.y)) return;
  Impl& self = *impl_;
  self.wheelTurns.push_back({amount, self.mouse});
  const auto tapNotches = [this](float& part, float more, Mouse negative, Mouse positive) {
    part = (part * more < 0 ? 0 : part) + more;
    if (std::abs(part) >= 1) tap(part < 0 ? negative : positive);
    part -= std::trunc(part);
  };
  tapNotches(self.partNotch.x, amount.x, Mouse::WheelLeft, Mouse::WheelRight);
  tapNotches(self.partNotch.y, amount.y, Mouse::WheelDown, Mouse::WheelUp);
}

void Input::consumeWheel() {
  for (std::size_t turn = 0; turn < impl_->wheelTurns.size(); ++turn) consumeWheel(turn);
}

void Input::consumeWheel(std::size_t turn) {
  if (turn >= impl_->wheelTurns.size()) return;
  WheelTurn& consumed = impl_->wheelTurns[turn];
  consumed.consumed = true;
  if (consumed.amount.x != 0) impl_->hide(consumed.amount.x < 0 ? Mouse::WheelLeft : Mouse::WheelRight);
  if (consumed.amount.y != 0) impl_->hide(consumed.amount.y < 0 ? Mouse::WheelDown : Mouse::WheelUp);
}

CursorShape Input::cursor() const {
  // A game that hides the cursor draws its own, or wants none.
  return impl_->cursor == CursorShape::Hidden ? impl_->cursor : impl_->requestedCursor.value_or(impl_->cursor);
}

void Input::setCursor(CursorShape shape) { impl_->cursor = shape; }

void Input::requestCursor(CursorShape shape) {
  impl_->requestedCursor = shape;
  impl_->cursorRenewed = true;
}

}  // namespace butai

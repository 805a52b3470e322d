// Presses, their repeats and their consuming, and the frame.

#include "butai/input/input.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "butai/input/internal/backend.hpp"
#include "input/control_names.hpp"
#include "input/input_state.hpp"

namespace butai {

void ControlSlot::set(float strength, bool down) {
  const bool changes = down != real.held;
  const auto apply = [&](ControlState& view) {
    view.strength = strength;
    view.held = down;
    if (changes) (down ? view.pressed : view.released) = true;
  };
  apply(real);
  if (!hidden) apply(shown);
}

void ControlSlot::hide() {
  owesRelease |= shown.wasHeld && !shown.released;
  // The end of a press that the game has seen is still told.
  const bool released = shown.released && (shown.wasHeld || !shown.pressed);
  shown = {};
  shown.released = released;
  hidden = real.held;
}

Input::Input() : impl_(std::make_unique<Impl>()) {}
Input::~Input() = default;

std::span<ControlSlot> Input::Impl::slotsOf(Control control) {
  const auto code = static_cast<std::size_t>(control.code());
  const std::span<ControlSlot> all = slots;
  if (control.device() == InputDevice::Keyboard) return code < kKeys ? all.subspan(code, 1) : all.first(0);
  if (control.device() == InputDevice::Mouse) return code < kMouseButtons ? all.subspan(kKeys + code, 1) : all.first(0);
  const auto pad = static_cast<std::size_t>(control.gamepad().value_or(0));
  if (code >= kGamepadControls || pad >= kPads) return {};
  return all.subspan(kKeys + kMouseButtons + (code * kPads) + pad, control.gamepad() ? 1 : kPads);
}

ControlState Input::Impl::combined(std::span<const Control> controls, ControlSlot::View ControlSlot::* view,
                                   std::span<const ControlSlot> more) {
  ControlState all;
  bool heldThroughout = false;
  // Only the latest press repeats, or two held controls would repeat twice as fast.
  const ControlSlot* latest = nullptr;
  const auto take = [&](std::span<const ControlSlot> some) {
    for (const ControlSlot& slot : some) {
      const ControlSlot::View& each = slot.*view;
      all.strength = std::max(all.strength, each.strength);
      all.held |= each.held;
      all.pressed |= each.pressed;
      all.released |= each.released;
      heldThroughout |= each.wasHeld && !each.released;
      if (slot.real.held && (latest == nullptr || slot.age < latest->age)) latest = &slot;
    }
  };
  for (const Control control : controls) take(slotsOf(control));
  take(more);
  all.repeated = all.pressed || (latest != nullptr && (latest->*view).repeated);
  if (latest != nullptr) all.heldFor = std::max(latest->age, 0.0);
  // While one control is held throughout, another that comes or goes changes nothing.
  if (heldThroughout) all.pressed = all.released = false;
  return all;
}

bool Input::pressed(Control control) const { return impl_->shown({&control, 1}).pressed; }
bool Input::held(Control control) const { return impl_->shown({&control, 1}).held; }
bool Input::released(Control control) const { return impl_->shown({&control, 1}).released; }
bool Input::repeated(Control control) const { return impl_->shown({&control, 1}).repeated; }
float Input::strength(Control control) const { return impl_->shown({&control, 1}).strength; }
ControlState Input::state(Control control) const { return impl_->combined({&control, 1}, &ControlSlot::real); }

void Input::setRepeat(Seconds delay, Seconds interval) {
  constexpr double kShortest = 0.001;
  impl_->repeatDelay = delay > kShortest ? static_cast<double>(delay) : kShortest;
  impl_->repeatInterval = interval > kShortest ? static_cast<double>(interval) : kShortest;
}

std::optional<Control> Input::pressedControl() const {
  for (const Control control : impl_->presses) {
    if (!pressed(control)) continue;
    return control.device() == InputDevice::Gamepad ? Control(static_cast<Gamepad>(control.code())) : control;
  }
  return std::nullopt;
}

std::optional<Control> Input::capturePress() {
  Impl& self = *impl_;
  if (self.muted) return std::nullopt;
  if (!self.capturedPress) self.capturedFrame = self.frame + 1;
  return std::exchange(self.capturedPress, std::nullopt);
}

InputDevice Input::lastDevice() const { return impl_->lastDevice; }

std::string Input::label(Control control) const {
  std::string label = impl_->backend != nullptr ? impl_->backend->label(control) : std::string();
  return label.empty() ? usualLabel(control) : label;
}

void Input::Impl::hide(Control control) {
  for (ControlSlot& slot : slotsOf(control)) slot.hide();
}

void Input::consume(Control control) {
  if (control == Mouse::Left) return consumePointer(0);
  const bool isWheel = control.device() == InputDevice::Mouse && control.code() >= static_cast<int>(Mouse::WheelUp);
  if (isWheel && pressed(control)) consumeWheel();
  impl_->hide(control);
}

void Input::tap(Control control) {
  press(control);
  release(control);
}

void Input::setStrength(Control control, float strength) {
  Impl& self = *impl_;
  const std::span<ControlSlot> slots = self.slotsOf(control);
  if (slots.empty()) return;
  ControlSlot& slot = slots.front();
  strength = strength > 0 ? std::min(strength, 1.0F) : 0;
  // A stick that trembles at the threshold must not press again and again.
  const bool down = strength >= (slot.real.held ? 0.4F : 0.5F);
  const bool changes = down != (slot.real.held || slot.typing);
  if (changes && down) {
    slot.age = -1;
    slot.hidden = false;
    self.lastDevice = control.device();
    slot.typing =
        control.device() == InputDevice::Keyboard && self.takeForTyping(static_cast<Key>(control.code()), slot);
  }
  if (slot.typing) {
    slot.typing = down;
    return;
  }
  slot.set(strength, down);
  if (!changes) return;
  if (down) {
    self.presses.push_back(control);
    self.modifiersAtPress = self.heldModifiers();
  }
  if (control == Mouse::Left) {
    self.changes.push_back({down ? PointerChange::Type::Down : PointerChange::Type::Up, 0, self.mouse, slot.hidden});
  }
  slot.hidden = slot.hidden && down;
}

bool Input::windowFocused() const { return impl_->focused; }
bool Input::closeRequested() const { return impl_->closeRequested; }
std::span<const std::string> Input::droppedFiles() const { return impl_->dropped; }
std::uint64_t Input::frame() const { return impl_->frame; }
void Input::dropFile(std::string path) { impl_->dropped.push_back(std::move(path)); }
void Input::requestClose() { impl_->closeRequested = true; }
void Input::setBackend(InputBackend* backend) { impl_->backend = backend; }

void Input::setWindowFocused(bool focused) {
  if (std::exchange(impl_->focused, focused) == focused || focused) return;
  for (std::size_t key = 0; key < Impl::kKeys; ++key) release(static_cast<Key>(key));
  rumble({.duration = 0});
}

void Input::setMuted(bool muted) {
  Impl& self = *impl_;
  if (std::exchange(self.muted, muted) == muted) return;
  if (!self.setAside) self.setAside = std::make_unique<Impl>();
  const auto setAside = [&self](auto... members) { (std::swap(self.*members, (*self.setAside).*members), ...); };
  setAside(&Impl::slots, &Impl::presses, &Impl::modifiersAtPress, &Impl::motion, &Impl::hasMouse, &Impl::wheelTurns,
           &Impl::touches, &Impl::consumedTouches, &Impl::changes, &Impl::text, &Impl::typingEvents, &Impl::composition,
           &Impl::compositionEnded, &Impl::caret, &Impl::caretRenewed, &Impl::dropped);
  if (!muted) *self.setAside = {};
}

void Input::beginFrame(Seconds elapsed) {
  Impl& self = *impl_;
  if (std::exchange(self.frameBegun, true)) return;
  if (self.capturedFrame == self.frame) {
    self.capturedPress = pressedControl();
    for (const Control control : self.presses) consume(control);
  }
  const auto repeatsBy = [&self](double age) {
    constexpr double kSlack = 1e-9;  // For the rounding in a sum of frame times.
    return std::max(std::floor((age + kSlack - self.repeatDelay) / self.repeatInterval), -1.0);
  };
  for (std::size_t i = 0; i < self.slots.size(); ++i) {
    ControlSlot& slot = self.slots[i];
    if (!slot.real.held && !slot.typing) continue;
    const double before = std::exchange(slot.age, slot.age < 0 ? 0 : slot.age + elapsed);
    if (!(repeatsBy(slot.age) > repeatsBy(before))) continue;
    slot.real.repeated = slot.shown.repeated = !slot.typing;
    if (slot.typing && self.backend == nullptr) repeatKey(static_cast<Key>(i));
  }
  for (std::optional<Rumble>& rumble : self.rumbles) {
    if (!rumble) continue;
    rumble->duration -= elapsed;
    if (!(rumble->duration > 0)) rumble.reset();
  }
}

void Input::endFrame() {
  Impl& self = *impl_;
  for (ControlSlot& slot : self.slots) {
    slot.real = {{.held = slot.real.held, .strength = slot.real.strength}, slot.real.held};
    slot.shown = slot.hidden ? ControlSlot::View() : slot.real;
    slot.shown.released = std::exchange(slot.owesRelease, false);
  }
  for (TouchBinding& binding : self.touchBindings) {
    binding.boxes.swap(binding.nextBoxes);
    binding.nextBoxes.clear();
  }
  self.followFingers();
  self.presses.clear();
  self.capturedPress.reset();
  self.modifiersAtPress.reset();
  self.motion = {0, 0};
  self.wheelTurns.clear();
  self.changes.clear();
  if (!std::exchange(self.cursorRenewed, false)) self.requestedCursor.reset();
  if (!std::exchange(self.caretRenewed, false)) releaseText();
  self.text.clear();
  self.typingEvents.clear();
  self.dropped.clear();
  self.compositionEnded = self.closeRequested = self.frameBegun = false;
  ++self.frame;
}

}  // namespace butai

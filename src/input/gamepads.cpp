#include <algorithm>

#include "butai/input/internal/backend.hpp"
#include "input/input_state.hpp"

namespace butai {

bool Input::hasGamepad(int gamepad) const {
  return gamepad >= 0 && gamepad < Control::kGamepads && impl_->gamepads[static_cast<std::size_t>(gamepad)];
}

void Input::setGamepadConnected(int gamepad, bool connected) {
  if (gamepad < 0 || gamepad >= Control::kGamepads) return;
  impl_->gamepads[static_cast<std::size_t>(gamepad)] = connected;
  if (connected) return;
  impl_->rumbles[static_cast<std::size_t>(gamepad)].reset();
  for (int control = 0; control <= static_cast<int>(Gamepad::RightStickDown); ++control) {
    release({static_cast<Gamepad>(control), gamepad});
  }
}

void Input::rumble(const Rumble& rumble, std::optional<int> gamepad) {
  Impl& self = *impl_;
  const auto scaled = [&self](float strength) {
    return strength * self.rumbleScale > 0 ? std::min(strength * self.rumbleScale, 1.0F) : 0;
  };
  Rumble felt{scaled(rumble.low), scaled(rumble.high), rumble.duration};
  const bool shakes = self.focused && felt.duration > 0 && felt.low + felt.high > 0;
  if (!shakes) felt = {0, 0, 0};
  for (int pad = 0; pad < Control::kGamepads; ++pad) {
    if (!hasGamepad(pad) || gamepad.value_or(pad) != pad) continue;
    self.rumbles[static_cast<std::size_t>(pad)] = shakes ? std::optional(felt) : std::nullopt;
    if (self.backend != nullptr) self.backend->rumble(pad, felt);
  }
}

Rumble Input::rumbling(int gamepad) const {
  constexpr Rumble kStill{0, 0, 0};
  return hasGamepad(gamepad) ? impl_->rumbles[static_cast<std::size_t>(gamepad)].value_or(kStill) : kStill;
}

void Input::setRumbleScale(float scale) {
  impl_->rumbleScale = scale > 0 ? scale : 0;
  if (impl_->rumbleScale == 0) rumble({.duration = 0});
}

}  // namespace butai

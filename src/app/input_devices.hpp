#pragma once

#include <array>
#include <vector>

#include <SDL3/SDL_events.h>

#include "app/viewport.hpp"
#include "app/window.hpp"

namespace butai {

/// Feeds SDL's keyboard, mouse, touch and gamepad events into an Input.
class InputDevices {
 public:
  InputDevices(Window& window, Input& input);
  ~InputDevices();
  InputDevices(const InputDevices&) = delete;
  InputDevices& operator=(const InputDevices&) = delete;

  /// Takes the waiting events. False if one asks to quit.
  [[nodiscard]] bool poll(const Viewport& viewport);

 private:
  void onFinger(const SDL_TouchFingerEvent& event, const Viewport& viewport);
  void onAxis(const SDL_GamepadAxisEvent& event);
  void plug(SDL_JoystickID id);
  void unplug(SDL_JoystickID id);
  /// -1 for a gamepad that is not open.
  [[nodiscard]] int numberOf(SDL_JoystickID id) const;

  Window* window_;
  Input* input_;
  bool hasGamepads_;
  std::array<SDL_Gamepad*, Control::kGamepads> gamepads_{};
  std::vector<std::pair<SDL_FingerID, int>> fingers_;
  int lastTouchId_ = 0;
};

}  // namespace butai

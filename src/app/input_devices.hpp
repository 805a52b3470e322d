#pragma once

#include <vector>

#include <SDL3/SDL_events.h>

#include "app/system_input.hpp"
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

  /// Takes the waiting events.
  void poll(const Viewport& viewport);
  /// The way back, from the Input to the devices.
  [[nodiscard]] SystemInput& system() { return system_; }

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
  OpenGamepads gamepads_{};
  SystemInput system_;
  std::vector<std::pair<SDL_FingerID, int>> fingers_;
  int lastTouchId_ = 0;
};

}  // namespace butai

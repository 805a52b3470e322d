#pragma once

#include <utility>
#include <vector>

#include <SDL3/SDL_events.h>

#include "app/input_devices.hpp"
#include "app/sdl/system_input.hpp"
#include "app/sdl/window.hpp"

namespace butai {

/// Feeds SDL's keyboard, mouse, touch and gamepad events into an Input.
class SdlInputDevices final : public InputDevices {
 public:
  SdlInputDevices(SdlWindow& window, Input& input);
  ~SdlInputDevices() override;
  SdlInputDevices(const SdlInputDevices&) = delete;
  SdlInputDevices& operator=(const SdlInputDevices&) = delete;

  void poll(const Viewport& viewport) override;
  void follow(const Viewport& viewport, bool wantsText) override { system_.follow(viewport, wantsText); }
  void setCursorImage(CursorShape shape, Image image, IVec2 hotSpot) override {
    system_.setCursorImage(shape, std::move(image), hotSpot);
  }

 private:
  void onFinger(const SDL_TouchFingerEvent& event, const Viewport& viewport);
  void onAxis(const SDL_GamepadAxisEvent& event);
  void plug(SDL_JoystickID id);
  void unplug(SDL_JoystickID id);
  /// -1 for a gamepad that is not open.
  [[nodiscard]] int numberOf(SDL_JoystickID id) const;

  SdlWindow* window_;
  Input* input_;
  bool hasGamepads_;
  OpenGamepads gamepads_{};
  SystemInput system_;
  std::vector<std::pair<SDL_FingerID, int>> fingers_;
  int lastTouchId_ = 0;
};

}  // namespace butai

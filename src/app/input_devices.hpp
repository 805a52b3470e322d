#pragma once

#include <optional>

#include "app/viewport.hpp"
#include "butai/image/image.hpp"
#include "butai/input/input.hpp"

namespace butai {

/// Joins an Input to the system's keyboard, mouse, touch screen and gamepads.
class InputDevices {
 public:
  virtual ~InputDevices() = default;

  /// Takes the waiting events.
  virtual void poll(const Viewport& viewport) = 0;
  /// Brings the input method and the cursor in line with the Input. `wantsText` keeps typing on with no caret.
  virtual void follow(const Viewport& viewport, bool wantsText) = 0;
  /// The shape is not Hidden, and `hotSpot` is within the image.
  virtual void setCursorImage(CursorShape shape, Image image, IVec2 hotSpot) = 0;
};

/// `axis` counts the left stick's x and y and then the right's, and `value` is from -1 to 1.
void moveStick(Input& input, int gamepad, int axis, float value);

/// Where an input method is to put its candidates, in the window's pixels. None while no typing is wanted.
[[nodiscard]] std::optional<Rect> caretInWindow(const Input& input, const Viewport& viewport, bool wantsText);

}  // namespace butai

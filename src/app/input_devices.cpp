#include "app/input_devices.hpp"

#include <cmath>

namespace butai {

void moveStick(Input& input, int gamepad, int axis, float value) {
  constexpr float kDeadZone = 0.15F;
  // Each axis is two controls, the negative one first.
  const int negative = static_cast<int>(Gamepad::LeftStickLeft) + (2 * axis);
  input.setStrength({static_cast<Gamepad>(negative), gamepad}, (-value - kDeadZone) / (1 - kDeadZone));
  input.setStrength({static_cast<Gamepad>(negative + 1), gamepad}, (value - kDeadZone) / (1 - kDeadZone));
}

std::optional<Rect> caretInWindow(const Input& input, const Viewport& viewport, bool wantsText) {
  const std::optional<Rect> caret = input.textCaret();
  if (!caret && !wantsText) return std::nullopt;
  // With no caret, the composition is shown in the bottom left corner.
  constexpr float kCornerHeight = 40;
  const Rect logical = caret.value_or(Rect{0, viewport.logicalSize.y - kCornerHeight, 1, kCornerHeight});
  const auto inWindow = [&](Vec2 point) {
    return viewport.toWindow({std::fmin(std::fmax(point.x, 0.0F), viewport.logicalSize.x),
                              std::fmin(std::fmax(point.y, 0.0F), viewport.logicalSize.y)});
  };
  return Rect::between(inWindow(logical.low()), inWindow(logical.high()));
}

}  // namespace butai

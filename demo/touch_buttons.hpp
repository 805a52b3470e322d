#pragma once

#include <cstdint>

#include <butai/scene/layer.hpp>

namespace demo {

enum class TouchButton : std::uint8_t { Left, Right, Jump, Attack };

/// Whether a finger is on a button, or came down on it in this frame.
[[nodiscard]] bool isHeld(const butai::Input& input, TouchButton button);
[[nodiscard]] bool isPressed(const butai::Input& input, TouchButton button);

/// Draws the buttons in a layer that does not scroll, for as long as the player uses the touch screen.
void showTouchButtons(butai::Layer& layer);

}  // namespace demo

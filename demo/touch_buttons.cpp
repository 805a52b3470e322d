#include "touch_buttons.hpp"

#include <algorithm>
#include <array>

#include <butai/butai.hpp>

namespace demo {
namespace {

using butai::Vec2;

struct ButtonLook {
  Vec2 center;
  const char* label;
};

/// By TouchButton.
constexpr std::array<ButtonLook, 4> kButtons = {
    {{{110, 610}, "←"}, {{300, 610}, "→"}, {{1170, 610}, "↑"}, {{980, 610}, "火"}}};

/// A thumb is not exact, so a button takes a square that is larger than it looks.
bool isOn(TouchButton button, Vec2 point) {
  const Vec2 center = kButtons[static_cast<std::size_t>(button)].center;
  return butai::Rect::between(center - 95.0F, center + 95.0F).contains(point);
}

}  // namespace

bool isHeld(const butai::Input& input, TouchButton button) {
  return std::ranges::any_of(input.touches(),
                             [button](const butai::Touch& touch) { return isOn(button, touch.position); });
}

bool isPressed(const butai::Input& input, TouchButton button) {
  return std::ranges::any_of(input.pointerChanges(), [button](const butai::PointerChange& change) {
    return change.type == butai::PointerChange::Type::Down && change.pointer != 0 && isOn(button, change.position);
  });
}

void showTouchButtons(butai::Layer& layer) {
  const auto buttons = layer.add();
  for (const auto& [center, label] : kButtons) {
    buttons->add<butai::Shape>(
        butai::Figure::circle(76, center),
        {.fill = butai::Color::rgb(0x2c1b45, 0.45F), .stroke = butai::Color::rgb(0xfff3e0, 0.7F), .strokeWidth = 4});
    buttons->add<butai::Text>(label, {.size = 64, .bold = true})->setPosition(center);
  }
  const auto follow = [buttons](butai::Seconds) {
    buttons->setVisible(buttons->scene().input().lastDevice() == butai::InputDevice::Touch);
  };
  follow(0);
  layer.onUpdate(follow);
}

}  // namespace demo

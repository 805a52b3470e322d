#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "butai/input/input.hpp"

namespace butai {

/// A key, a mouse button, or a control of one gamepad.
struct ControlSlot {
  struct View : ControlState {
    bool wasHeld = false;  ///< When the frame began.
  };

  View real;
  View shown;                ///< What is left of it after consuming.
  bool hidden = false;       ///< Its press was consumed, and goes on.
  bool owesRelease = false;  ///< It was consumed after the game had seen it held.
  bool typing = false;       ///< It is down for an editor of text or an input method, and is in neither view.
  bool repeatsTyping = false;
  double age = 0;  ///< Of its press. Below 0 in the frame that sees it first.

  void set(float strength, bool down);
  void hide();
};

/// The boxes of the screen in which a finger holds one binding.
struct TouchBinding {
  std::string name;
  std::vector<Rect> boxes = {};
  std::vector<Rect> nextBoxes = {};  ///< Those that this frame has asked for.

  [[nodiscard]] bool covers(const Touch& finger) const;
};

struct Input::Impl {
  static constexpr std::size_t kKeys = 512;
  static constexpr std::size_t kMouseButtons = 16;
  static constexpr std::size_t kGamepadControls = 32;
  static constexpr auto kPads = static_cast<std::size_t>(Control::kGamepads);
  static constexpr std::size_t kControls = kKeys + kMouseButtons + (kGamepadControls * kPads);
  static constexpr std::size_t kTouchBindings = 64;

  /// One, or one for each gamepad, or none for a control that cannot be.
  [[nodiscard]] std::span<ControlSlot> slotsOf(Control control);
  [[nodiscard]] ControlState combined(std::span<const Control> controls, ControlSlot::View ControlSlot::* view,
                                      std::span<const ControlSlot> more = {});
  [[nodiscard]] ControlState shown(std::span<const Control> controls) {
    return combined(controls, &ControlSlot::shown);
  }
  [[nodiscard]] ControlState shown(std::string_view binding) {
    return combined(bound(binding), &ControlSlot::shown, touchSlotOf(binding));
  }
  /// One, or none for a binding that has never had a touch area.
  [[nodiscard]] std::span<ControlSlot> touchSlotOf(std::string_view binding);
  /// Presses and releases the bindings whose areas fingers have entered and left.
  void followFingers();
  /// Warns once of a name that is not bound.
  [[nodiscard]] std::span<const Control> bound(std::string_view name);
  [[nodiscard]] InputBinding* find(std::string_view name);
  [[nodiscard]] KeyModifiers heldModifiers();
  /// Gives a key that goes down to the input method or the editor of text, if it is theirs.
  [[nodiscard]] bool takeForTyping(Key key, ControlSlot& slot);
  void hide(Control control);

  std::array<ControlSlot, kControls + kTouchBindings> slots{};  ///< After the controls come the touch bindings.
  std::vector<Control> presses;
  std::optional<std::uint64_t> capturedFrame;  ///< The one whose presses `capturePress` has claimed.
  std::optional<Control> capturedPress;
  std::optional<KeyModifiers> modifiersAtPress;
  InputDevice lastDevice = InputDevice::Keyboard;
  double repeatDelay = 0.4;
  double repeatInterval = 0.1;

  std::vector<InputBinding> bindings;
  std::vector<TouchBinding> touchBindings;
  std::vector<std::string> unknownBindings;
  std::function<void(const Error&)> onMisuse;

  Vec2 mouse{0, 0};
  Vec2 motion{0, 0};
  bool hasMouse = false;
  std::vector<WheelTurn> wheelTurns;
  Vec2 partNotch{0, 0};  ///< What a touchpad has scrolled since the wheel's last tap.
  std::vector<Touch> touches;
  std::vector<Touch> consumedTouches;
  std::vector<PointerChange> changes;
  CursorShape cursor = CursorShape::Arrow;
  std::optional<CursorShape> requestedCursor;
  bool cursorRenewed = false;

  std::array<bool, kPads> gamepads{};
  std::array<std::optional<Rumble>, kPads> rumbles{};
  float rumbleScale = 1;

  std::string text;
  std::vector<TypingEvent> typingEvents;
  TextComposition composition{.clauseStart = 0, .clauseEnd = 0};
  bool compositionEnded = false;  ///< In this frame.
  std::optional<Rect> caret;
  bool caretRenewed = false;
  std::string clipboard;

  std::vector<std::string> dropped;
  bool focused = true;
  bool closeRequested = false;
  InputBackend* backend = nullptr;
  std::uint64_t frame = 0;
  bool frameBegun = false;

  bool muted = false;
  std::unique_ptr<Impl> setAside;  ///< While it is muted, what the player does.
};

}  // namespace butai

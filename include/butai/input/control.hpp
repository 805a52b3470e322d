#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "butai/core/error.hpp"

namespace butai {

// clang-format off
/// A key by its place on a US keyboard, whatever the layout. The values are USB usage ids.
enum class Key : std::uint16_t {
  A = 4, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
  Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0,
  Enter, Escape, Backspace, Tab, Space, Minus, Equals, LeftBracket, RightBracket, Backslash,
  Semicolon = 51, Apostrophe, Grave, Comma, Period, Slash, CapsLock,
  F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
  PrintScreen, ScrollLock, Pause, Insert, Home, PageUp, Delete, End, PageDown, Right, Left, Down, Up,
  NumLock, NumpadDivide, NumpadMultiply, NumpadMinus, NumpadPlus, NumpadEnter,
  Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9, Numpad0, NumpadPeriod,
  IsoBackslash, Menu, NumpadEquals = 103, F13, F14, F15, F16, F17, F18, F19, F20, F21, F22, F23, F24,
  NumpadComma = 133,
  // A JIS keyboard's. Kana and Eisu are a Mac's.
  Ro = 135, KatakanaHiragana, Yen, Henkan, Muhenkan, Kana = 144, Eisu, HankakuZenkaku = Grave,
  LeftControl = 224, LeftShift, LeftAlt, LeftSystem, RightControl, RightShift, RightAlt, RightSystem,
};

/// A button of the mouse. Each notch of the wheel is a tap.
enum class Mouse : std::uint8_t { Left, Middle, Right, Back, Forward, WheelUp, WheelDown, WheelLeft, WheelRight };

/// A gamepad's control by its place: South is A on an Xbox pad. Triggers and stick directions have a strength.
enum class Gamepad : std::uint8_t {
  South, East, West, North, Back, Guide, Start, LeftStick, RightStick, LeftShoulder, RightShoulder,
  Up, Down, Left, Right, LeftTrigger, RightTrigger,
  LeftStickLeft, LeftStickRight, LeftStickUp, LeftStickDown,
  RightStickLeft, RightStickRight, RightStickUp, RightStickDown,
};
// clang-format on

/// What a player plays with.
enum class InputDevice : std::uint8_t { Keyboard, Mouse, Gamepad, Touch };

/// Anything that can be pressed: a key, a mouse button, or a control of one gamepad or of any.
class Control {
 public:
  static constexpr int kGamepads = 8;

  /// Each converts implicitly. A gamepad's control with no number is that of any gamepad.
  constexpr Control(Key key) : device_(InputDevice::Keyboard), code_(static_cast<int>(key)) {}
  constexpr Control(Mouse button) : device_(InputDevice::Mouse), code_(static_cast<int>(button)) {}
  constexpr Control(Gamepad control) : device_(InputDevice::Gamepad), code_(static_cast<int>(control)) {}
  /// `gamepad` counts from 0, in the order they were plugged in. With any other number it is never pressed.
  constexpr Control(Gamepad control, int gamepad) : Control(control) {
    gamepad_ = gamepad >= 0 && gamepad < kGamepads ? gamepad : kGamepads;
  }

  /// "Key.Space", "Mouse.Left", "Gamepad.South" or "Gamepad1.South". It is the same on every machine and in every
  /// release, so it can be saved. `Input::label` is what to show a player.
  [[nodiscard]] std::string name() const;
  /// Reads a name in any letter case. "Key." may be left out.
  [[nodiscard]] static Result<Control> parse(std::string_view name);

  [[nodiscard]] constexpr InputDevice device() const { return device_; }
  /// The value of its Key, Mouse or Gamepad.
  [[nodiscard]] constexpr int code() const { return code_; }
  /// The number of its gamepad, if it has one.
  [[nodiscard]] constexpr std::optional<int> gamepad() const {
    return gamepad_ == kAny ? std::nullopt : std::optional<int>(gamepad_);
  }
  /// Whether one press can be both: they are equal, or one is any gamepad's and the other a certain one's.
  [[nodiscard]] constexpr bool overlaps(Control other) const {
    return device_ == other.device_ && code_ == other.code_ &&
           (gamepad_ == other.gamepad_ || gamepad_ == kAny || other.gamepad_ == kAny);
  }

  friend constexpr auto operator<=>(const Control&, const Control&) = default;

 private:
  static constexpr int kAny = -1;

  InputDevice device_;
  int code_;
  int gamepad_ = kAny;
};

}  // namespace butai

#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "butai/core/error.hpp"
#include "butai/core/math.hpp"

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
  LeftControl = 224, LeftShift, LeftAlt, LeftSystem, RightControl, RightShift, RightAlt, RightSystem,
};

/// A button of the mouse.
enum class Mouse : std::uint8_t { Left, Middle, Right, Back, Forward };

/// A gamepad's control by its place: South is A on an Xbox pad. Triggers and stick directions have a strength.
enum class Gamepad : std::uint8_t {
  South, East, West, North, Back, Guide, Start, LeftStick, RightStick, LeftShoulder, RightShoulder,
  Up, Down, Left, Right, LeftTrigger, RightTrigger,
  LeftStickLeft, LeftStickRight, LeftStickUp, LeftStickDown,
  RightStickLeft, RightStickRight, RightStickUp, RightStickDown,
};
// clang-format on

/// Anything that can be pressed: a key, a mouse button, or a control of one gamepad or of any.
class Control {
 public:
  static constexpr int kGamepads = 8;

  /// Each converts implicitly. A gamepad's control with no number is that of any gamepad.
  constexpr Control(Key key) : first_(static_cast<int>(key) % kKeys) {}
  constexpr Control(Mouse button) : first_(kKeys + (static_cast<int>(button) % kMouseButtons)) {}
  constexpr Control(Gamepad control) : Control(control, 0) { count_ = kGamepads; }
  /// `gamepad` counts from 0, in the order they were plugged in.
  constexpr Control(Gamepad control, int gamepad)
      : first_(kKeys + kMouseButtons + (static_cast<int>(control) % kGamepadControls * kGamepads) + gamepad),
        count_(gamepad >= 0 && gamepad < kGamepads ? 1 : 0) {}

 private:
  friend class Input;
  static constexpr int kKeys = 512;
  static constexpr int kMouseButtons = 8;
  static constexpr int kGamepadControls = 32;
  static constexpr int kAll = kKeys + kMouseButtons + (kGamepadControls * kGamepads);

  int first_;
  int count_ = 1;
};

/// A finger on the screen.
struct Touch {
  int id = 0;  ///< Above 0, and the same until the finger lifts.
  Vec2 position{0, 0};
};

/// A change to the mouse's left button or to a finger.
struct PointerChange {
  /// What happened.
  enum class Type : std::uint8_t { Down, Move, Up };
  Type type = Type::Move;
  int pointer = 0;  ///< 0 is the mouse; others are touch ids.
  Vec2 position{0, 0};
};

/// The state of keyboard, mouse, touch screen and gamepads in this frame. Positions are in logical pixels.
/// A tap that begins and ends between two frames is still both pressed and released in the next.
class Input {
 public:
  /// Whether it went down in this frame, is down, or came up in this frame.
  [[nodiscard]] bool pressed(Control control) const;
  [[nodiscard]] bool held(Control control) const;
  [[nodiscard]] bool released(Control control) const;
  /// From 0 to 1. A trigger or a stick counts as held from a half.
  [[nodiscard]] float strength(Control control) const;

  /// Names a set of controls, replacing any set of that name: `bind("jump", {Key::Space, Gamepad::South})`.
  void bind(std::string_view name, std::vector<Control> controls);
  /// The same questions of a binding, which is held while any of its controls is. An unknown name is never held, and
  /// is a warning the first time.
  [[nodiscard]] bool pressed(std::string_view binding) const;
  [[nodiscard]] bool held(std::string_view binding) const;
  [[nodiscard]] bool released(std::string_view binding) const;
  [[nodiscard]] float strength(std::string_view binding) const;
  /// From -1 to 1.
  [[nodiscard]] float axis(std::string_view negative, std::string_view positive) const;

  /// Where the mouse is, or last was.
  [[nodiscard]] Vec2 mousePosition() const { return mouse_; }
  /// How far the mouse moved, and its wheel turned (y is away from the user), in this frame.
  [[nodiscard]] Vec2 mouseMotion() const { return motion_; }
  [[nodiscard]] Vec2 wheel() const { return wheel_; }
  /// Whether the mouse is over the window.
  [[nodiscard]] bool hasMouse() const { return hasMouse_; }
  [[nodiscard]] std::span<const Touch> touches() const { return touches_; }
  /// What the mouse's left button and the fingers did in this frame, in order.
  [[nodiscard]] std::span<const PointerChange> pointerChanges() const { return changes_; }
  [[nodiscard]] bool hasGamepad(int gamepad = 0) const;
  /// What was typed in this frame, while `App::setTextInput` is on.
  [[nodiscard]] std::string_view text() const { return text_; }
  /// The paths that were dropped on the window in this frame.
  [[nodiscard]] std::span<const std::string> droppedFiles() const { return dropped_; }

  /// How many frames have ended. A stage under an overlay misses some.
  [[nodiscard]] std::uint64_t frame() const { return frame_; }
  /// Hears of unknown bindings. App passes them to `AssetOptions::onWarning`.
  void setMisuseHandler(std::function<void(const Error&)> handler) { onMisuse_ = std::move(handler); }

  // App feeds the devices in through these, and a test can too. The next frame sees the result.

  /// Holds a control down, or lets it up.
  void press(Control control) { setStrength(control, 1); }
  void release(Control control) { setStrength(control, 0); }
  /// Presses and releases.
  void tap(Control control);
  void setStrength(Control control, float strength);
  void moveMouse(Vec2 position);
  /// Moves the mouse and taps one of its buttons.
  void click(Vec2 position, Mouse button = Mouse::Left);
  void loseMouse() { hasMouse_ = false; }
  void turnWheel(Vec2 amount) { wheel_ += amount; }
  /// Puts a finger down, or moves it.
  void touch(int id, Vec2 position);
  void lift(int id);
  /// Unplugging releases the gamepad's controls.
  void setGamepadConnected(int gamepad, bool connected);
  void type(std::string_view text) { text_ += text; }
  void dropFile(std::string path) { dropped_.push_back(std::move(path)); }
  /// Forgets what happened in this frame, and keeps what is held.
  void endFrame();

 private:
  struct State {
    float strength = 0;
    bool held = false;
    bool wasHeld = false;
    bool pressed = false;
    bool released = false;
  };

  [[nodiscard]] State combined(std::span<const Control> controls) const;
  [[nodiscard]] State combined(std::string_view binding) const;

  std::array<State, Control::kAll> states_{};
  std::array<bool, Control::kGamepads> gamepads_{};
  std::map<std::string, std::vector<Control>, std::less<>> bindings_;
  mutable std::set<std::string, std::less<>> unknownBindings_;
  std::function<void(const Error&)> onMisuse_;
  std::uint64_t frame_ = 0;
  Vec2 mouse_{0, 0};
  Vec2 motion_{0, 0};
  Vec2 wheel_{0, 0};
  bool hasMouse_ = false;
  std::vector<Touch> touches_;
  std::vector<PointerChange> changes_;
  std::string text_;
  std::vector<std::string> dropped_;
};

}  // namespace butai

#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "butai/core/error.hpp"
#include "butai/core/math.hpp"
#include "butai/core/time.hpp"
#include "butai/input/control.hpp"

namespace butai {

class InputBackend;

/// What a control or a binding is really doing, consumed or not.
struct ControlState {
  bool pressed = false;
  bool held = false;
  bool released = false;
  bool repeated = false;
  float strength = 0;
  Seconds heldFor = 0;  ///< In real time. Of a binding, since its latest press.
};

/// A name for a set of controls.
struct InputBinding {
  std::string name;
  std::vector<Control> controls;
};

/// Which modifier keys are down, on either side.
struct KeyModifiers {
  bool shift = false;
  bool control = false;
  bool alt = false;
  bool system = false;  ///< Windows or Command.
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
  bool consumed = false;  ///< Whether its press has been. A Down that is must start nothing.
};

/// One turn of the mouse's wheel, or one move of a touchpad's scrolling.
struct WheelTurn {
  Vec2 amount{0, 0};    ///< In notches; y is away from the user.
  Vec2 position{0, 0};  ///< Of the mouse.
  bool consumed = false;
};

/// What an input method is composing: text that is shown at the caret, and is not yet typed.
struct TextComposition {
  std::string text = {};
  /// The bytes of the clause that is being converted. Where they are equal there is none, and that is the caret.
  std::size_t clauseStart = std::string::npos;
  std::size_t clauseEnd = std::string::npos;
};

/// For an editor of text: what was typed, or else a key that went down or repeated.
struct TypingEvent {
  std::string text = {};
  std::optional<Key> key = {};
  KeyModifiers modifiers = {};
};

/// What the mouse's cursor looks like.
enum class CursorShape : std::uint8_t {
  Arrow,
  Text,
  Hand,
  Crosshair,
  Wait,
  Move,
  ResizeHorizontal,
  ResizeVertical,
  NotAllowed,
  Hidden,
};

/// How a gamepad shakes.
struct Rumble {
  float low = 1;   ///< The heavy motor, from 0 to 1.
  float high = 1;  ///< The light one.
  Seconds duration = 0.2;
};

/// The state of keyboard, mouse, touch screen and gamepads in this frame. Positions are in logical pixels.
/// A tap that begins and ends between two frames is still both pressed and released in the next.
class Input {
 public:
  Input();
  ~Input();
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;

  /// Whether it went down in this frame, is down, or came up in this frame.
  [[nodiscard]] bool pressed(Control control) const;
  [[nodiscard]] bool held(Control control) const;
  [[nodiscard]] bool released(Control control) const;
  /// True when it goes down, and then at intervals of real time while it is held.
  [[nodiscard]] bool repeated(Control control) const;
  /// From 0 to 1. A trigger or a stick counts as held from a half.
  [[nodiscard]] float strength(Control control) const;
  /// At first they are 0.4 s and 0.1 s.
  void setRepeat(Seconds delay, Seconds interval);
  [[nodiscard]] KeyModifiers modifiers() const;

  /// The first control that went down in this frame. A gamepad's is given as any gamepad's.
  [[nodiscard]] std::optional<Control> pressedControl() const;
  /// The same, but the press reaches nothing else, not even a modal screen. Call it in each frame until it gives one:
  /// each call that gives none claims the next frame's presses.
  [[nodiscard]] std::optional<Control> capturePress();
  /// What the player last pressed something on.
  [[nodiscard]] InputDevice lastDevice() const;
  /// What is printed on it, with the player's keyboard layout or gamepad: "Z" for Key::W in France.
  [[nodiscard]] std::string label(Control control) const;

  // Bindings.

  /// Names a set of controls, replacing any set of that name: `bind("jump", {Key::Space, Gamepad::South})`.
  void bind(std::string_view name, std::vector<Control> controls);
  /// The same, unless the name is bound already.
  void bindDefault(std::string_view name, std::vector<Control> controls);
  /// Puts a control in place of the binding's first on the same device, where keyboard and mouse count as one, or else
  /// adds it. Any of the bindings `swapsWith` that has the control gets the replaced one instead.
  void rebind(std::string_view name, Control control, std::span<const std::string_view> swapsWith = {});
  void unbind(std::string_view name);
  /// All of them, in the order in which they were first bound. Binding anything ends these two views.
  [[nodiscard]] std::span<const InputBinding> bindings() const;
  [[nodiscard]] std::span<const Control> controlsOf(std::string_view binding) const;
  /// The names that a control is bound to, for finding conflicts.
  [[nodiscard]] std::vector<std::string> bindingsOf(Control control) const;
  /// The label of a binding's first gamepad control, or for another device of its first key or mouse button; empty if
  /// it has none. The default is `lastDevice`.
  [[nodiscard]] std::string label(std::string_view binding, std::optional<InputDevice> device = {}) const;
  /// A button on the screen: fingers in this box hold the binding. Call it in each frame for as long as it is shown.
  void bindTouchArea(std::string_view binding, const Rect& box);

  /// The same questions of a binding, which is held while any of its controls is. An unknown name is never held, and
  /// is a warning the first time.
  [[nodiscard]] bool pressed(std::string_view binding) const;
  [[nodiscard]] bool held(std::string_view binding) const;
  [[nodiscard]] bool released(std::string_view binding) const;
  [[nodiscard]] bool repeated(std::string_view binding) const;
  [[nodiscard]] float strength(std::string_view binding) const;
  /// From -1 to 1.
  [[nodiscard]] float axis(std::string_view negative, std::string_view positive) const;

  // Consuming.

  /// Hides a press from all who ask later, under any binding, until the control is let go. Only `repeated` goes on in
  /// later frames, so consume each repeat that you act on. One that was seen as held is released in the next frame.
  void consume(Control control);
  void consume(std::string_view binding);
  /// The same for the mouse's left button, which is 0, or a finger.
  void consumePointer(int pointer);
  /// Takes all of this frame's `wheelTurns` out of `wheel`, or one.
  void consumeWheel();
  void consumeWheel(std::size_t turn);
  /// For whoever consumed a press, and waits for its end.
  [[nodiscard]] ControlState state(Control control) const;
  [[nodiscard]] ControlState state(std::string_view binding) const;
  [[nodiscard]] bool pointerDown(int pointer) const;

  // The mouse and the touch screen.

  /// Where the mouse is, or last was.
  [[nodiscard]] Vec2 mousePosition() const;
  /// How far the mouse moved, and its wheel turned (y is away from the user), in this frame.
  [[nodiscard]] Vec2 mouseMotion() const;
  [[nodiscard]] Vec2 wheel() const;
  [[nodiscard]] std::span<const WheelTurn> wheelTurns() const;
  /// Whether the mouse is over the window.
  [[nodiscard]] bool hasMouse() const;
  [[nodiscard]] std::span<const Touch> touches() const;
  /// What the mouse's left button and the fingers did in this frame, in order.
  [[nodiscard]] std::span<const PointerChange> pointerChanges() const;
  /// The shape that is shown.
  [[nodiscard]] CursorShape cursor() const;
  void setCursor(CursorShape shape);
  /// Shows another for this frame, as a node does while the mouse is over it.
  void requestCursor(CursorShape shape);

  // Gamepads.

  [[nodiscard]] bool hasGamepad(int gamepad = 0) const;
  /// Shakes one gamepad or all, in place of any rumble under way. It stops when the window loses the focus.
  void rumble(const Rumble& rumble = {}, std::optional<int> gamepad = {});
  /// What is left of a gamepad's rumble; all 0 if it is still.
  [[nodiscard]] Rumble rumbling(int gamepad = 0) const;
  /// A factor on every rumble, for a game's options. 0 turns it off.
  void setRumbleScale(float scale);

  // Text.

  /// What was typed in this frame, while text is captured or `App::setTextInput` is on.
  [[nodiscard]] std::string_view text() const;
  /// An editor of text calls this in each frame. The input method is then on, with its candidates at this box of the
  /// screen. Keys that type or edit go to `typingEvents` and are no presses; Tab, Escape, Up, Down, PageUp, PageDown
  /// and the function keys still are.
  void captureText(const Rect& caret);
  /// Ends that at once, and drops the composition. A frame with no `captureText` does the same.
  void releaseText();
  /// The caret, while text is captured.
  [[nodiscard]] std::optional<Rect> textCaret() const;
  /// This frame's, in order.
  [[nodiscard]] std::span<const TypingEvent> typingEvents() const;
  /// While it has text, every key is the input method's alone.
  [[nodiscard]] const TextComposition& composition() const;
  void cancelComposition();
  /// The system's, or with no window one of this Input's own.
  [[nodiscard]] std::string clipboard() const;
  void setClipboard(std::string_view text);

  // The window.

  /// Whether it has the keyboard's focus.
  [[nodiscard]] bool windowFocused() const;
  /// Whether the player asked to close it in this frame.
  [[nodiscard]] bool closeRequested() const;
  /// The paths that were dropped on it in this frame.
  [[nodiscard]] std::span<const std::string> droppedFiles() const;

  /// How many frames have ended. A stage under an overlay misses some.
  [[nodiscard]] std::uint64_t frame() const;
  /// Hears of unknown bindings. App passes them to `AssetOptions::onWarning`.
  void setMisuseHandler(std::function<void(const Error&)> handler);

  // App feeds the devices in through these, and a test can too. The next frame sees the result.

  /// Holds a control down, or lets it up.
  void press(Control control) { setStrength(control, 1); }
  void release(Control control) { setStrength(control, 0); }
  /// Presses and releases.
  void tap(Control control);
  void setStrength(Control control, float strength);
  /// The system's own repeat of a key, which is what an editor of text gets. With no window, `repeated` serves.
  void repeatKey(Key key);
  void moveMouse(Vec2 position);
  /// Moves the mouse and taps one of its buttons.
  void click(Vec2 position, Mouse button = Mouse::Left);
  void loseMouse();
  void turnWheel(Vec2 amount);
  /// Puts a finger down, or moves it.
  void touch(int id, Vec2 position);
  void lift(int id);
  /// Unplugging releases the gamepad's controls.
  void setGamepadConnected(int gamepad, bool connected);
  /// Typing ends a composition, as does composing no text.
  void type(std::string_view text);
  void compose(TextComposition composition);
  void dropFile(std::string path);
  /// Losing the focus releases every key.
  void setWindowFocused(bool focused);
  void requestClose();
  /// What reaches the system's clipboard, gamepads and input method. It may be null.
  void setBackend(InputBackend* backend);

  /// While it is muted, the player seems to touch nothing. App does that for a stage that runs under an overlay.
  void setMuted(bool muted);
  /// Lets real time pass, for repeats and rumble. A Scene calls it, and only the first call in a frame counts.
  void beginFrame(Seconds elapsed);
  /// Forgets what happened in this frame, and keeps what is held.
  void endFrame();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace butai

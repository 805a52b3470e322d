// Joins an Input to the page. web/page/input.js is the other side.

#include "app/web/input_devices.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <utility>

#include "butai/core/files.hpp"
#include "butai/core/internal/page.hpp"
#include "butai/core/path.hpp"
#include "butai/input/internal/backend.hpp"

namespace butai {

/// What the page's events go to, during one poll.
struct PageEventSink {
  Input& input;
  const Viewport& viewport;
};

/// Hands each waiting event to one of the exports below.
BUTAI_FROM_PAGE("input", "poll") void inputPoll(const PageEventSink* sink);
BUTAI_FROM_PAGE("input", "startTyping") void inputStartTyping(float x, float y, float height);
BUTAI_FROM_PAGE("input", "stopTyping") void inputStopTyping();
BUTAI_FROM_PAGE("input", "cancelComposition") void inputCancelComposition();
BUTAI_FROM_PAGE("input", "clipboard") void inputClipboard(std::string* answer);
BUTAI_FROM_PAGE("input", "setClipboard") void inputSetClipboard(const char* text, std::size_t size);
BUTAI_FROM_PAGE("input", "keyLabel") void inputKeyLabel(int key, std::string* answer);
/// `gamepad` is -1 for any.
BUTAI_FROM_PAGE("input", "buttonLabel") void inputButtonLabel(int gamepad, int button, std::string* answer);
BUTAI_FROM_PAGE("input", "rumble") void inputRumble(int gamepad, float low, float high, double seconds);
BUTAI_FROM_PAGE("input", "setCursor") void inputSetCursor(CursorShape shape);
BUTAI_FROM_PAGE("input", "setCursorImage")
void inputSetCursorImage(CursorShape shape, const Rgba8* pixels, int width, int height, int hotX, int hotY);

// Positions are in the canvas's pixels, and controls are the values of their enums.

BUTAI_FOR_PAGE("butai_focus") void onPageFocus(const PageEventSink* sink, bool focused) {
  sink->input.setWindowFocused(focused);
}
BUTAI_FOR_PAGE("butai_key") void onPageKey(const PageEventSink* sink, Key key, bool down, bool repeats) {
  if (repeats) sink->input.repeatKey(key);
  sink->input.setStrength(key, down ? 1 : 0);
}
BUTAI_FOR_PAGE("butai_type") void onPageTyping(const PageEventSink* sink, const char* text, std::size_t size) {
  sink->input.type({text, size});
}
BUTAI_FOR_PAGE("butai_compose")
void onPageComposition(const PageEventSink* sink, const char* text, std::size_t size, std::size_t start,
                       std::size_t end) {
  sink->input.compose({std::string(text, size), start, end});
}
BUTAI_FOR_PAGE("butai_mouse_move") void onPageMouseMove(const PageEventSink* sink, float x, float y) {
  sink->input.moveMouse(sink->viewport.toLogical({x, y}));
}
BUTAI_FOR_PAGE("butai_mouse_button") void onPageMouseButton(const PageEventSink* sink, Mouse button, bool down) {
  sink->input.setStrength(button, down ? 1 : 0);
}
BUTAI_FOR_PAGE("butai_mouse_leave") void onPageMouseLeave(const PageEventSink* sink) { sink->input.loseMouse(); }
BUTAI_FOR_PAGE("butai_wheel") void onPageWheel(const PageEventSink* sink, float x, float y) {
  sink->input.turnWheel({x, y});
}
BUTAI_FOR_PAGE("butai_touch") void onPageTouch(const PageEventSink* sink, int id, float x, float y) {
  sink->input.touch(id, sink->viewport.toLogical({x, y}));
}
BUTAI_FOR_PAGE("butai_lift") void onPageLift(const PageEventSink* sink, int id) { sink->input.lift(id); }
BUTAI_FOR_PAGE("butai_gamepad") void onPageGamepad(const PageEventSink* sink, int gamepad, bool connected) {
  sink->input.setGamepadConnected(gamepad, connected);
}
BUTAI_FOR_PAGE("butai_gamepad_button")
void onPageGamepadButton(const PageEventSink* sink, int gamepad, Gamepad button, float strength) {
  sink->input.setStrength({button, gamepad}, strength);
}
BUTAI_FOR_PAGE("butai_gamepad_axis")
void onPageGamepadAxis(const PageEventSink* sink, int gamepad, int axis, float value) {
  moveStick(sink->input, gamepad, axis, value);
}

/// A page learns no paths, so the game gets a copy in the program's own files.
BUTAI_FOR_PAGE("butai_drop")
void onPageDrop(const PageEventSink* sink, const char* name, std::size_t nameSize, const char* content,
                std::size_t size) {
  std::string file = path::join("/tmp", {name, nameSize});
  if (writeFile(file, asBytes(std::string_view(content, size)))) sink->input.dropFile(std::move(file));
}

namespace {

class PageDevices final : public InputDevices, public InputBackend {
 public:
  explicit PageDevices(Input& input) : input_(&input) { input.setBackend(this); }
  ~PageDevices() override {
    input_->setBackend(nullptr);
    inputStopTyping();
  }
  PageDevices(const PageDevices&) = delete;
  PageDevices& operator=(const PageDevices&) = delete;

  void poll(const Viewport& viewport) override {
    const PageEventSink sink{*input_, viewport};
    inputPoll(&sink);
  }

  void follow(const Viewport& viewport, bool wantsText) override {
    const std::optional<Rect> caret = caretInWindow(*input_, viewport, wantsText);
    if (std::exchange(toldCaret_, caret) != caret) {
      caret ? inputStartTyping(caret->x, caret->y, caret->height) : inputStopTyping();
    }
    const CursorShape shape = input_->cursor();
    if (std::exchange(shownCursor_, shape) != shape) inputSetCursor(shape);
  }

  void setCursorImage(CursorShape shape, Image image, IVec2 hotSpot) override {
    inputSetCursorImage(shape, image.pixels.data(), image.width, image.height, hotSpot.x, hotSpot.y);
    shownCursor_.reset();
  }

  [[nodiscard]] std::string clipboard() const override {
    std::string text;
    inputClipboard(&text);
    return text;
  }
  void setClipboard(const std::string& text) override { inputSetClipboard(text.data(), text.size()); }

  [[nodiscard]] std::string label(Control control) const override {
    std::string text;
    if (control.device() == InputDevice::Keyboard) inputKeyLabel(control.code(), &text);
    if (control.device() == InputDevice::Gamepad)
      inputButtonLabel(control.gamepad().value_or(-1), control.code(), &text);
    return text;
  }

  void rumble(int gamepad, const Rumble& rumble) override {
    inputRumble(gamepad, rumble.low, rumble.high, rumble.duration);
  }
  void cancelComposition() override { inputCancelComposition(); }

 private:
  Input* input_;
  std::optional<Rect> toldCaret_;
  std::optional<CursorShape> shownCursor_;
};

}  // namespace

std::unique_ptr<InputDevices> openPageDevices(Input& input) { return std::make_unique<PageDevices>(input); }

}  // namespace butai

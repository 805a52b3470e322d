#include "app/sdl/system_input.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <SDL3/SDL_clipboard.h>
#include <SDL3/SDL_keyboard.h>

namespace butai {
namespace {

/// By CursorShape.
constexpr std::array kSystemCursors = {
    SDL_SYSTEM_CURSOR_DEFAULT,   SDL_SYSTEM_CURSOR_TEXT,      SDL_SYSTEM_CURSOR_POINTER,
    SDL_SYSTEM_CURSOR_CROSSHAIR, SDL_SYSTEM_CURSOR_WAIT,      SDL_SYSTEM_CURSOR_MOVE,
    SDL_SYSTEM_CURSOR_EW_RESIZE, SDL_SYSTEM_CURSOR_NS_RESIZE, SDL_SYSTEM_CURSOR_NOT_ALLOWED};
static_assert(kSystemCursors.size() == static_cast<std::size_t>(CursorShape::Hidden));

class SdlInputMethod final : public InputMethod {
 public:
  explicit SdlInputMethod(SDL_Window* window) : window_(window) {}

  void start(const SDL_Rect& caret) override {
    if (!SDL_TextInputActive(window_)) SDL_StartTextInput(window_);
    SDL_SetTextInputArea(window_, &caret, 0);
  }
  void stop() override { SDL_StopTextInput(window_); }

 private:
  SDL_Window* window_;
};

std::string keyLabel(Key key) {
  const auto meaningOf = [](Key each) {
    return SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(each), SDL_KMOD_NONE, true);
  };
  const bool isJis = meaningOf(Key::LeftBracket) == '@' && meaningOf(Key::Equals) == '^';
  if (key == Key::HankakuZenkaku && isJis) return "半角/全角";
  const bool typesALetter = key <= Key::Digit0 || (key >= Key::Minus && key <= Key::Slash) || key == Key::IsoBackslash;
  const SDL_Keycode meaning = typesALetter ? meaningOf(key) : 0;
  if (meaning <= ' ' || (meaning & (SDLK_SCANCODE_MASK | SDLK_EXTENDED_MASK)) != 0) return {};
  return SDL_GetKeyName(meaning);
}

std::string faceButtonLabel(SDL_Gamepad* gamepad, int button) {
  // By SDL_GamepadButtonLabel.
  constexpr std::array kLabels = {"", "A", "B", "X", "Y", "×", "○", "□", "△"};
  const auto label =
      static_cast<std::size_t>(SDL_GetGamepadButtonLabel(gamepad, static_cast<SDL_GamepadButton>(button)));
  return label < kLabels.size() ? kLabels[label] : "";
}

}  // namespace

SystemInput::SystemInput(SdlWindow& window, Input& input, const OpenGamepads& gamepads)
    : window_(&window), input_(&input), gamepads_(&gamepads) {
  input.setBackend(this);
}

SystemInput::~SystemInput() {
  input_->setBackend(nullptr);
  for (SDL_Cursor* cursor : cursors_) {
    if (cursor != nullptr) SDL_DestroyCursor(cursor);
  }
}

void SystemInput::follow(const Viewport& viewport, bool wantsText) {
  followCaret(viewport, wantsText);
  followCursor();
}

void SystemInput::followCaret(const Viewport& viewport, bool wantsText) {
  SDL_Window* window = window_->handle();
  const std::optional<Rect> caret = caretInWindow(*input_, viewport, wantsText);
  if (!caret) return cancelComposition();
  const float density = SDL_GetWindowPixelDensity(window);
  const Rect area = Rect::between(caret->low() / density, caret->high() / density);
  if (std::exchange(toldCaret_, area) == area) return;
  if (!inputMethod_) inputMethod_ = openX11InputMethod(window);
  if (!inputMethod_) inputMethod_ = std::make_unique<SdlInputMethod>(window);
  const SDL_Rect pixels{static_cast<int>(area.x), static_cast<int>(area.y), std::max(static_cast<int>(area.width), 1),
                        std::max(static_cast<int>(std::ceil(area.height)), 1)};
  inputMethod_->start(pixels);
}

void SystemInput::cancelComposition() {
  // SDL_ClearComposition does nothing on X11. The next `follow` starts typing again, if it is wanted.
  if (std::exchange(toldCaret_, std::nullopt)) inputMethod_->stop();
}

void SystemInput::followCursor() {
  const CursorShape shape = input_->cursor();
  if (std::exchange(shownCursor_, shape) == shape) return;
  if (shape == CursorShape::Hidden) {
    SDL_HideCursor();
    return;
  }
  const auto index = static_cast<std::size_t>(shape);
  if (cursors_[index] == nullptr) cursors_[index] = SDL_CreateSystemCursor(kSystemCursors[index]);
  SDL_SetCursor(cursors_[index] != nullptr ? cursors_[index] : SDL_GetDefaultCursor());
  SDL_ShowCursor();
}

void SystemInput::setCursorImage(CursorShape shape, Image image, IVec2 hotSpot) {
  SDL_Surface* surface = SDL_CreateSurfaceFrom(image.width, image.height, SDL_PIXELFORMAT_RGBA32, image.pixels.data(),
                                               image.width * static_cast<int>(sizeof(Rgba8)));
  SDL_Cursor* made = SDL_CreateColorCursor(surface, hotSpot.x, hotSpot.y);
  SDL_DestroySurface(surface);
  if (SDL_Cursor* before = std::exchange(cursors_[static_cast<std::size_t>(shape)], made)) SDL_DestroyCursor(before);
  shownCursor_.reset();
}

std::string SystemInput::clipboard() const {
  const std::unique_ptr<char, decltype(&SDL_free)> text(SDL_GetClipboardText(), SDL_free);
  return text ? text.get() : "";
}

void SystemInput::setClipboard(const std::string& text) { SDL_SetClipboardText(text.c_str()); }

std::string SystemInput::label(Control control) const {
  if (control.device() == InputDevice::Keyboard) return keyLabel(static_cast<Key>(control.code()));
  if (control.device() != InputDevice::Gamepad || control.code() > static_cast<int>(Gamepad::North)) return {};
  for (int pad = 0; pad < Control::kGamepads; ++pad) {
    SDL_Gamepad* gamepad = (*gamepads_)[static_cast<std::size_t>(pad)];
    if (gamepad != nullptr && control.gamepad().value_or(pad) == pad) return faceButtonLabel(gamepad, control.code());
  }
  return {};
}

void SystemInput::rumble(int gamepad, const Rumble& rumble) {
  constexpr double kLongest = 60;  // SDL's own limit is a little more.
  constexpr float kFull = 0xFFFF;
  if (SDL_Gamepad* open = (*gamepads_)[static_cast<std::size_t>(gamepad)]) {
    // To SDL, a length of 0 means for ever.
    SDL_RumbleGamepad(open, static_cast<Uint16>(rumble.low * kFull), static_cast<Uint16>(rumble.high * kFull),
                      static_cast<Uint32>(std::ceil(std::min<double>(rumble.duration, kLongest) * 1000)));
  }
}

}  // namespace butai

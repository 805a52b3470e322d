#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include <SDL3/SDL_gamepad.h>
#include <SDL3/SDL_mouse.h>

#include "app/sdl/input_method.hpp"
#include "app/sdl/window.hpp"
#include "app/viewport.hpp"
#include "butai/input/internal/backend.hpp"

namespace butai {

using OpenGamepads = std::array<SDL_Gamepad*, Control::kGamepads>;

/// Carries what an Input asks for to SDL: the clipboard, rumble, the input method and the cursor.
class SystemInput final : public InputBackend {
 public:
  SystemInput(SdlWindow& window, Input& input, const OpenGamepads& gamepads);
  ~SystemInput() override;
  SystemInput(const SystemInput&) = delete;
  SystemInput& operator=(const SystemInput&) = delete;

  void follow(const Viewport& viewport, bool wantsText);
  /// Null until typing first starts.
  [[nodiscard]] InputMethod* inputMethod() const { return inputMethod_.get(); }
  void setCursorImage(CursorShape shape, Image image, IVec2 hotSpot);

  [[nodiscard]] std::string clipboard() const override;
  void setClipboard(const std::string& text) override;
  [[nodiscard]] std::string label(Control control) const override;
  void rumble(int gamepad, const Rumble& rumble) override;
  void cancelComposition() override;

 private:
  void followCaret(const Viewport& viewport, bool wantsText);
  void followCursor();

  SdlWindow* window_;
  Input* input_;
  const OpenGamepads* gamepads_;
  std::array<SDL_Cursor*, static_cast<std::size_t>(CursorShape::Hidden)> cursors_{};
  std::optional<CursorShape> shownCursor_ = CursorShape::Arrow;
  std::unique_ptr<InputMethod> inputMethod_;
  std::optional<Rect> toldCaret_;  ///< None while it is stopped.
};

}  // namespace butai

#pragma once

#include <memory>

#include <SDL3/SDL_rect.h>
#include <SDL3/SDL_video.h>

namespace butai {

/// What turns keys into SDL's events of text and composition.
class InputMethod {
 public:
  virtual ~InputMethod() = default;

  /// Starts typing if need be, and puts the candidates at this box of the window.
  virtual void start(const SDL_Rect& caret) = 0;
  /// Also forgets the composition.
  virtual void stop() = 0;
  /// Called around each reading of SDL's events.
  virtual void beforeEvents() {}
  virtual void afterEvents() {}
};

/// Null unless the window is on X11, with an input method that can compose in place but not for SDL.
[[nodiscard]] std::unique_ptr<InputMethod> openX11InputMethod(SDL_Window* window);

}  // namespace butai

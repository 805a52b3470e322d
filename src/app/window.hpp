#pragma once

#include <memory>
#include <string>

#include <SDL3/SDL_video.h>

#include "butai/app/app.hpp"

namespace butai {

/// An SDL window with a current OpenGL context. It is hidden, or offscreen, where nothing is to be shown.
class Window {
 public:
  /// Where there is no display, falls back to offscreen by itself.
  [[nodiscard]] static Result<std::unique_ptr<Window>> open(const AppOptions& options);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  [[nodiscard]] bool isShown() const { return shown_; }
  [[nodiscard]] SDL_Window* handle() const { return window_; }
  [[nodiscard]] IVec2 pixelSize() const;
  [[nodiscard]] float displayScale() const;
  [[nodiscard]] Seconds refreshInterval() const;
  /// In logical pixels of the system, so that a window is as large to the eye on a dense display.
  void resize(IVec2 size);
  [[nodiscard]] IVec2 size() const;
  void setIcon(Image icon);

 private:
  Window() = default;
  /// `driver` is null for the system's own. False with the reason in SDL_GetError.
  bool create(const AppOptions& options, const char* driver, bool shown);
  bool createWithContext(const AppOptions& options, int profile, int minorVersion);

  bool hasVideo_ = false;
  bool shown_ = false;
  SDL_Window* window_ = nullptr;
  SDL_GLContext context_ = nullptr;
};

}  // namespace butai

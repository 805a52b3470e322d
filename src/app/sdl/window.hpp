#pragma once

#include <memory>
#include <string>

#include <SDL3/SDL_video.h>

#include "app/window.hpp"

namespace butai {

class SdlWindow final : public Window {
 public:
  SdlWindow() = default;
  ~SdlWindow() override;
  SdlWindow(const SdlWindow&) = delete;
  SdlWindow& operator=(const SdlWindow&) = delete;

  /// `driver` is null for the system's own. False with the reason in SDL_GetError.
  bool create(const AppOptions& options, const char* driver, bool shown);
  [[nodiscard]] SDL_Window* handle() const { return window_; }
  [[nodiscard]] Seconds refreshInterval() const;

  [[nodiscard]] bool isShown() const override { return shown_; }
  [[nodiscard]] std::unique_ptr<InputDevices> openDevices(Input& input) override;
  [[nodiscard]] IVec2 pixelSize() const override;
  [[nodiscard]] float displayScale() const override;
  [[nodiscard]] IVec2 size() const override;
  void resize(IVec2 size) override;
  [[nodiscard]] Sizing sizing() const override;
  void maximize() override { SDL_MaximizeWindow(window_); }
  [[nodiscard]] bool isFullscreen() const override { return has(SDL_WINDOW_FULLSCREEN); }
  bool requestFullscreen(bool fullscreen) override { return SDL_SetWindowFullscreen(window_, fullscreen); }
  void setTitle(const std::string& title) override { SDL_SetWindowTitle(window_, title.c_str()); }
  void setIcon(Image icon) override;
  void swapBuffers() override { SDL_GL_SwapWindow(window_); }
  bool holdPicture(IVec2 /*size*/) override { return false; }

 private:
  bool createWithContext(const AppOptions& options, int profile, int minorVersion);
  void requestSize(IVec2 size);
  [[nodiscard]] bool has(SDL_WindowFlags flags) const { return (SDL_GetWindowFlags(window_) & flags) != 0; }

  bool hasVideo_ = false;
  bool shown_ = false;
  SDL_Window* window_ = nullptr;
  SDL_GLContext context_ = nullptr;
};

}  // namespace butai

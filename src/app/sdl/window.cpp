#include "app/sdl/window.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>

#include "app/sdl/input_devices.hpp"
#include "app/viewport.hpp"

namespace butai {

Result<std::unique_ptr<Window>> Window::open(const AppOptions& options) {
  const bool shown = options.output == Output::Window;
  // SDL's offscreen driver needs EGL, which only Linux is sure to have; elsewhere a hidden window serves.
  std::vector<const char*> drivers = {nullptr, "offscreen"};
#ifdef __linux__
  if (!shown) std::swap(drivers[0], drivers[1]);
  // With neither of these Wayland cannot work, and its library would print an error. The environment still overrides.
  if (SDL_getenv_unsafe("WAYLAND_DISPLAY") == nullptr && SDL_getenv_unsafe("XDG_RUNTIME_DIR") == nullptr) {
    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "x11,kmsdrm");
  }
#endif
  std::string cause;
  for (const char* driver : drivers) {
    auto window = std::make_unique<SdlWindow>();
    if (window->create(options, driver, shown)) return std::unique_ptr<Window>(std::move(window));
    cause += (cause.empty() ? "" : "; ") + std::string(SDL_GetError());
    if (window->isShown()) break;  // There is a display, so a player is waiting for a window.
  }
  return failure({.code = ErrorCode::DeviceFailed,
                  .cause = "cannot start OpenGL 3.3: " + cause,
                  .remedy = "update the graphics driver; on Linux with no GPU, install Mesa's EGL and DRI drivers"});
}

bool SdlWindow::create(const AppOptions& options, const char* driver, bool shown) {
  // Ctrl+C would otherwise become a quit event, which only a shown window's loop reads.
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, shown && driver == nullptr ? "0" : "1");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
  SDL_SetHint(SDL_HINT_IME_IMPLEMENTED_UI, "composition");  // The system still shows the candidates.
  if (driver != nullptr) SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, driver, SDL_HINT_OVERRIDE);
  hasVideo_ = SDL_InitSubSystem(SDL_INIT_VIDEO);
  if (driver != nullptr) SDL_ResetHint(SDL_HINT_VIDEO_DRIVER);
  if (!hasVideo_) return false;

  shown_ = shown && std::string_view(SDL_GetCurrentVideoDriver()) != "offscreen";
  if (!createWithContext(options, SDL_GL_CONTEXT_PROFILE_CORE, 3) &&
      !createWithContext(options, SDL_GL_CONTEXT_PROFILE_ES, 0)) {
    return false;
  }
  if (!shown_) return true;
  SDL_GL_SetSwapInterval(options.vsync ? 1 : 0);
  requestSize(options.size);
  SDL_SetWindowPosition(window_, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
  if (options.fullscreen) SDL_SetWindowFullscreen(window_, true);
  return SDL_ShowWindow(window_);
}

bool SdlWindow::createWithContext(const AppOptions& options, int profile, int minorVersion) {
  if (window_ != nullptr) SDL_DestroyWindow(window_);
  SDL_GL_ResetAttributes();
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, profile);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, minorVersion);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);  // Frames are drawn into a target, and only copied to the window.
  SDL_GL_SetAttribute(SDL_GL_ALPHA_SIZE, 0);
#ifdef __APPLE__
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
#endif
  SDL_WindowFlags flags = SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN | SDL_WINDOW_HIGH_PIXEL_DENSITY;
  if (options.resizable) flags |= SDL_WINDOW_RESIZABLE;
  const IVec2 size = shown_ ? options.size : IVec2(1);
  window_ = SDL_CreateWindow(options.title.c_str(), std::max(size.x, 1), std::max(size.y, 1), flags);
  context_ = window_ != nullptr ? SDL_GL_CreateContext(window_) : nullptr;
  return context_ != nullptr;
}

SdlWindow::~SdlWindow() {
  if (context_ != nullptr) SDL_GL_DestroyContext(context_);
  if (window_ != nullptr) SDL_DestroyWindow(window_);
  if (hasVideo_) SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

std::unique_ptr<InputDevices> SdlWindow::openDevices(Input& input) {
  return std::make_unique<SdlInputDevices>(*this, input);
}

IVec2 SdlWindow::pixelSize() const {
  IVec2 size{1, 1};
  SDL_GetWindowSizeInPixels(window_, &size.x, &size.y);
  return size;
}

float SdlWindow::displayScale() const {
  const float scale = SDL_GetWindowDisplayScale(window_);
  return scale > 0 ? scale : 1;
}

Seconds SdlWindow::refreshInterval() const {
  const SDL_DisplayMode* mode = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(window_));
  return 1 / (mode != nullptr && mode->refresh_rate > 0 ? mode->refresh_rate : 60.0);
}

void SdlWindow::setIcon(Image icon) {
  SDL_Surface* surface = SDL_CreateSurfaceFrom(icon.width, icon.height, SDL_PIXELFORMAT_RGBA32, icon.pixels.data(),
                                               icon.width * static_cast<int>(sizeof(Rgba8)));
  SDL_SetWindowIcon(window_, surface);
  SDL_DestroySurface(surface);
}

Window::Sizing SdlWindow::sizing() const {
  if (has(SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MINIMIZED)) return Sizing::Imposed;
  return has(SDL_WINDOW_MAXIMIZED) ? Sizing::Maximized : Sizing::Free;
}

void SdlWindow::resize(IVec2 size) {
  requestSize(size);
  SDL_SyncWindow(window_);
}

void SdlWindow::requestSize(IVec2 size) {
  const SDL_DisplayID display = SDL_GetDisplayForWindow(window_);
  std::optional<IVec2> room;
  if (SDL_Rect usable; SDL_GetDisplayUsableBounds(display, &usable)) room = {usable.w, usable.h};
  const IVec2 scaled = windowSizeFor(size, SDL_GetDisplayContentScale(display), room);
  SDL_SetWindowSize(window_, scaled.x, scaled.y);
}

IVec2 SdlWindow::size() const {
  IVec2 scaled{1, 1};
  SDL_GetWindowSize(window_, &scaled.x, &scaled.y);
  const double scale = std::max(SDL_GetDisplayContentScale(SDL_GetDisplayForWindow(window_)), 1.0F);
  return {std::lround(scaled.x / scale), std::lround(scaled.y / scale)};
}

}  // namespace butai

// The page's canvas as a Window. web/page/canvas.js is the other side.

#include "app/window.hpp"

#include <emscripten/html5_webgl.h>

#include "app/web/input_devices.hpp"
#include "butai/core/internal/page.hpp"

namespace butai {

/// Gives the canvas the pixels that its place on the page has.
BUTAI_FROM_PAGE("canvas", "fit") void canvasFit(IVec2* size);
BUTAI_FROM_PAGE("canvas", "density") float canvasDensity();
BUTAI_FROM_PAGE("canvas", "takeNewContext") bool canvasTakeNewContext();
BUTAI_FROM_PAGE("canvas", "hold") void canvasHold(int width, int height);
BUTAI_FROM_PAGE("canvas", "isFullscreen") bool canvasIsFullscreen();
BUTAI_FROM_PAGE("canvas", "requestFullscreen") bool canvasRequestFullscreen(bool fullscreen);
BUTAI_FROM_PAGE("canvas", "setTitle") void canvasSetTitle(const char* title, std::size_t size);
BUTAI_FROM_PAGE("canvas", "setIcon") void canvasSetIcon(const Rgba8* pixels, int width, int height);

namespace {

class CanvasWindow final : public Window {
 public:
  CanvasWindow(EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context, const AppOptions& options)
      : context_(context), shown_(options.output == Output::Window) {
    emscripten_webgl_make_context_current(context);
    setTitle(options.title);
    if (shown_ && options.fullscreen) requestFullscreen(true);
  }
  ~CanvasWindow() override { emscripten_webgl_destroy_context(context_); }
  CanvasWindow(const CanvasWindow&) = delete;
  CanvasWindow& operator=(const CanvasWindow&) = delete;

  [[nodiscard]] bool isShown() const override { return shown_; }
  [[nodiscard]] std::unique_ptr<InputDevices> openDevices(Input& input) override { return openPageDevices(input); }

  [[nodiscard]] IVec2 pixelSize() const override {
    IVec2 pixels{1, 1};
    canvasFit(&pixels);
    return pixels;
  }
  [[nodiscard]] float displayScale() const override { return canvasDensity(); }
  [[nodiscard]] IVec2 size() const override { return {Vec2(pixelSize()) / displayScale()}; }

  // The page decides the size.
  void resize(IVec2 /*size*/) override {}
  [[nodiscard]] Sizing sizing() const override { return Sizing::Imposed; }
  void maximize() override {}

  [[nodiscard]] bool isFullscreen() const override { return canvasIsFullscreen(); }
  bool requestFullscreen(bool fullscreen) override { return canvasRequestFullscreen(fullscreen); }
  void setTitle(const std::string& title) override { canvasSetTitle(title.data(), title.size()); }
  void setIcon(Image icon) override {
    if (!icon.empty()) canvasSetIcon(icon.pixels.data(), icon.width, icon.height);
  }

  bool takeNewContext() override { return canvasTakeNewContext(); }
  /// The browser does, when the frame returns to it.
  void swapBuffers() override {}
  bool holdPicture(IVec2 size) override {
    canvasHold(size.x, size.y);
    return true;
  }

 private:
  EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context_;
  bool shown_;
};

}  // namespace

Result<std::unique_ptr<Window>> Window::open(const AppOptions& options) {
  // The page has made the context, with its own attributes, before downloading the game. This takes it up.
  EmscriptenWebGLContextAttributes attributes;
  emscripten_webgl_init_context_attributes(&attributes);
  attributes.majorVersion = 2;
  const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context("#butai-canvas", &attributes);
  if (context == 0) return failure({.code = ErrorCode::DeviceFailed, .cause = "cannot start WebGL 2"});
  return std::make_unique<CanvasWindow>(context, options);
}

}  // namespace butai

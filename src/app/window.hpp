#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "app/input_devices.hpp"
#include "butai/app/app.hpp"

namespace butai {

/// A desktop's window or a page's canvas, with a current OpenGL context.
class Window {
 public:
  enum class Sizing : std::uint8_t {
    Free,
    Maximized,
    Imposed,  ///< It fills the screen, is minimised, or follows a page: not a size to come back to.
  };

  /// It is hidden, or offscreen, where nothing is to be shown. With no display, it falls back to that by itself.
  [[nodiscard]] static Result<std::unique_ptr<Window>> open(const AppOptions& options);
  virtual ~Window() = default;

  [[nodiscard]] virtual bool isShown() const = 0;
  /// They feed `input`, and must end before it and before the window.
  [[nodiscard]] virtual std::unique_ptr<InputDevices> openDevices(Input& input) = 0;

  [[nodiscard]] virtual IVec2 pixelSize() const = 0;
  [[nodiscard]] virtual float displayScale() const = 0;
  /// In logical pixels of the system, so that a window is as large to the eye on a dense display.
  [[nodiscard]] virtual IVec2 size() const = 0;
  /// `pixelSize` is right at once.
  virtual void resize(IVec2 size) = 0;
  [[nodiscard]] virtual Sizing sizing() const = 0;
  virtual void maximize() = 0;
  [[nodiscard]] virtual bool isFullscreen() const = 0;
  /// False if it is refused. Otherwise the system grants it later.
  virtual bool requestFullscreen(bool fullscreen) = 0;

  virtual void setTitle(const std::string& title) = 0;
  virtual void setIcon(Image icon) = 0;
  /// True once after the context has been lost, with all its objects, and an empty one has taken its place.
  virtual bool takeNewContext() { return false; }
  /// Shows what the renderer has presented.
  virtual void swapBuffers() = 0;
  /// Where a scripted run's last picture can stay on view, takes its size and returns true.
  virtual bool holdPicture(IVec2 size) = 0;
};

}  // namespace butai

#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "butai/app/stage.hpp"
#include "butai/gfx/renderer.hpp"

namespace butai {

/// How the logical screen meets a window of another size.
enum class Scaling : std::uint8_t {
  Fit,     ///< As large as fits, drawn at the window's resolution, with black bars.
  Expand,  ///< As Fit, but the logical screen grows in one direction instead of having bars.
  Pixels,  ///< Drawn at the logical size and enlarged by a whole number, for pixel art.
  None,    ///< The logical size is the window's.
};

/// Where frames go.
enum class Output : std::uint8_t {
  Window,     ///< Falls back to Offscreen where there is no display.
  Offscreen,  ///< Drawn, and never shown. For tests and exports.
  None,       ///< No graphics device at all: everything runs, and pictures are blank.
};

/// How an App starts.
struct AppOptions {
  std::string title = "Butai";
  IVec2 size{1280, 720};  ///< The logical screen, and the window's first size.
  Scaling scaling = Scaling::Fit;
  Color background = Color::rgb(0x20242c);
  bool resizable = true;
  bool fullscreen = false;
  bool vsync = true;
  Output output = Output::Window;
  /// Whether sound goes to a device. By default it does with Output::Window. BUTAI_FRAMES opens none.
  std::optional<bool> soundDevice = {};
  /// With a value, `run` updates in steps of just this length, as many as real time calls for.
  std::optional<Seconds> fixedStep = {};
  std::uint64_t seed = 0;
  /// Spreads the work on crowds over threads. It must outlive the App. Null keeps it on the main thread.
  Scheduler* scheduler = nullptr;
  AssetOptions assets = {};
};

/// How one stage gives way to another.
struct Transition {
  Seconds delay = 0;  ///< Before anything happens.
  Seconds fade = 0;   ///< To `color` and back, in all.
  Color color{0, 0, 0, 1};
};

/// What the last frame cost.
struct FrameStats {
  std::uint64_t frames = 0;  ///< How many there have been.
  Seconds interval = 0;      ///< Real time since the start of the frame before.
  Seconds update = 0;        ///< Real time spent on assets, input and updating.
  Seconds draw = 0;          ///< Real time spent on submitting to the device.
  gfx::DrawStats drawing = {};
};

/// A game's window, input, assets and stages. There is one at a time, used from the main thread.
///
/// With BUTAI_FRAMES=N in the environment, `run` steps N frames of 1/60 s with no display or sound device, and
/// BUTAI_SCREENSHOT=FILE.png saves the last one. BUTAI_RECORDING=FILE.wav saves the sound in place of playing it.
class App {
 public:
  /// Opens the window and the devices. A failure is kept for `status`.
  explicit App(AppOptions options = {});
  ~App();
  App(const App&) = delete;
  App& operator=(const App&) = delete;

  /// Why there is no graphics device, if one was asked for. `run` prints it.
  [[nodiscard]] Result<> status() const;
  /// Runs frames until `quit` is called or the window is closed, and returns the exit status.
  int run();
  /// One frame of `run`, for a game that owns its loop. False once the game has quit, and inside a frame, where it
  /// does nothing.
  bool runFrame();
  void quit(int status = 0);

  // Stages. A request takes effect between frames. Asking again in a later frame for what is pending changes nothing.
  // Of two changes, the one that is due first wins; it drops the pushes and pops that were waiting.

  /// The top stage. At first it is an empty one.
  [[nodiscard]] Stage& stage() const;
  /// Replaces all stages with a T made from `args`.
  template <class T, class... Args>
  void change(const Transition& transition = {}, Args&&... args) {
    change(std::make_unique<T>(std::forward<Args>(args)...), transition);
  }
  void change(std::unique_ptr<Stage> next, const Transition& transition = {});
  /// Lays a T over the other stages, which are still drawn, and are paused until it is popped.
  template <class T, class... Args>
  void push(const Transition& transition = {}, Args&&... args) {
    push(std::make_unique<T>(std::forward<Args>(args)...), transition);
  }
  void push(std::unique_ptr<Stage> overlay, const Transition& transition = {});
  /// Ends the top stage, unless it is the only one.
  void pop(const Transition& transition = {});

  /// Replaces the built-in screen that is shown while a stage's `needs` load. It can ask `loading` for the progress.
  template <class T>
  void setWaitingStage() {
    setWaitingStage([] { return std::make_unique<T>(); });
  }
  void setWaitingStage(std::function<std::unique_ptr<Stage>()> make);
  /// The load of the next stage's needs; a finished one if no stage is waiting.
  [[nodiscard]] const Load& loading() const;

  /// What all stages share.
  [[nodiscard]] Assets& assets() const;
  [[nodiscard]] Input& input() const;
  [[nodiscard]] gfx::Renderer& renderer() const;
  [[nodiscard]] const FrameStats& stats() const;
  /// Plays sounds that go on from stage to stage.
  [[nodiscard]] Audio& audio() const;
  /// For the master volume and those of the buses.
  [[nodiscard]] Mixer& mixer() const;

  // The window. Without one, sizes and `fullscreen` still change and the rest is ignored.

  /// False offscreen, and where there is no display.
  [[nodiscard]] bool hasWindow() const;
  /// In logical pixels.
  [[nodiscard]] Vec2 screenSize() const;
  void setWindowSize(IVec2 size);
  /// What was last asked for, by the game or with the window's own buttons. The system may take a moment to follow.
  [[nodiscard]] bool fullscreen() const;
  void setFullscreen(bool fullscreen);
  void setTitle(const std::string& title);
  void setBackground(Color color);
  /// Whether typing, also through an input method, reaches `Input::text`.
  void setTextInput(bool accepted);

  // For a game's tests. Inject input through `input()`.

  /// Whether BUTAI_FRAMES is set.
  [[nodiscard]] bool scripted() const;
  /// Runs frames of a given length, as fast as they go. The result is that of `runFrame`.
  bool step(int frames = 1, Seconds length = 1.0 / 60);
  /// Draws the stages as they are now, and gives the picture, with straight alpha.
  [[nodiscard]] Image screenshot();
  /// The same for the pixel at one point of the logical screen.
  [[nodiscard]] Rgba8 pixel(Vec2 point);
  /// The sound of the last update, left and right interleaved. It is empty while a device plays it.
  [[nodiscard]] std::span<const float> mixedSamples() const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace butai

#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "butai/app/stage.hpp"
#include "butai/gfx/renderer.hpp"
#include "butai/saves/saves.hpp"

namespace butai {

struct Persistence;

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
  /// The asset name of the font for text that names none. It also has the letters that another font lacks, before the
  /// system's fonts are tried.
  std::string font = {};
  std::string icon = {};  ///< The asset name of the window's icon: a square image.
  SaveOptions saves = {};
};

/// An asset's name, or a texture. As a string_view does, it only refers to that, until the change is asked for.
struct RuleImage {
  constexpr RuleImage() = default;
  /// Each converts implicitly.
  constexpr RuleImage(const char* file) : name(file) {}
  constexpr RuleImage(std::string_view file) : name(file) {}
  RuleImage(const std::string& file) : name(file) {}
  constexpr RuleImage(const Texture& picture) : texture(&picture) {}

  std::string_view name;
  const Texture* texture = nullptr;
};

/// How one stage gives way to another.
struct Transition {
  Seconds delay = 0;  ///< Before anything happens.
  Seconds fade = 0;   ///< To `color` and back, in all.
  Color color{0, 0, 0, 1};
  Seconds crossfade = 0;  ///< From the last picture before the change to the stages as they run after it.
  /// Makes the crossfade or the fade a wipe: a grey picture, stretched over the screen, whose black parts go first.
  RuleImage rule = {};
  float softness = 0.1F;  ///< The share of the rule's greys that are half way at one time. 0 is a hard edge.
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

  /// Why the game cannot start: no graphics device, or a damaged archive. `run` prints it, and tells a player too.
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
  /// Lays a T over the other stages, which are drawn and paused, unless it calls `setStagesBelow`.
  template <class T, class... Args>
  void push(const Transition& transition = {}, Args&&... args) {
    push(std::make_unique<T>(std::forward<Args>(args)...), transition);
  }
  void push(std::unique_ptr<Stage> overlay, const Transition& transition = {});
  /// Pushes a Prompt, and gives the Answer that a script can await.
  template <class T, class... Args>
  auto ask(const Transition& transition = {}, Args&&... args) {
    auto prompt = std::make_unique<T>(std::forward<Args>(args)...);
    auto answer = prompt->answer();
    push(std::move(prompt), transition);
    return answer;
  }
  /// Ends the top stage, unless it is the only one.
  void pop(const Transition& transition = {});
  /// From a request until its fade or crossfade has cleared. Stages take input meanwhile.
  [[nodiscard]] bool transitioning() const;

  /// Replaces the built-in screen that is shown while a stage's `needs` load. It can ask `loading` for the progress.
  template <class T>
  void setWaitingStage() {
    setWaitingStage([] { return std::make_unique<T>(); });
  }
  void setWaitingStage(std::function<std::unique_ptr<Stage>()> make);
  /// The load of the next stage's needs; a finished one if no stage is waiting.
  [[nodiscard]] const Load& loading() const;

  /// As on Node, for the whole screen: the background and all stages. It stays when they change.
  void setEffect(const PostEffectArg& effect);
  void setEffect(std::initializer_list<PostEffectArg> chain);
  [[nodiscard]] PostEffects& postEffects();

  /// Replaces a target's picture with a node and its descendants as they are now, for a minimap or a card's face.
  /// `area` is the part of the node's own space that fills it. A Layer shows its camera's view instead.
  void drawInto(const Target& target, const Ref<Node>& node, const Rect& area);

  /// What all stages share.
  [[nodiscard]] Assets& assets() const;
  [[nodiscard]] Input& input() const;
  [[nodiscard]] Strings& strings() const;
  [[nodiscard]] gfx::Renderer& renderer() const;
  [[nodiscard]] const FrameStats& stats() const;
  /// Plays sounds that go on from stage to stage.
  [[nodiscard]] Audio& audio() const;
  /// For the master volume and those of the buses.
  [[nodiscard]] Mixer& mixer() const;

  // Saves and settings. With no window, or under BUTAI_FRAMES, they are in memory. BUTAI_SAVES=FOLDER puts them there.

  [[nodiscard]] Saves& saves();
  [[nodiscard]] Store store(std::string_view name);
  /// Restores the player's volumes, window, language and bindings, and saves them whenever they change. Call it once
  /// the game has set its defaults. What the game sets in the store that it returns is committed with them.
  Store keepSettings();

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
  /// Whether typing reaches `Input::text` while no editor captures it. Keys stay presses, and what an input method
  /// composes is shown in the bottom left corner.
  void setTextInput(bool accepted);
  /// Gives a shape of the cursor the picture with this asset name. `hotSpot` is the pixel that points.
  void setCursorImage(CursorShape shape, std::string_view image, IVec2 hotSpot = {0, 0});
  /// Adds a function that is called when the window loses the keyboard's focus or gets it back.
  void onWindowFocus(std::function<void(bool focused)> handler);
  /// Is asked when the player closes the window, and keeps the game running by returning false.
  void setCloseHandler(std::function<bool()> handler);

  // For a game's tests. Inject input through `input()`.

  /// Whether BUTAI_FRAMES is set.
  [[nodiscard]] bool scripted() const;
  /// Runs frames of a given length, as fast as they go. The result is that of `runFrame`.
  bool step(int frames = 1, Seconds length = 1.0 / 60);
  /// Draws the stages as they are now, and gives the picture, with straight alpha.
  [[nodiscard]] Image screenshot();
  /// The same for one stage on the background, with no overlay, transition or effect of the App's: a save's thumbnail.
  [[nodiscard]] Image screenshot(const Stage& stage);
  /// The pixel of `screenshot()` at one point of the logical screen.
  [[nodiscard]] Rgba8 pixel(Vec2 point);
  /// The sound of the last update, left and right interleaved. It is empty while a device plays it.
  [[nodiscard]] std::span<const float> mixedSamples() const;

 private:
  /// The scene that is drawn over the stages while typing is on, or null.
  Scene* setTextInputScene(bool accepted);

  [[nodiscard]] Persistence& persistence() const;

  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace butai

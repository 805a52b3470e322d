#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "app/audio_output.hpp"
#include "app/persistence.hpp"
#include "app/scripted_run.hpp"
#include "app/stage_stack.hpp"
#include "app/system.hpp"
#include "app/viewport.hpp"
#include "app/window.hpp"
#include "butai/app/app.hpp"
#include "butai/effects/internal/effect_chain.hpp"

namespace butai {

class App::Impl {
 public:
  // Starting: app.cpp.

  Impl(App& app, AppOptions given);
  /// Settles the options, and mounts the game's archives.
  Result<> prepare();
  [[nodiscard]] AudioOutput::Mode audioMode() const;

  // The window: app_window.cpp.

  std::unique_ptr<Window> openWindow();
  [[nodiscard]] bool isShown() const { return window && window->isShown(); }
  /// A failure is a warning.
  Result<Image> loadImage(std::string_view name) const;
  void showIcon();
  void fitViewport();
  /// The system grants a request some frames later, and the player can also switch with the window's own buttons.
  void followFullscreen();
  /// Calls the handlers of focus and closing.
  void tellOfWindow();

  // Frames: frames.cpp.

  /// A frame inside a frame would free the nodes and stages whose callbacks are running.
  bool refusesFrame();
  /// Assets come first, so that the whole update sees one version of each, and sound last, so that it follows the game.
  void update(Seconds elapsed);
  /// Skipping a cut-scene plays it, unseen and unheard, so it cannot end otherwise than when it is watched.
  void fastForward();
  void draw();
  /// Reads input, updates `updates` times, draws into `screen`, and copies that to the window. Only the updates move
  /// the game's time, so it runs alike with a window, offscreen and with no device.
  void frame(int updates, Seconds length);
  /// Turns real time into updates: one of that length, or as many fixed steps as fit, with the rest carried over.
  void realTimeFrame();
  /// Whether another frame may run. The first time that none may, it saves the screenshot and prints any failure.
  bool mayContinue();

  // Members end in reverse order: stages before assets, and whatever holds the device's objects before the window.
  AppOptions options;
  const ScriptedRun scriptedRun = ScriptedRun::fromEnvironment();
  const bool isForPlayers = options.output == Output::Window;
  Result<> status;
  std::unique_ptr<Window> window;
  gfx::Renderer renderer;
  Assets assets;
  AudioOutput audioOutput;
  Input input;
  Strings strings;
  Services services;
  Scene::Owner textInputScene;
  std::unique_ptr<InputDevices> devices;
  IVec2 windowSize;
  Viewport viewport;
  Target screen;
  std::unique_ptr<EffectChain> effects;
  FrameStats stats;
  FrameClock::time_point frameStart;
  double time = 0;
  double unsteppedTime = 0;
  std::optional<int> exitStatus;
  bool hasEnded = false;
  bool isInFrame = false;
  bool isDrawing = false;
  bool hasRefusedFrame = false;
  bool hasCutStep = false;
  bool wasFullscreen = false;
  bool wasFocused = true;
  std::vector<std::function<void(bool)>> focusHandlers;
  std::function<bool()> closeHandler;
  Persistence persistence{.options = options, .window = window.get(), .windowSize = windowSize};
  StageStack stages;
};

}  // namespace butai

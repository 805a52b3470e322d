#include "butai/app/app.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <thread>

#include "app/audio_output.hpp"
#include "app/input_devices.hpp"
#include "app/persistence.hpp"
#include "app/scripted_run.hpp"
#include "app/stage_stack.hpp"
#include "app/start_failure.hpp"
#include "butai/archive/internal/mount.hpp"
#include "butai/core/internal/scoped_flag.hpp"
#include "butai/core/path.hpp"
#include "butai/effects/internal/effect_chain.hpp"

namespace butai {
namespace {

using FrameClock = std::chrono::steady_clock;

constexpr double kScriptedFrame = 1.0 / 60;
/// After a longer hitch the game falls behind the clock, rather than leaping.
constexpr double kLongestFrame = 0.25;
/// In one frame, so that the window stays alive. It is a count and not a time, so that a run repeats.
constexpr int kMostSkippedUpdates = 600;

std::vector<std::string> defaultAssetFolders() {
  const std::string own = path::programFolder();
  std::vector<std::string> folders = {"", "assets", own, path::join(own, "assets")};
  if (isShipped()) std::ranges::rotate(folders, folders.begin() + 2);
  return folders;
}

}  // namespace

class App::Impl {
 public:
  Impl(App& app, AppOptions given)
      : options(std::move(given)),
        status(prepare()),
        window(openWindow()),
        renderer(window ? gfx::Backend::OpenGl : gfx::Backend::None),
        assets(renderer, options.assets),
        audioOutput(assets, audioMode()),
        strings(assets),
        services{.assets = assets,
                 .input = input,
                 .seed = options.seed,
                 .scheduler = options.scheduler,
                 .audio = &audioOutput.audio(),
                 .font = options.font,
                 .strings = &strings},
        windowSize(options.size),
        stages(app, services) {
    if (isShown()) {
      devices.emplace(*window, input);
      strings.setSystemLanguages(systemLanguages());
    }
    input.setMisuseHandler([this](const Error& misuse) { assets.warn(misuse); });
    stages.transitions.drawScreen = [this]() -> gfx::Renderer& {
      draw();
      return renderer;
    };
    fitViewport();
    if (window && !options.icon.empty()) showIcon();
  }

  /// Settles the options, and mounts the game's archives.
  Result<> prepare() {
    if (scriptedRun.isMalformed) {
      return failure({.code = ErrorCode::InvalidArgument, .cause = "BUTAI_FRAMES must be a whole number from 0"});
    }
    if (scriptedRun.frames && options.output == Output::Window) options.output = Output::Offscreen;
    if (options.assets.files) return {};
    if (options.assets.folders.empty()) options.assets.folders = defaultAssetFolders();
    return archive::mountBeside(path::programFolder()).map([this](std::shared_ptr<const FileSource> mounted) {
      options.assets.files = std::move(mounted);
    });
  }

  /// A failure is a warning.
  Result<Image> loadImage(std::string_view name) const {
    Result<Image> image = Image::load(assets.resolve(name), assets.files());
    if (!image) assets.warn(image.error());
    return image;
  }

  void showIcon() {
    if (Result<Image> icon = loadImage(options.icon)) window->setIcon(std::move(*icon));
  }

  std::unique_ptr<Window> openWindow() {
    if (!status || options.output == Output::None) return nullptr;
    Result<std::unique_ptr<Window>> opened = Window::open(options);
    if (opened) return std::move(*opened);
    status = failure(std::move(opened.error()));
    return nullptr;
  }

  [[nodiscard]] AudioOutput::Mode audioMode() const {
    if (!scriptedRun.recording.empty()) return AudioOutput::Mode::Recorded;
    const bool wanted = !scriptedRun.frames && options.soundDevice.value_or(isShown());
    return wanted ? AudioOutput::Mode::Device : AudioOutput::Mode::Silent;
  }

  [[nodiscard]] bool isShown() const { return window && window->isShown(); }

  void fitViewport() {
    if (isShown()) windowSize = window->pixelSize();
    viewport = Viewport::fit(options.size, options.scaling, windowSize, isShown() ? window->displayScale() : 1);
    services.screenSize = viewport.logicalSize;
    if (screen.size() != viewport.targetSize) screen = Target(viewport.targetSize);
  }

  /// The system grants a request some frames later, and the player can also switch with the window's own buttons.
  void followFullscreen() {
    const bool isFull = isShown() && (SDL_GetWindowFlags(window->handle()) & SDL_WINDOW_FULLSCREEN) != 0;
    if (std::exchange(wasFullscreen, isFull) != isFull) options.fullscreen = isFull;
  }

  /// A frame inside a frame would free the nodes and stages whose callbacks are running.
  bool refusesFrame() {
    if (!isInFrame && !isDrawing) return false;
    if (!std::exchange(hasRefusedFrame, true)) {
      assets.warn({.code = ErrorCode::InvalidArgument,
                   .cause = "App::step, runFrame and run do nothing inside a frame",
                   .remedy = "to wait, run an action or push a stage"});
    }
    return true;
  }

  /// Handlers are called through copies, since one may add or replace them.
  void tellOfWindow() {
    if (const bool focused = input.windowFocused(); std::exchange(wasFocused, focused) != focused) {
      for (const auto& handler : std::vector(focusHandlers)) handler(focused);
      stages.tellWindowFocus(focused);
    }
    if (!input.closeRequested()) return;
    const std::function<bool()> mayClose = closeHandler;
    if ((!mayClose || mayClose()) && !exitStatus) exitStatus = 0;
  }

  /// Assets come first, so that the whole update sees one version of each, and sound last, so that it follows the game.
  void update(Seconds elapsed) {
    tellOfWindow();
    if (exitStatus) return;
    time += elapsed;
    assets.update(elapsed);
    stages.update(elapsed);
    if (persistence.settings) persistence.settings->update(elapsed);
    input.endFrame();
    fastForward();
    audioOutput.update(elapsed);
  }

  /// Skipping a cut-scene plays it, unseen and unheard, so it cannot end otherwise than when it is watched.
  void fastForward() {
    const double step = options.fixedStep && *options.fixedStep > 0 ? double{*options.fixedStep} : kScriptedFrame;
    for (int i = 0; i < kMostSkippedUpdates && stages.wantsFastForward() && !exitStatus; ++i) {
      audioOutput.mixer().fastForward(step);
      time += step;
      stages.update(step);
      input.endFrame();
    }
    if (!stages.wantsFastForward()) audioOutput.mixer().endFastForward();
  }

  void draw() {
    // A node that asks for a screenshot while it is drawn gets what there is so far.
    const ScopedFlag drawing(isDrawing);
    if (drawing.wasSet()) return;
    renderer.beginFrame(screen, time);
    const bool hasEffects = effects && effects->isActive();
    if (hasEffects) {
      renderer.clear({0, 0, 0, 0});
      effects->begin(renderer, services.screenSize);
    }
    renderer.clear(options.background);
    stages.draw(renderer);
    if (hasEffects) effects->end(renderer, services.screenSize, 1);
    stages.transitions.draw(renderer);
    if (textInputScene) textInputScene->draw(renderer);
    renderer.flush();
  }

  /// Reads input, updates `updates` times, draws into `screen`, and copies that to the window. Only the updates move
  /// the game's time, so it runs alike with a window, offscreen and with no device.
  void frame(int updates, Seconds length) {
    const ScopedFlag running(isInFrame);
    const FrameClock::time_point start = FrameClock::now();
    if (stats.frames++ > 0) stats.interval = start - frameStart;
    frameStart = start;
    if (devices) devices->poll(viewport);
    followFullscreen();
    fitViewport();
    for (int i = 0; i < updates && !exitStatus; ++i) update(length);
    if (devices) devices->system().follow(viewport, textInputScene != nullptr);
    const FrameClock::time_point updated = FrameClock::now();
    draw();
    stats.update = updated - start;
    stats.draw = FrameClock::now() - updated;
    stats.drawing = renderer.stats();
    if (isShown()) {
      renderer.present(windowSize, viewport.area, Filter::Nearest);
      SDL_GL_SwapWindow(window->handle());
    }
    // A scripted run must repeat, so each load takes exactly one frame.
    if (scriptedRun.frames && !exitStatus) assets.finish();
  }

  /// Turns real time into updates: one of that length, or as many fixed steps as fit, with the rest carried over.
  void realTimeFrame() {
    // Not every driver waits for the display, and none does for a window that is hidden.
    if (options.vsync || !isShown()) {
      const double least = isShown() ? 0.9 * window->refreshInterval() : kScriptedFrame;
      std::this_thread::sleep_until(frameStart + std::chrono::duration<double>(least));
    }
    const double elapsed =
        stats.frames > 0 ? std::min<double>(Seconds(FrameClock::now() - frameStart), kLongestFrame) : 0;
    if (!options.fixedStep || !(*options.fixedStep > 0)) {
      frame(1, elapsed);
      return;
    }
    unsteppedTime += elapsed;
    const double steps = std::floor(unsteppedTime / *options.fixedStep);
    unsteppedTime -= steps * *options.fixedStep;
    frame(stats.frames > 0 ? static_cast<int>(steps) : 1, *options.fixedStep);
  }

  /// Whether another frame may run. The first time that none may, it saves the screenshot and prints any failure.
  bool mayContinue() {
    if (!status || (scriptedRun.frames && stats.frames >= *scriptedRun.frames)) exitStatus = exitStatus.value_or(0);
    if (!exitStatus) return true;
    if (std::exchange(hasEnded, true)) return false;
    Result<> outcome = status;
    if (outcome && !scriptedRun.screenshot.empty()) {
      if (stats.frames == 0) draw();
      outcome = savePng(scriptedRun.screenshot, renderer.read(screen));
    }
    if (outcome && !scriptedRun.recording.empty()) outcome = audioOutput.save(scriptedRun.recording);
    if (!outcome) {
      std::fprintf(stderr, "butai: %s\n", outcome.error().message().c_str());
      exitStatus = scriptedRun.isMalformed ? 2 : 1;
    }
    if (!status && isForPlayers && !scriptedRun.isMalformed) {
      reportStartFailure(options.title, status.error(), !scriptedRun.frames);
    }
    return false;
  }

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
  std::optional<InputDevices> devices;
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
  bool wasFullscreen = false;
  bool wasFocused = true;
  std::vector<std::function<void(bool)>> focusHandlers;
  std::function<bool()> closeHandler;
  Persistence persistence{.options = options, .window = window.get(), .windowSize = windowSize};
  StageStack stages;
};

App::App(AppOptions options) : impl_(std::make_unique<Impl>(*this, std::move(options))) {}

App::~App() {
  impl_->isInFrame = true;
  impl_->stages.close();  // Their hooks may still use the App.
  if (impl_->persistence.settings) impl_->persistence.settings->close();
}

Result<> App::status() const { return impl_->status; }

int App::run() {
  if (impl_->refusesFrame()) return 1;
  if (impl_->options.output == Output::Window && impl_->status && !hasWindow()) {
    assets().warn({.code = ErrorCode::DeviceFailed,
                   .cause = "there is no display, so the game runs unseen",
                   .remedy = "BUTAI_FRAMES=60 BUTAI_SCREENSHOT=out.png saves a picture and exits"});
  }
  while (runFrame()) {
  }
  return *impl_->exitStatus;
}

bool App::runFrame() {
  if (impl_->refusesFrame()) return false;
  if (impl_->scriptedRun.frames) return step(1, kScriptedFrame);
  if (impl_->mayContinue()) impl_->realTimeFrame();
  return impl_->mayContinue();
}

bool App::scripted() const { return impl_->scriptedRun.frames.has_value(); }

bool App::step(int frames, Seconds length) {
  if (impl_->refusesFrame()) return false;
  if (!(length > 0 && std::isfinite(length))) length = 0;
  for (int i = 0; i < frames && impl_->mayContinue(); ++i) impl_->frame(1, length);
  return impl_->mayContinue();
}

void App::quit(int status) { impl_->exitStatus = status; }

Stage& App::stage() const { return impl_->stages.top(); }

void App::change(std::unique_ptr<Stage> next, const Transition& transition) {
  impl_->stages.request(StageStack::Step::Change, std::move(next), transition);
}

void App::push(std::unique_ptr<Stage> overlay, const Transition& transition) {
  impl_->stages.request(StageStack::Step::Push, std::move(overlay), transition);
}

void App::pop(const Transition& transition) { impl_->stages.request(StageStack::Step::Pop, nullptr, transition); }

void App::setWaitingStage(std::function<std::unique_ptr<Stage>()> make) {
  impl_->stages.makeWaitingStage = std::move(make);
}

void App::setEffect(const PostEffectArg& effect) { postEffects().set(effect); }
void App::setEffect(std::initializer_list<PostEffectArg> chain) { postEffects().set(chain); }

PostEffects& App::postEffects() {
  if (!impl_->effects) impl_->effects = EffectChain::create(impl_->assets, EffectChain::Subject::Screen);
  return *impl_->effects;
}

const Load& App::loading() const { return impl_->stages.loading(); }
Assets& App::assets() const { return impl_->assets; }
Input& App::input() const { return impl_->input; }
Strings& App::strings() const { return impl_->strings; }
gfx::Renderer& App::renderer() const { return impl_->renderer; }
const FrameStats& App::stats() const { return impl_->stats; }
Audio& App::audio() const { return impl_->audioOutput.audio(); }
Mixer& App::mixer() const { return impl_->audioOutput.mixer(); }
std::span<const float> App::mixedSamples() const { return impl_->audioOutput.lastMixed(); }
Persistence& App::persistence() const { return impl_->persistence; }
bool App::hasWindow() const { return impl_->isShown(); }
Vec2 App::screenSize() const { return impl_->services.screenSize; }

void App::setWindowSize(IVec2 size) {
  if (hasWindow()) {
    impl_->window->resize(size);
    SDL_SyncWindow(impl_->window->handle());  // So that `screenSize` is right at once.
  }
  impl_->windowSize = size;
  impl_->fitViewport();
}

bool App::fullscreen() const { return impl_->options.fullscreen; }

void App::setFullscreen(bool fullscreen) {
  if (!hasWindow() || SDL_SetWindowFullscreen(impl_->window->handle(), fullscreen))
    impl_->options.fullscreen = fullscreen;
}

void App::setTitle(const std::string& title) {
  if (hasWindow()) SDL_SetWindowTitle(impl_->window->handle(), title.c_str());
}

void App::setBackground(Color color) { impl_->options.background = color; }

Scene* App::setTextInputScene(bool accepted) {
  Scene::Owner& scene = impl_->textInputScene;
  if (accepted && !scene) scene = Scene::create(impl_->services);
  if (!accepted && scene) {
    scene.reset();
    if (!input().textCaret()) input().cancelComposition();
  }
  return scene.get();
}

void App::setCursorImage(CursorShape shape, std::string_view image, IVec2 hotSpot) {
  Result<Image> loaded = impl_->loadImage(image);
  if (loaded && impl_->devices) impl_->devices->system().setCursorImage(shape, std::move(*loaded), hotSpot);
}

void App::onWindowFocus(std::function<void(bool)> handler) {
  if (handler) impl_->focusHandlers.push_back(std::move(handler));
}

void App::setCloseHandler(std::function<bool()> handler) { impl_->closeHandler = std::move(handler); }

Image App::screenshot() {
  impl_->draw();
  return impl_->renderer.read(impl_->screen);
}

Rgba8 App::pixel(Vec2 point) {
  impl_->draw();
  const Vec2 at = point * Vec2(impl_->screen.size()) / screenSize();
  const Image image = impl_->renderer.read(impl_->screen, Rect{std::floor(at.x), std::floor(at.y), 1, 1});
  return image.empty() ? Rgba8{} : image.pixels.front();
}

}  // namespace butai

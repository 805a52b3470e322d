// The game loop, and what one frame does.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <utility>

#include "app/app_impl.hpp"
#include "butai/core/internal/scoped_flag.hpp"
#include "butai/gfx/internal/draw_context.hpp"

namespace butai {
namespace {

constexpr double kScriptedFrame = 1.0 / 60;
/// After a longer hitch the game falls behind the clock, rather than leaping.
constexpr double kLongestFrame = 0.25;
/// In one frame, so that the window stays alive. It is a count and not a time, so that a run repeats.
constexpr int kMostSkippedUpdates = 600;

}  // namespace

bool App::Impl::refusesFrame() {
  if (!isInFrame && !isDrawing) return false;
  if (!std::exchange(hasRefusedFrame, true)) {
    assets.warn({.code = ErrorCode::InvalidArgument,
                 .cause = "App::step, runFrame and run do nothing inside a frame",
                 .remedy = "to wait, run an action or push a stage"});
  }
  return true;
}

void App::Impl::update(Seconds elapsed) {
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

void App::Impl::fastForward() {
  const double step = options.fixedStep && *options.fixedStep > 0 ? double{*options.fixedStep} : kScriptedFrame;
  for (int i = 0; i < kMostSkippedUpdates && stages.wantsFastForward() && !exitStatus; ++i) {
    audioOutput.mixer().fastForward(step);
    time += step;
    stages.update(step);
    input.endFrame();
  }
  if (!stages.wantsFastForward()) audioOutput.mixer().endFastForward();
}

void App::Impl::draw() {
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

void App::Impl::frame(int updates, Seconds length) {
  const ScopedFlag running(isInFrame);
  const FrameClock::time_point start = FrameClock::now();
  if (stats.frames++ > 0) stats.interval = start - frameStart;
  frameStart = start;
  if (window && window->takeNewContext()) gfx::DrawContext::replaceDevice(renderer, gfx::Backend::OpenGl);
  if (devices) devices->poll(viewport);
  followFullscreen();
  fitViewport();
  for (int i = 0; i < updates && !exitStatus; ++i) update(length);
  if (devices) devices->follow(viewport, textInputScene != nullptr);
  const FrameClock::time_point updated = FrameClock::now();
  draw();
  stats.update = updated - start;
  stats.draw = FrameClock::now() - updated;
  stats.drawing = renderer.stats();
  if (isShown()) {
    renderer.present(windowSize, viewport.area, Filter::Nearest);
    window->swapBuffers();
  }
  // A scripted run must repeat, so each load takes exactly one frame.
  if (scriptedRun.frames && !exitStatus) assets.finish();
}

void App::Impl::realTimeFrame() {
  const DueFrame due = waitForFrame(isShown() ? window.get() : nullptr, options.vsync, frameStart);
  const double elapsed = stats.frames > 0 ? std::min<double>(due.elapsed, kLongestFrame) : 0;
  if (options.fixedStep && *options.fixedStep > 0) {
    unsteppedTime += elapsed;
    const double steps = std::floor(unsteppedTime / *options.fixedStep);
    unsteppedTime -= steps * *options.fixedStep;
    // Only an update tells the game that it has lost the focus.
    const int least = stats.frames == 0 || due.mayBeLast ? 1 : 0;
    frame(std::max(static_cast<int>(steps), least), *options.fixedStep);
  } else {
    frame(1, elapsed);
  }
  if (due.mayBeLast && persistence.settings) persistence.settings->flush();
}

bool App::Impl::mayContinue() {
  if (!status || (scriptedRun.frames && stats.frames >= *scriptedRun.frames)) exitStatus = exitStatus.value_or(0);
  if (!exitStatus) return true;
  if (std::exchange(hasEnded, true)) return false;
  Result<> outcome = status;
  const bool isSaved = outcome && !scriptedRun.screenshot.empty();
  const bool isHeld = outcome && scriptedRun.frames && window && window->holdPicture(screen.size());
  if ((isSaved || isHeld) && stats.frames == 0) draw();
  if (isHeld) renderer.present(screen.size(), Rect::between({0, 0}, screen.size()), Filter::Nearest);
  if (isSaved) outcome = savePng(scriptedRun.screenshot, renderer.read(screen));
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

int App::run() {
  if (impl_->refusesFrame()) return 1;
  if (impl_->options.output == Output::Window && impl_->status && !hasWindow()) {
    assets().warn({.code = ErrorCode::DeviceFailed,
                   .cause = "there is no display, so the game runs unseen",
                   .remedy = "BUTAI_FRAMES=60 BUTAI_SCREENSHOT=out.png saves a picture and exits"});
  }
  if (!scripted() && impl_->mayContinue()) handOverLoop(*this);
  while (runFrame()) {
  }
  return *impl_->exitStatus;
}

bool App::runFrame() {
  if (impl_->refusesFrame()) return false;
  if (impl_->mayContinue()) scripted() ? impl_->frame(1, kScriptedFrame) : impl_->realTimeFrame();
  return impl_->mayContinue();
}

bool App::scripted() const { return impl_->scriptedRun.frames.has_value(); }

bool App::step(int frames, Seconds length) {
  if (impl_->refusesFrame()) return false;
  if (!(length > 0 && std::isfinite(length))) length = 0;
  for (; frames > 0 && impl_->mayContinue(); --frames) impl_->frame(1, length);
  const bool isCutShort = frames > 0 && impl_->scriptedRun.frames == impl_->stats.frames;
  if (isCutShort && !std::exchange(impl_->hasCutStep, true)) {
    assets().warn({.code = ErrorCode::InvalidArgument,
                   .cause = "App::step runs no more frames, since BUTAI_FRAMES has ended the game",
                   .remedy = "unset that variable for a test that steps by itself"});
  }
  return impl_->mayContinue();
}

void App::quit(int status) { impl_->exitStatus = status; }

}  // namespace butai

// Running `main` and its frames in a page. web/page/loop.js is the other side.

#include <array>
#include <exception>
#include <memory>
#include <string>

#include "app/system.hpp"
#include "butai/core/internal/page.hpp"

// The compiler gives `main` one of these names, by its parameters.
extern "C" __attribute__((weak)) int mainWithoutArguments() __asm__("__main_void");
extern "C" __attribute__((weak)) int mainWithArguments(int count, char** arguments) __asm__("__main_argc_argv");

namespace butai {

/// Gives the seconds since the frame before, or less than 0 if it would have to wait and cannot.
BUTAI_FROM_PAGE("loop", "wait") double pageWait();
BUTAI_FROM_PAGE("loop", "isHidden") bool pageIsHidden();
/// True if the page cannot suspend the program. It then calls `butai_frame` from now on.
BUTAI_FROM_PAGE("loop", "takeOver") bool pageTakeOver(App* app);
BUTAI_FROM_PAGE("loop", "finish") void pageFinish(int status);
BUTAI_FROM_PAGE("loop", "crash") void pageCrash(const char* reason, std::size_t size);

namespace {

/// To JavaScript, an exception of C++ says nothing of its cause.
template <class F>
void reportingExceptions(F action) {
  std::string reason = "Uncaught exception";
  try {
    return action();
  } catch (const std::exception& exception) {
    reason.append(": ").append(exception.what());
  } catch (...) {
    reason.append(" that is no std::exception");
  }
  pageCrash(reason.data(), reason.size());
}

/// A trap runs no destructor and leaves the stack pointer where it is, so all that is on `main`'s stack lives on.
[[noreturn]] void leaveMain() { __builtin_trap(); }

}  // namespace

BUTAI_FOR_PAGE("butai_main") void runMainForPage() {
  reportingExceptions([] {
    std::string name = "game";
    std::array<char*, 2> arguments = {name.data(), nullptr};
    pageFinish(mainWithArguments != nullptr ? mainWithArguments(1, arguments.data()) : mainWithoutArguments());
  });
}

BUTAI_FOR_PAGE("butai_frame") void runFrameForPage(App* app) {
  reportingExceptions([app] {
    if (app->runFrame()) return;
    const int status = app->run();  // Once the game has quit, it only tells the status.
    std::destroy_at(app);           // `main` never will.
    pageFinish(status);
  });
}

DueFrame waitForFrame(const Window* /*shown*/, bool /*vsync*/, FrameClock::time_point /*lastStart*/) {
  const double elapsed = pageWait();
  if (elapsed < 0) leaveMain();
  return {.elapsed = elapsed, .mayBeLast = pageIsHidden()};
}

void handOverLoop(App& app) {
  if (pageTakeOver(&app)) leaveMain();
}

}  // namespace butai

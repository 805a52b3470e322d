#include "app/system.hpp"

#include <memory>
#include <thread>

#include <SDL3/SDL_locale.h>
#include <SDL3/SDL_stdinc.h>

#include "app/sdl/window.hpp"

namespace butai {

std::string environmentVariable(const char* name) {
  // SDL_getenv would miss changes made since it first looked, and SDL_getenv_unsafe gives Windows' ANSI code page.
  const std::unique_ptr<SDL_Environment, decltype(&SDL_DestroyEnvironment)> copy(SDL_CreateEnvironment(true),
                                                                                 SDL_DestroyEnvironment);
  const char* found = SDL_GetEnvironmentVariable(copy.get(), name);
  return found != nullptr ? found : "";
}

std::vector<std::string> systemLanguages() {
  std::vector<std::string> tags;
  int count = 0;
  SDL_Locale** locales = SDL_GetPreferredLocales(&count);
  for (int i = 0; i < count; ++i) {
    std::string& tag = tags.emplace_back(locales[i]->language);
    if (locales[i]->country != nullptr) tag.append("-").append(locales[i]->country);
  }
  SDL_free(static_cast<void*>(locales));
  return tags;
}

DueFrame waitForFrame(const Window* shown, bool vsync, FrameClock::time_point lastStart) {
  // Not every driver waits for the display, and none does for a window that is hidden.
  if (vsync || shown == nullptr) {
    const double least = shown != nullptr ? 0.9 * static_cast<const SdlWindow*>(shown)->refreshInterval() : 1.0 / 60;
    std::this_thread::sleep_until(lastStart + std::chrono::duration<double>(least));
  }
  return {.elapsed = FrameClock::now() - lastStart};
}

void handOverLoop(App& /*app*/) {}

}  // namespace butai

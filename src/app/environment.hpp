#pragma once

#include <memory>
#include <string>

#include <SDL3/SDL_stdinc.h>

namespace butai {

/// A copy of the process's environment. SDL_getenv would miss changes made since it first looked, and SDL_getenv_unsafe
/// gives Windows' ANSI code page.
class Environment {
 public:
  /// In UTF-8, and empty if it is not set.
  [[nodiscard]] std::string value(const char* name) const {
    const char* found = SDL_GetEnvironmentVariable(copy_.get(), name);
    return found != nullptr ? found : "";
  }

 private:
  std::unique_ptr<SDL_Environment, decltype(&SDL_DestroyEnvironment)> copy_{SDL_CreateEnvironment(true),
                                                                            SDL_DestroyEnvironment};
};

}  // namespace butai

#pragma once

#include <cstdlib>
#include <optional>
#include <string>

#include <SDL3/SDL_stdinc.h>

#include "butai/core/path.hpp"

namespace butai::test {

/// Sets an environment variable for as long as it lives.
class ScopedVariable {
 public:
  ScopedVariable(const char* name, const std::string& value) : name_(name) {
    if (const char* old = SDL_getenv_unsafe(name)) old_ = old;
#ifdef _WIN32
    _wputenv_s(path::toNative(name).c_str(), path::toNative(value).c_str());  // SDL's takes the ANSI code page.
#else
    SDL_setenv_unsafe(name, value.c_str(), 1);
#endif
  }
  ~ScopedVariable() { old_ ? SDL_setenv_unsafe(name_, old_->c_str(), 1) : SDL_unsetenv_unsafe(name_); }

 private:
  const char* name_;
  std::optional<std::string> old_;
};

}  // namespace butai::test

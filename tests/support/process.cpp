#include "support/process.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>

#include <SDL3/SDL_process.h>

#include "support/files.hpp"

namespace butai::test {
namespace {

/// As sanitizer_settings.cpp sets it.
constexpr int kSanitizerStatus = 86;

int statusOf(const std::vector<std::string>& words, const std::vector<std::string>& changes, const TempFolder& folder) {
  std::vector<const char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](const std::string& word) { return word.c_str(); });
  const std::unique_ptr<SDL_Environment, decltype(&SDL_DestroyEnvironment)> environment(SDL_CreateEnvironment(true),
                                                                                        SDL_DestroyEnvironment);
  for (const std::string& change : changes) {
    const std::string name = change.substr(0, change.find('='));
    SDL_UnsetEnvironmentVariable(environment.get(), name.c_str());
    if (name != change) SDL_SetEnvironmentVariable(environment.get(), name.c_str(), &change[name.size() + 1], true);
  }
  using Stream = std::unique_ptr<SDL_IOStream, decltype(&SDL_CloseIO)>;
  const Stream out(SDL_IOFromFile(folder.path("out").c_str(), "wb"), SDL_CloseIO);
  const Stream err(SDL_IOFromFile(folder.path("err").c_str(), "wb"), SDL_CloseIO);

  const SDL_PropertiesID options = SDL_CreateProperties();
  SDL_SetPointerProperty(options, SDL_PROP_PROCESS_CREATE_ARGS_POINTER, static_cast<void*>(arguments.data()));
  SDL_SetPointerProperty(options, SDL_PROP_PROCESS_CREATE_ENVIRONMENT_POINTER, environment.get());
  SDL_SetNumberProperty(options, SDL_PROP_PROCESS_CREATE_STDOUT_NUMBER, SDL_PROCESS_STDIO_REDIRECT);
  SDL_SetPointerProperty(options, SDL_PROP_PROCESS_CREATE_STDOUT_POINTER, out.get());
  SDL_SetNumberProperty(options, SDL_PROP_PROCESS_CREATE_STDERR_NUMBER, SDL_PROCESS_STDIO_REDIRECT);
  SDL_SetPointerProperty(options, SDL_PROP_PROCESS_CREATE_STDERR_POINTER, err.get());
  const std::unique_ptr<SDL_Process, decltype(&SDL_DestroyProcess)> process(SDL_CreateProcessWithProperties(options),
                                                                            SDL_DestroyProcess);
  SDL_DestroyProperties(options);
  int status = 127;
  if (process) SDL_WaitProcess(process.get(), true, &status);
  return status < 0 ? 128 - (status % 128) : status;
}

}  // namespace

Finished runProgram(const std::vector<std::string>& words, const std::vector<std::string>& environment) {
  const TempFolder folder;
  Finished run{statusOf(words, environment, folder), readText(folder.path("out")), readText(folder.path("err"))};
#ifdef _WIN32
  std::erase(run.out, '\r');
  std::erase(run.err, '\r');
#endif
  if (run.status == kSanitizerStatus) {
    throw std::runtime_error("a sanitizer stopped " + words.front() + ":\n" + run.err);
  }
  return run;
}

std::vector<std::string> withNoDisplay(const std::string& temporaryFolder) {
  return {"DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "TMPDIR=" + temporaryFolder};
}

}  // namespace butai::test

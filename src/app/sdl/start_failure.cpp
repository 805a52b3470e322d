// A failure to start goes to `error.log`, and to a message box.

#include <SDL3/SDL_messagebox.h>
#include <SDL3/SDL_platform.h>
#include <SDL3/SDL_version.h>
#include <fmt/format.h>

#include "app/system.hpp"
#include "butai/core/files.hpp"
#include "butai/core/path.hpp"

namespace butai {

void reportStartFailure(const std::string& title, const Error& error, bool isWatched) {
  const std::string details = fmt::format("{} cannot start.\n\n{}\n\n{}, SDL {}\n", title, error.message(),
                                          SDL_GetPlatform(), SDL_GetVersion());
  // One part to a line, since a box on X11 does not wrap.
  std::string text = "The game cannot start.\n";
  for (const std::string& part : {error.file, error.place, error.cause, error.remedy}) {
    if (!part.empty()) text += '\n' + part;
  }
  // A game under Program Files may not write beside itself.
  std::error_code ignored;
  for (const std::string& folder :
       {path::programFolder(), path::fromNative(std::filesystem::temp_directory_path(ignored))}) {
    const std::string log = path::join(folder, "error.log");
    if (!writeFile(log, asBytes(details))) continue;
    text += "\n\nThis is also in " + log;
    break;
  }
  if (isWatched) SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, title.c_str(), text.c_str(), nullptr);
}

}  // namespace butai

#include <memory>
#include <string>

#include <SDL3/SDL_error.h>
#include <SDL3/SDL_filesystem.h>

#include "app/persistence.hpp"

namespace butai {

Result<std::shared_ptr<SaveStorage>> playersStorage(const SaveOptions& options) {
  if (!options.folder.empty()) return SaveStorage::inFolder(options.folder);
  const std::unique_ptr<char, decltype(&SDL_free)> folder(SDL_GetPrefPath("", options.id.c_str()), SDL_free);
  if (folder) return SaveStorage::inFolder(folder.get());
  return failure(
      {.code = ErrorCode::WriteFailed, .cause = std::string("cannot make the folder for saves: ") + SDL_GetError()});
}

}  // namespace butai

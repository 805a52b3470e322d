#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "butai/core/files.hpp"
#include "butai/core/path.hpp"

namespace butai {

/// Where the image that `owner` names lies. Exporters write paths of the artist's machine, so it is also looked for
/// beside `owner`. With `warnings`, for an owner of one image, the two may have been renamed together.
[[nodiscard]] inline std::string locateImage(std::string_view name, std::string_view owner, const FileSource& files,
                                             std::vector<Error>* warnings = nullptr) {
  const std::string folder = path::folder(owner);
  std::string stated = path::join(folder, name);
  std::string beside = path::join(folder, path::fileName(name));
  if (!name.empty()) {
    if (!path::isAbsolute(name) && files.exists(stated)) return stated;
    if (files.exists(beside)) return beside;
    if (files.exists(stated)) return stated;
  }
  std::string namesake = path::join(folder, std::string(path::stem(owner)) + ".png");
  if (name.empty()) return namesake;
  if (warnings == nullptr || !files.exists(namesake)) return stated;
  warnings->push_back({.code = ErrorCode::NotFound,
                       .file = std::string(owner),
                       .cause = "there is no image \"" + std::string(name) + "\", so \"" +
                                std::string(path::fileName(namesake)) + "\" is used",
                       .remedy = "export it again, or mend the name"});
  return namesake;
}

}  // namespace butai

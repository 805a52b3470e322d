#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "butai/core/error.hpp"

namespace butai::tool {

struct FolderListing {
  std::vector<std::string> files;  ///< A folder's own, sorted, before those of its folders.
  std::vector<Error> failures;     ///< Folders that could not be read.
};

[[nodiscard]] bool isFolder(std::string_view path);

/// Whether anything has this name, even a link that leads nowhere.
[[nodiscard]] bool isTaken(std::string_view path);

/// Whether reading `input` gives what is, or will be, written to `output`: by links, or in another letter case.
[[nodiscard]] bool leadsTo(std::string_view input, std::string_view output);

/// Every file in a folder and below it, but for hidden ones such as ".git". A folder that links lead to counts once.
[[nodiscard]] FolderListing filesBelow(const std::string& folder);

/// Whether a file is named as an atlas. An atlas has no signature to tell it by.
[[nodiscard]] bool isNamedAsAtlas(std::string_view path);

}  // namespace butai::tool

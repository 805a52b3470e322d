#pragma once

#include <string>
#include <string_view>

namespace butai::tool {

/// The folder above the command's own: an installed prefix, or the build tree.
[[nodiscard]] std::string prefixFolder();

/// The path of a file that comes with the command, such as "assets/fox/fox.json".
[[nodiscard]] std::string bundledPath(std::string_view relative);

}  // namespace butai::tool

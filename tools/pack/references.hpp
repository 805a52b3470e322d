#pragma once

#include <set>
#include <string>

#include "butai/core/files.hpp"

namespace butai::tool {

/// The other files of `folder` that are read when the file `name` is loaded: a rig's atlas and pages, a map's tilesets
/// and images, and the like. Each is named from the folder, as it is spelt there.
[[nodiscard]] std::set<std::string> referencesOf(const std::string& folder, const std::string& name, ByteView content);

}  // namespace butai::tool

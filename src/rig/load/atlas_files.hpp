#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "butai/rig/atlas.hpp"

namespace butai::rig {

/// The atlases beside a skeleton, the likeliest first.
[[nodiscard]] std::vector<std::string> atlasCandidates(std::string_view skeletonPath, const FileSource& files);

/// Gives each page that states no size that of its image. Throws a Failure if it cannot.
void measurePages(Atlas& atlas, const FileSource& files);

}  // namespace butai::rig

#pragma once

#include "butai/rig/atlas.hpp"

namespace butai::rig {

/// Gives each page that states no size that of its image. Throws a Failure if it cannot.
void measurePages(Atlas& atlas, const FileSource& files);

}  // namespace butai::rig

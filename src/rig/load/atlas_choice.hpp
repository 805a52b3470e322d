#pragma once

#include <functional>
#include <optional>
#include <string>

#include "butai/rig/atlas.hpp"
#include "rig/load/builder.hpp"

namespace butai::rig {

struct ChosenAtlas {
  std::string path;
  Atlas atlas;
};

/// Reads the skeleton in a file, if it holds one.
using SkeletonReader = std::function<std::optional<UnboundRig>(const std::string& path)>;

/// Finds a skeleton's atlas among the files beside it, and warns the rig if the choice is in doubt. The atlas may lack
/// regions. A skeleton that has no image needs none; otherwise finding none throws a Failure.
[[nodiscard]] ChosenAtlas chooseAtlas(UnboundRig& rig, const FileSource& files, const SkeletonReader& readSkeleton);

}  // namespace butai::rig

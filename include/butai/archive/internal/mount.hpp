#pragma once

#include <memory>
#include <string>

#include "butai/core/files.hpp"

namespace butai::archive {

/// The disk, with `assets.pak` and the other .pak files of an absolute `folder` standing in for its `assets`. A file
/// that is on the disk wins. Null if there is no `assets.pak`.
[[nodiscard]] Result<std::shared_ptr<const FileSource>> mountBeside(const std::string& folder);

}  // namespace butai::archive

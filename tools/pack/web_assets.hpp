#pragma once

#include <optional>
#include <string>
#include <vector>

#include "butai/archive/internal/pack.hpp"
#include "pack/letters.hpp"
#include "pack/web_data.hpp"

namespace butai::tool {

/// What a page is to have on its disk: the `contents` of the `folder` as its assets, and `fallbackFonts` as its
/// system's. With `letters`, fonts are cut down to them, and are there whole as well. Throws a Failure.
[[nodiscard]] WebData webAssets(const std::string& folder, const archive::Contents& contents,
                                const std::vector<std::string>& fallbackFonts, const std::optional<Letters>& letters);

}  // namespace butai::tool

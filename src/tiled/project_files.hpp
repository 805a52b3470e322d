#pragma once

#include <string>
#include <vector>

#include "butai/tiled/map.hpp"

namespace butai::tiled {

/// The .tiled-project files that serve a map or a world, as `MapOptions::project` describes.
[[nodiscard]] std::vector<std::string> projectFilesFor(std::string_view path, const MapOptions& options);

/// A path that a project gives, spelt as the game's own files would. From a project above the assets, the way to one of
/// them leaves their folder and enters it again: "../assets/a.png" for "a.png".
[[nodiscard]] std::string withoutDetour(std::string path, const FileSource& files);

}  // namespace butai::tiled

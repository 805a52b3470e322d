#pragma once

#include <string>
#include <vector>

#include "model/readers.hpp"

namespace butai::model {

/// The one material library that a cleaned OBJ file names.
inline constexpr std::string_view kLibraryName = "materials.mtl";

struct CleanObj {
  std::string text;
  std::string materials;  ///< All its libraries, joined.
  std::vector<Error> warnings;
};

/// Checks an OBJ file and respells it plainly, because assimp passes over damaged lines in silence, gives no line
/// numbers, and misreads byte order marks, indented lines and names with spaces.
[[nodiscard]] CleanObj cleanObj(const Source& source);

}  // namespace butai::model

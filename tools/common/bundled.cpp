#include "common/bundled.hpp"

#include "butai/core/path.hpp"
#include "common/folders.hpp"

namespace butai::tool {

std::string prefixFolder() { return path::folder(path::programFolder()); }

std::string bundledPath(std::string_view relative) {
  const std::string installed = path::join(prefixFolder(), "share/butai");
  return path::join(isFolder(installed + "/templates") ? installed : path::programFolder(), relative);
}

}  // namespace butai::tool

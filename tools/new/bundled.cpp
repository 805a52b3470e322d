#include "new/bundled.hpp"

#include "butai/core/path.hpp"

namespace butai::tool {

std::string prefixFolder() { return path::folder(path::programFolder()); }

std::string bundledPath(std::string_view relative) {
  const std::string installed = path::join(prefixFolder(), "share/butai");
  std::error_code ignored;
  const bool isInstalled = std::filesystem::is_directory(path::toNative(installed), ignored);
  return path::join(isInstalled ? installed : path::programFolder(), relative);
}

}  // namespace butai::tool

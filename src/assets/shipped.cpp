#include "butai/assets/assets.hpp"
#include "butai/core/path.hpp"

namespace butai {
namespace {

enum class ProgramPlace : std::uint8_t { BuildFolder, Installed, Elsewhere };

/// The build type cannot tell: games are developed as Release builds too, and installed with no type at all.
ProgramPlace findProgramPlace() {
  const auto holds = [](const std::string& folder, std::string_view name) {
    std::error_code ignored;
    return std::filesystem::exists(path::toNative(path::join(folder, name)), ignored);
  };
  std::string folder = path::programFolder();
  if (holds(folder, ".butai-shipped")) return ProgramPlace::Installed;  // butai_install_game leaves it.
  for (; !path::fileName(folder).empty(); folder = path::folder(folder)) {
    if (holds(folder, "CMakeCache.txt")) return ProgramPlace::BuildFolder;
  }
  return ProgramPlace::Elsewhere;
}

ProgramPlace programPlace() {
  static const ProgramPlace kPlace = findProgramPlace();
  return kPlace;
}

}  // namespace

bool isShipped() { return programPlace() != ProgramPlace::BuildFolder; }

bool detail::reloadsByDefault(bool debugBuild) {
  return !isShipped() || (debugBuild && programPlace() != ProgramPlace::Installed);
}

}  // namespace butai

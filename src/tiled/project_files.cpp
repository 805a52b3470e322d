#include "tiled/project_files.hpp"

#include "butai/core/path.hpp"

namespace butai::tiled {

std::vector<std::string> projectFilesFor(std::string_view path, const MapOptions& options) {
  if (options.project) return options.project->empty() ? std::vector<std::string>() : std::vector{*options.project};
  const FileSource& files = options.files != nullptr ? *options.files : diskFiles();
  constexpr int kFoldersUp = 8;
  std::vector<std::string> projects;
  std::string folder = path::folder(path);
  for (int up = 0; up <= kFoldersUp && projects.empty(); ++up) {
    for (const std::string& name : files.list(folder)) {
      // macOS leaves a "._" file beside each real one on foreign disks.
      if (path::extension(name) == ".tiled-project" && !name.starts_with("._")) {
        projects.push_back(path::join(folder, name));
      }
    }
    folder = path::join(folder, "..");
  }
  return projects;
}

std::string withoutDetour(std::string path, const FileSource& files) {
  std::string_view rest = path;
  std::size_t foldersUp = 0;
  for (; rest.starts_with("../"); ++foldersUp) rest.remove_prefix(3);
  // A file source does not say what its folder is called, so only the content shows that two names are one file.
  for (; foldersUp > 0 && rest.find('/') != std::string_view::npos; --foldersUp) {
    rest.remove_prefix(rest.find('/') + 1);
    if (!files.exists(rest)) continue;
    const Result<Bytes> direct = files.read(rest);
    const Result<Bytes> roundabout = files.read(path);
    if (direct && roundabout && *direct == *roundabout) return std::string(rest);
  }
  return path;
}

}  // namespace butai::tiled

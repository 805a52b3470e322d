#include <map>
#include <memory>

#include <fmt/format.h>

#include "butai/codegen/generate.hpp"
#include "butai/core/files.hpp"
#include "butai/core/path.hpp"
#include "common/commands.hpp"
#include "common/folders.hpp"

namespace butai::tool {
namespace {

namespace fs = std::filesystem;

/// A project's files by their paths within it.
using ProjectFiles = std::map<std::string, Bytes>;

/// The folder above the command's own: an installed prefix, or the build tree.
std::string prefixFolder() { return path::folder(path::programFolder()); }

/// The path of a file that comes with the command, such as "assets/fox/fox.json".
std::string bundledPath(std::string_view relative) {
  const std::string installed = path::join(prefixFolder(), "share/butai");
  return path::join(isFolder(installed) ? installed : path::programFolder(), relative);
}

Result<> addBundledFolder(ProjectFiles& files, std::string_view from, std::string_view to) {
  const std::string folder = bundledPath(from);
  std::error_code problem;
  for (fs::recursive_directory_iterator entry(path::toNative(folder), problem);
       !problem && entry != fs::recursive_directory_iterator(); entry.increment(problem)) {
    if (entry->is_directory()) continue;
    const std::string file = path::fromNative(entry->path());
    Result<Bytes> content = diskFiles().read(file);
    if (!content) return failure(content.error());
    files[path::join(to, path::relative(folder, file))] = std::move(*content);
  }
  if (!problem) return {};
  return failure({.code = ErrorCode::NotFound,
                  .file = folder,
                  .cause = "cannot read: " + problem.message(),
                  .remedy = "install Butai again"});
}

/// Tells CMake where this Butai is. A bracket argument takes any text as it stands.
Bytes localSettings() {
  const std::string prefix = prefixFolder();
  std::string fence = "=";
  while (prefix.find("]" + fence) != std::string::npos) fence += '=';
  const std::string text = fmt::format(
      "# Where Butai is on this machine. Git ignores this file.\nlist(APPEND CMAKE_PREFIX_PATH [{0}[{1}]{0}])\n", fence,
      prefix);
  return {text.begin(), text.end()};
}

/// Writes a file and the folders on its way, and notes in `made` each thing that it makes.
Result<> writeNew(const std::string& file, const Bytes& content, std::vector<fs::path>& made) {
  fs::path folder;
  for (const fs::path& part : path::toNative(file).parent_path()) {
    folder /= part;
    std::error_code problem;
    if (fs::is_directory(folder, problem) || !folder.has_relative_path()) continue;
    if (!fs::create_directory(folder, problem)) {
      return failure({.code = ErrorCode::WriteFailed,
                      .file = path::fromNative(folder),
                      .cause = "cannot make this folder: " + problem.message()});
    }
    made.push_back(folder);
  }
  return writeFile(file, content).map([&] { made.push_back(path::toNative(file)); });
}

Result<> writeProject(const std::string& folder, const ProjectFiles& files) {
  for (const auto& [name, content] : files) {
    if (!isTaken(path::join(folder, name))) continue;
    return failure({.code = ErrorCode::WriteFailed,
                    .file = path::join(folder, name),
                    .cause = "already exists, so nothing was written",
                    .remedy = "name a new or empty folder"});
  }
  std::vector<fs::path> made;
  for (const auto& [name, content] : files) {
    Result<> written = writeNew(path::join(folder, name), content, made);
    if (written) continue;
    std::error_code ignored;
    for (; !made.empty(); made.pop_back()) fs::remove(made.back(), ignored);
    return written;
  }
  return {};
}

Result<> makeProject(const std::string& folder) {
  if (folder.empty()) return usageError("name a folder");
  const ByteView widgetClasses = asBytes(codegen::builtInFile("butai.tiled-project").value());
  ProjectFiles files = {{"local.cmake", localSettings()},
                        {"assets/butai.tiled-project", Bytes(widgetClasses.begin(), widgetClasses.end())}};
  return addBundledFolder(files, "templates/game", "")
      .and_then([&] { return addBundledFolder(files, "assets/fox", "assets/fox"); })
      .and_then([&] { return writeProject(folder, files); })
      .and_then([&] {
        return printResult(fmt::format(
            "Made a game in {}. In that folder, run:\n  cmake -B build\n  cmake --build build\n  build/game\n",
            folder));
      });
}

}  // namespace

Command newCommand() {
  const auto folder = std::make_shared<std::string>();
  return {"new",
          "Make a small game to start from",
          {{"DIR", "Its folder. No file there is overwritten", folder.get(), true}},
          [folder] { return makeProject(*folder); }};
}

}  // namespace butai::tool

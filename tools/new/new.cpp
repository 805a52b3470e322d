#include <cstdio>
#include <map>
#include <memory>
#include <random>

#include <fmt/format.h>

#include "butai/codegen/generate.hpp"
#include "butai/core/files.hpp"
#include "butai/core/path.hpp"
#include "common/bundled.hpp"
#include "common/commands.hpp"
#include "common/folders.hpp"

namespace butai::tool {
namespace {

namespace fs = std::filesystem;

/// A project's files by their paths within it.
using ProjectFiles = std::map<std::string, Bytes>;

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

/// Tells CMake where this Butai is, ahead of how it was built. A bracket argument takes any text as it stands.
void addLocalSettings(Bytes& settings) {
  const std::string prefix = prefixFolder();
  std::string fence = "=";
  while (prefix.find("]" + fence) != std::string::npos) fence += '=';
  const std::string text = fmt::format(
      "# Where Butai is on this machine. Git ignores this file.\nlist(APPEND CMAKE_PREFIX_PATH [{0}[{1}]{0}])\n", fence,
      prefix);
  settings.insert(settings.begin(), text.begin(), text.end());
}

/// The starter names a font that only some builds of Butai can bring along.
void dropFontIfAbsent(ProjectFiles& files) {
  if (files.contains("assets/fonts/ipaexg.ttf")) return;
  Bytes& source = files["src/main.cpp"];
  const std::size_t option = asText(source).find(".font = ");
  if (option == std::string_view::npos) return;
  source.insert(source.begin() + static_cast<std::ptrdiff_t>(option), {'/', '/', ' '});
}

/// Every game begins with the same sources, and no two may share a folder for their saves.
void makeSaveIdUnique(ProjectFiles& files) {
  constexpr std::string_view kId = ".id = \"my-game";
  Bytes& source = files["src/main.cpp"];
  const std::size_t option = asText(source).find(kId);
  if (option == std::string_view::npos) return;
  std::random_device random;
  const std::string ending = fmt::format("-{:08x}{:04x}", random(), random() & 0xFFFFU);
  source.insert(source.begin() + static_cast<std::ptrdiff_t>(option + kId.size()), ending.begin(), ending.end());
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
  ProjectFiles files = {{"assets/butai.tiled-project", Bytes(widgetClasses.begin(), widgetClasses.end())}};
  return addBundledFolder(files, "templates/game", "")
      .and_then([&] { return addBundledFolder(files, "assets/fox", "assets/fox"); })
      .and_then([&] {
        addLocalSettings(files["local.cmake"]);
        dropFontIfAbsent(files);
        makeSaveIdUnique(files);
        return writeProject(folder, files);
      })
      .and_then([&] {
        if (path::absolute(folder).find('#') != std::string::npos) {
          std::fputs("butai: warning: CMake cannot build in a folder with # in its path (rename the folder)\n", stderr);
        }
        return printResult(
            fmt::format("Made a game in {}. In that folder, run:\n  cmake -B build\n  cmake --build build\n  {}\n"
                        "When it is ready for players:\n  butai ship\n",
                        folder, path::toNative("build/game").make_preferred().string()));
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

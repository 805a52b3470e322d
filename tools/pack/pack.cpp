#include "butai/archive/internal/pack.hpp"

#include <memory>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "butai/archive/archives.hpp"
#include "butai/core/internal/failure.hpp"
#include "butai/core/path.hpp"
#include "common/commands.hpp"
#include "common/folders.hpp"
#include "pack/font_subset.hpp"
#include "pack/letters.hpp"
#include "pack/web_assets.hpp"

namespace butai::tool {
namespace {

struct PackArguments {
  [[nodiscard]] bool isForWeb() const { return system == "web"; }
  [[nodiscard]] bool cutsFonts() const { return isForWeb() ? !wholeFonts : subsetFonts; }

  std::string folder;
  std::string output;
  std::vector<std::string> over;
  std::string system = "desktop";
  std::vector<std::string> fallbackFonts;
  bool subsetFonts = false;
  bool wholeFonts = false;
  std::vector<std::string> letters;
  std::vector<std::string> lettersFrom;
};

Result<> checkPackUsage(const PackArguments& arguments) {
  if (!arguments.isForWeb() && arguments.system != "desktop") return usageError("--for takes desktop or web");
  if (arguments.subsetFonts && arguments.wholeFonts)
    return usageError("give --subset-fonts or --whole-fonts, not both");
  if (arguments.isForWeb()) {
    if (!arguments.over.empty()) return usageError("--over is for archives: a browser fetches only what has changed");
    if (leadsTo(arguments.folder, arguments.output)) return usageError("the output must be a folder of its own");
    return {};
  }
  if (!arguments.fallbackFonts.empty()) return usageError("--fallback-font needs --for web");
  if (!arguments.subsetFonts && !(arguments.letters.empty() && arguments.lettersFrom.empty())) {
    return usageError("--letters and --letters-from need --subset-fonts");
  }
  for (const std::string& earlier : arguments.over) {
    if (leadsTo(earlier, arguments.output)) return usageError("the output would replace an input");
  }
  return {};
}

archive::Contents contentsToPack(const PackArguments& arguments) {
  if (!isFolder(arguments.folder)) throw Failure({.code = ErrorCode::NotFound, .cause = "no such folder"});
  const FolderListing listing = filesBelow(arguments.folder);
  if (!listing.failures.empty()) throw Failure(listing.failures.front());
  archive::Contents contents;
  for (const std::string& file : listing.files) {
    const bool isWebData = WebData::isOwnFile(path::fileName(file)) && leadsTo(path::folder(file), arguments.output);
    // Tiled's session holds the paths of the maker's own machine.
    if (isWebData || leadsTo(file, arguments.output) || path::extension(file) == ".tiled-session") continue;
    contents.emplace(path::relative(arguments.folder, file), file);
  }
  return contents;
}

std::optional<Letters> lettersToKeep(const PackArguments& arguments) {
  if (!arguments.cutsFonts()) return std::nullopt;
  Letters letters;
  addLettersAt(arguments.folder, letters);
  for (const std::string& source : arguments.lettersFrom) addLettersAt(source, letters);
  for (const std::string& text : arguments.letters) addLettersOf(text, letters);
  return letters;
}

archive::Replacements subsetsAmong(const archive::Contents& contents, const Letters& letters) {
  archive::Replacements subsets;
  for (const auto& [name, file] : contents) {
    const Bytes content = valueOrThrow(diskFiles().read(file));
    if (std::optional<Bytes> cut = isUsableFont(content) ? fontSubset(content, letters, {}) : std::nullopt) {
      subsets.emplace(name, std::move(*cut));
    }
  }
  return subsets;
}

void packArchive(const PackArguments& arguments, archive::Contents& contents, const std::optional<Letters>& letters) {
  const std::shared_ptr<const Archives> shipped = valueOrThrow(Archives::open(arguments.over));
  const archive::Replacements subsets = letters ? subsetsAmong(contents, *letters) : archive::Replacements();
  std::erase_if(contents, [&](const auto& entry) {
    if (!shipped->exists(entry.first)) return false;
    const Bytes before = valueOrThrow(shipped->read(entry.first));
    const auto cut = subsets.find(entry.first);
    return cut != subsets.end() ? cut->second == before : diskFiles().read(entry.second) == before;
  });
  if (contents.empty()) {
    throw Failure({.code = ErrorCode::NotFound,
                   .cause = arguments.over.empty() ? "there are no files to pack" : "no file is new or has changed"});
  }
  valueOrThrow(archive::pack(contents, arguments.output, subsets));
}

Result<> runPack(const PackArguments& arguments) {
  if (Result<> usage = checkPackUsage(arguments); !usage) return usage;
  return guarded(arguments.folder, [&] {
    archive::Contents contents = contentsToPack(arguments);
    const std::optional<Letters> letters = lettersToKeep(arguments);
    if (arguments.isForWeb()) {
      webAssets(arguments.folder, contents, arguments.fallbackFonts, letters).write(arguments.output);
    } else {
      packArchive(arguments, contents, letters);
    }
    valueOrThrow(printResult(
        fmt::format("Packed {} file{} into {}\n", contents.size(), contents.size() == 1 ? "" : "s", arguments.output)));
  });
}

}  // namespace

Command packCommand() {
  const auto arguments = std::make_shared<PackArguments>();
  return {
      "pack",
      "Put a folder of assets into an archive, or lay it out for the web",
      {{"FOLDER", "The assets", &arguments->folder, true},
       {"-o,--output",
        "The archive to write: a game mounts assets.pak beside it. For the web, a folder: a page reads data beside it",
        &arguments->output, true},
       {"--over", "Make a patch: leave out what this archive has already. Give each that players have, oldest first",
        &arguments->over},
       {"--for", "desktop (the default) or web", &arguments->system},
       {"--fallback-font", "For the web: a font that stands in for the system's", &arguments->fallbackFonts},
       {"--subset-fonts", "Cut fonts down to the letters that the game uses. The default for the web",
        &arguments->subsetFonts},
       {"--whole-fonts", "Leave fonts as they are. The default for an archive", &arguments->wholeFonts},
       {"--letters", "Letters to keep, besides those of the assets", &arguments->letters},
       {"--letters-from", "A text file or a folder whose letters to keep, such as the game's sources",
        &arguments->lettersFrom}},
      [arguments] { return runPack(*arguments); }};
}

}  // namespace butai::tool

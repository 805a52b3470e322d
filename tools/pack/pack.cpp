#include "butai/archive/internal/pack.hpp"

#include <memory>

#include <fmt/format.h>

#include "butai/archive/archives.hpp"
#include "butai/core/path.hpp"
#include "common/commands.hpp"
#include "common/folders.hpp"

namespace butai::tool {
namespace {

struct PackArguments {
  std::string folder;
  std::string output;
  std::vector<std::string> over;
};

Result<> runPack(const PackArguments& arguments) {
  if (!isFolder(arguments.folder)) {
    return failure({.code = ErrorCode::NotFound, .file = arguments.folder, .cause = "no such folder"});
  }
  for (const std::string& earlier : arguments.over) {
    if (leadsTo(earlier, arguments.output)) return usageError("the output would replace an input");
  }
  const Result<std::shared_ptr<const Archives>> shipped = Archives::open(arguments.over);
  if (!shipped) return failure(shipped.error());
  const FolderListing listing = filesBelow(arguments.folder);
  if (!listing.failures.empty()) return failure(listing.failures.front());

  archive::Contents contents;
  for (const std::string& file : listing.files) {
    // Tiled's session holds the paths of the maker's own machine.
    if (leadsTo(file, arguments.output) || path::extension(file) == ".tiled-session") continue;
    std::string name = path::relative(arguments.folder, file);
    if ((*shipped)->exists(name)) {
      const Result<Bytes> before = (*shipped)->read(name);
      if (!before) return failure(before.error());
      if (const Result<Bytes> now = diskFiles().read(file); now && *now == *before) continue;
    }
    contents.emplace(std::move(name), file);
  }
  if (contents.empty()) {
    return failure({.code = ErrorCode::NotFound,
                    .file = arguments.folder,
                    .cause = arguments.over.empty() ? "there are no files to pack" : "no file is new or has changed"});
  }
  return archive::pack(contents, arguments.output).and_then([&] {
    return printResult(
        fmt::format("Packed {} file{} into {}\n", contents.size(), contents.size() == 1 ? "" : "s", arguments.output));
  });
}

}  // namespace

Command packCommand() {
  const auto arguments = std::make_shared<PackArguments>();
  return {
      "pack",
      "Put a folder of assets into an archive",
      {{"FOLDER", "The assets", &arguments->folder, true},
       {"-o,--output", "The archive to write. A game mounts assets.pak beside it", &arguments->output, true},
       {"--over", "Make a patch: leave out what this archive has already. Give each that players have, oldest first",
        &arguments->over}},
      [arguments] { return runPack(*arguments); }};
}

}  // namespace butai::tool

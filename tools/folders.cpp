#include "folders.hpp"

#include <algorithm>
#include <set>

#include "butai/core/internal/text.hpp"
#include "butai/core/path.hpp"

namespace butai::tool {

bool isFolder(std::string_view path) {
  std::error_code missing;
  return std::filesystem::is_directory(path::toNative(path), missing);
}

bool isTaken(std::string_view path) {
  std::error_code missing;
  return std::filesystem::exists(std::filesystem::symlink_status(path::toNative(path), missing));
}

bool leadsTo(std::string_view input, std::string_view output) {
  namespace fs = std::filesystem;
  std::error_code missing;
  if (fs::exists(path::toNative(input), missing)) {
    return fs::equivalent(path::toNative(input), path::toNative(output), missing);
  }
  const auto folded = [&](std::string_view file) {
    return lowerAscii(path::fromNative(fs::weakly_canonical(path::toNative(path::absolute(file)), missing)));
  };
  return folded(input) == folded(output);
}

FolderListing filesBelow(const std::string& folder) {
  namespace fs = std::filesystem;
  FolderListing listing;
  std::set<fs::path> seen;
  for (std::vector<std::string> waiting = {folder}; !waiting.empty();) {
    const std::string next = std::move(waiting.back());
    waiting.pop_back();
    std::error_code problem;
    if (!seen.insert(fs::canonical(path::toNative(next), problem)).second) continue;
    std::set<std::string> files;
    std::set<std::string> folders;
    for (fs::directory_iterator entry(path::toNative(next), problem); !problem && entry != fs::directory_iterator();
         entry.increment(problem)) {
      const std::string name = path::fromNative(entry->path().filename());
      std::error_code ignored;
      if (!name.starts_with('.')) (entry->is_directory(ignored) ? folders : files).insert(path::join(next, name));
    }
    if (problem) {
      listing.failures.push_back(
          {.code = ErrorCode::ReadFailed, .file = next, .cause = "cannot read: " + problem.message()});
    }
    listing.files.insert(listing.files.end(), files.begin(), files.end());
    waiting.insert(waiting.end(), folders.rbegin(), folders.rend());
  }
  return listing;
}

bool isNamedAsAtlas(std::string_view path) {
  const std::string name = lowerAscii(path);
  return name.ends_with(".atlas") || name.ends_with(".atlas.txt") || name.ends_with(".atlas.bytes");
}

}  // namespace butai::tool

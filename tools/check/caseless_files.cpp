#include "check/caseless_files.hpp"

#include "butai/core/path.hpp"
#include "folders.hpp"

namespace butai::tool {

std::string CaselessFiles::spelling(const std::string& path) const {
  namespace fs = std::filesystem;
  constexpr std::size_t kLongestPath = 4096;
  const std::string_view name = path::fileName(path);
  if (name.empty() || name == ".." || path.size() > kLongestPath || (root_ + '/').starts_with(path + '/')) return path;
  const std::string folder = spelling(path::folder(path));
  const auto [listing, isNew] = folders_.try_emplace(folder);
  if (isNew) {
    std::error_code problem;
    for (fs::directory_iterator entry(path::toNative(folder.empty() ? "." : folder), problem);
         !problem && entry != fs::directory_iterator(); entry.increment(problem)) {
      const std::string found = path::fromNative(entry->path().filename());
      listing->second.emplace(foldedCase(found), found);
    }
  }
  std::string_view best = name;
  for (auto [each, end] = listing->second.equal_range(foldedCase(name)); each != end; ++each) {
    best = each->second;
    if (best == name) break;
  }
  return path::join(folder, best);
}

std::string CaselessFiles::find(std::string_view path) const {
  const std::string asked = path::normalized(path);
  std::string found = spelling(asked);
  if (!diskFiles().exists(found)) return std::string(path);
  if (found != asked) misspelt[asked] = found;
  return found;
}

Result<Bytes> CaselessFiles::read(std::string_view path) const {
  if (const auto standIn = standIns.find(path); standIn != standIns.end()) {
    return Bytes(standIn->second.begin(), standIn->second.end());
  }
  Result<Bytes> content = diskFiles().read(find(path));
  if (!content && content.error().code == ErrorCode::NotFound) lastMissing = path;
  return content;
}

bool CaselessFiles::exists(std::string_view path) const {
  return standIns.contains(path) || diskFiles().exists(find(path));
}

std::vector<std::string> CaselessFiles::list(std::string_view folder) const {
  return diskFiles().list(spelling(path::normalized(folder)));
}

}  // namespace butai::tool

#include "check/caseless_files.hpp"

#include "butai/core/path.hpp"

namespace butai::tool {

CaselessFiles::CaselessFiles(const std::string& root)
    : index_(std::make_unique<SpellingIndex>(
          diskFiles(), [root](const std::string& path) { return (root + '/').starts_with(path + '/'); })) {}

std::string CaselessFiles::spelling(std::string_view path) const { return index_->spelling(path); }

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

#include <set>

#include "butai/core/files.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/path.hpp"

namespace butai {

void MemoryFiles::add(std::string_view path, Bytes content) {
  std::string name = path::normalized(path);
  files_[name] = std::move(content);
  for (; !path::fileName(name).empty(); name = path::folder(name)) {
    // Of several spellings the first in order is taken, as on the disk.
    std::string& known = spellings_.try_emplace(lowerAscii(name), name).first->second;
    if (name < known) known = name;
  }
}

void MemoryFiles::add(std::string_view path, std::string_view text) { add(path, Bytes(text.begin(), text.end())); }

Result<Bytes> MemoryFiles::read(std::string_view path) const {
  const auto found = files_.find(path::normalized(spelling(path)));
  if (found != files_.end()) return found->second;
  return failure({.code = ErrorCode::NotFound, .file = std::string(path), .cause = "no such file"});
}

bool MemoryFiles::exists(std::string_view path) const { return files_.contains(path::normalized(spelling(path))); }

std::vector<std::string> MemoryFiles::list(std::string_view folder) const { return namesIn(folder, false); }

std::vector<std::string> MemoryFiles::listFolders(std::string_view folder) const { return namesIn(folder, true); }

std::string MemoryFiles::spelling(std::string_view path) const {
  const std::string name = path::normalized(path);
  if (files_.contains(name)) return std::string(path);
  const auto inside = files_.lower_bound(name + '/');
  if (inside != files_.end() && inside->first.starts_with(name + '/')) return std::string(path);
  const auto found = spellings_.find(lowerAscii(name));
  return found != spellings_.end() ? found->second : std::string(path);
}

std::vector<std::string> MemoryFiles::namesIn(std::string_view folder, bool ofFolders) const {
  std::string prefix = path::normalized(spelling(folder));
  if (!prefix.empty() && !prefix.ends_with('/')) prefix += '/';
  std::set<std::string_view> names;
  for (auto file = files_.lower_bound(prefix); file != files_.end() && file->first.starts_with(prefix); ++file) {
    const std::string_view below = std::string_view(file->first).substr(prefix.size());
    const std::size_t slash = below.find('/');
    if (slash != 0 && (slash != std::string_view::npos) == ofFolders) names.insert(below.substr(0, slash));
  }
  return {names.begin(), names.end()};
}

}  // namespace butai
